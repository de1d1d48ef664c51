import { readFile } from 'node:fs/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { fetchModelFile } from '../../data/downloads';

export interface TransformerSource {
  repository: string;
  file: string;
  /** The length that its authors cut texts to. */
  maxTokens: number;
}

export interface Tokens {
  ids: number[];
  types: number[];
}

/** Small batches stay in the processor's cache, which makes them the fastest. */
const BATCH_TOKENS = 400;

/** The paths of its tokenizer, that one's configuration, and its weights. */
export function fetchTransformer({ repository, file }: TransformerSource): Promise<string[]> {
  return Promise.all(['tokenizer.json', 'tokenizer_config.json', file].map((name) => fetchModelFile(repository, name)));
}

/** A BERT-style ONNX model with its own tokenizer. */
export class Transformer {
  /** Without `threads`, onnxruntime takes every core. */
  static async load(source: TransformerSource, threads = 0): Promise<Transformer> {
    const [tokens, config, weights] = await fetchTransformer(source);
    const json = async (path: string): Promise<object> => JSON.parse(await readFile(path, 'utf8')) as object;
    const tokenizer = new Tokenizer(await json(tokens), await json(config));
    const session = await InferenceSession.create(weights, { intraOpNumThreads: threads });
    return new Transformer(session, tokenizer, source.maxTokens);
  }

  private constructor(
    private readonly session: InferenceSession,
    private readonly tokenizer: Tokenizer,
    private readonly maxTokens: number,
  ) {}

  /** A long text loses its end, and keeps its closing token. */
  tokensOf(text: string, second?: string): Tokens {
    const { ids, token_type_ids } = this.tokenizer.encode(text, { text_pair: second, return_token_type_ids: true });
    const cut = (values: number[]): number[] =>
      values
        .slice(0, -1)
        .slice(0, this.maxTokens - 1)
        .concat(values.slice(-1));
    return { ids: cut(ids), types: cut(token_type_ids) };
  }

  piecesOf(text: string): string[] {
    return this.tokenizer.tokenize(text);
  }

  /** Runs texts of like length together. `read` gets the first output for one text, with its padding. */
  async run<T>(texts: Tokens[], read: (output: Float32Array, tokenCount: number) => T): Promise<T[]> {
    const results = new Array<T>(texts.length);
    const order = texts.map((_, at) => at).sort((a, b) => texts[b].ids.length - texts[a].ids.length);
    for (let next = 0; next < order.length;) {
      const batch = order.slice(next, (next += Math.ceil(BATCH_TOKENS / texts[order[next]].ids.length)));
      const outputs = await this.session.run(feedOf(batch.map((at) => texts[at])));
      const values = outputs[this.session.outputNames[0]].data as Float32Array;
      const size = values.length / batch.length;
      batch.forEach(
        (at, row) => (results[at] = read(values.subarray(row * size, (row + 1) * size), texts[at].ids.length)),
      );
    }
    return results;
  }
}

/** The first text is the longest. */
function feedOf(batch: Tokens[]): Record<string, Tensor> {
  const width = batch[0].ids.length;
  const padded = (valuesOf: (text: Tokens) => number[]): Tensor => {
    const data = new BigInt64Array(batch.length * width);
    batch.forEach((text, row) => data.set(valuesOf(text).map(BigInt), row * width));
    return new Tensor('int64', data, [batch.length, width]);
  };
  return {
    input_ids: padded(({ ids }) => ids),
    attention_mask: padded(({ ids }) => ids.map(() => 1)),
    token_type_ids: padded(({ types }) => types),
  };
}
