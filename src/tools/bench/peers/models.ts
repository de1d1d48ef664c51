import { join } from 'node:path';
import { dot } from '../../../model/textVector';
import { CACHE_DIR } from '../../data/downloads';
import { ResultCache } from './resultCache';
import { Transformer, type TransformerSource } from './transformer';

export const MINILM = { repository: 'Xenova/all-MiniLM-L6-v2', file: 'onnx/model_quantized.onnx', maxTokens: 256 };
export const CROSS_ENCODER = {
  repository: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  file: 'onnx/model.onnx',
  maxTokens: 512,
};
export const MINILM_SIZE = 384;

/** MiniLM's mean-pooled vectors, at unit length. */
export type Embed = (texts: string[]) => Promise<Float32Array[]>;
/** A peer's score for each passage. `idfOf` tells how rare a word piece is among all the passages searched. */
export type Score = (query: string, passages: string[], idfOf: (piece: string) => number) => Promise<number[]>;

export interface PeerOptions {
  threads?: number;
  /** False computes everything anew, for timing. */
  cache?: boolean;
}

export async function loadMiniLm({ threads, cache = true }: PeerOptions = {}): Promise<Embed> {
  const model = await Transformer.load(MINILM, threads);
  const embed: Embed = (texts) =>
    model.run(
      texts.map((text) => model.tokensOf(text)),
      meanPooled,
    );
  if (!cache) return embed;
  const results = cacheOf(MINILM, MINILM_SIZE);
  return (texts) => results.get(texts, embed);
}

export async function loadCrossEncoder({ threads, cache = true }: PeerOptions = {}): Promise<
  (query: string, passages: string[]) => Promise<number[]>
> {
  const model = await Transformer.load(CROSS_ENCODER, threads);
  const score = (pairs: string[][]): Promise<Float32Array[]> =>
    model.run(
      pairs.map(([query, passage]) => model.tokensOf(query, passage)),
      (logits) => logits,
    );
  const results = cache ? cacheOf(CROSS_ENCODER, 1) : undefined;
  return async (query, passages) => {
    const pairs = passages.map((passage) => [query, passage]);
    return (await (results?.get(pairs, score) ?? score(pairs))).map(([logit]) => logit);
  };
}

export function meanPooled(states: Float32Array, tokenCount: number): Float32Array {
  const sum = new Float32Array(MINILM_SIZE);
  for (let token = 0; token < tokenCount; token++) {
    for (let d = 0; d < MINILM_SIZE; d++) sum[d] += states[token * MINILM_SIZE + d];
  }
  const length = Math.sqrt(dot(sum, sum));
  return sum.map((value) => value / length);
}

function cacheOf({ repository, file, maxTokens }: TransformerSource, size: number): ResultCache {
  return new ResultCache(join(CACHE_DIR, 'peers', `${repository}-${file}-${maxTokens}`.replaceAll('/', '-')), size);
}
