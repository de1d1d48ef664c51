import * as tf from '@tensorflow/tfjs-core';
import { sliceCount } from '../config';
import type { Matcher, MatchQuery, MatchResult, PooledCell } from '../matcher';
import type { Model } from '../model';
import { weightShapes } from '../weightShapes';
import { embed, encode, type EncodedTexts, type Graph } from './encode';
import { unrolledLstm } from './lstm';
import { score, type PairScores } from './score';

/** Passages of like length are run together, so that little of the work is padding. */
const PASSAGES_A_BATCH = 50;

/** The matcher as a TF.js graph, on whichever backend is active. It runs every configuration. */
export class GraphMatcher implements Matcher {
  private readonly graph: Graph;

  constructor(
    private readonly model: Model,
    readonly backend: string,
    recurrence = unrolledLstm,
  ) {
    const shapes = Object.entries(weightShapes(model.config));
    const weights = shapes.map(([name, shape]) => [name, tf.tensor(model.weights[name].slice(), shape)] as const);
    this.graph = { config: model.config, weights: Object.fromEntries(weights), recurrence };
  }

  match(query: MatchQuery, passages: ArrayLike<number>[]): MatchResult[] {
    const results = new Array<MatchResult>(passages.length);
    const byLength = passages.map((_, at) => at).sort((a, b) => passages[a].length - passages[b].length);
    tf.tidy(() => {
      const encodedQuery = this.encode([query.ids]);
      while (byLength.length) {
        const batch = byLength.splice(0, PASSAGES_A_BATCH);
        tf.tidy(() => {
          const encoded = this.encode(batch.map((at) => passages[at]));
          const scored = score(this.graph, encodedQuery, [query.idf], encoded);
          this.resultsOf(scored, encodedQuery, encoded).forEach((result, at) => (results[batch[at]] = result));
        });
      }
    });
    return results;
  }

  interactions(query: MatchQuery, passage: ArrayLike<number>): Float32Array {
    const matrix = new Float32Array(query.ids.length * passage.length);
    tf.tidy(() => {
      const [left, right] = [this.encode([query.ids]), this.encode([passage])];
      const { interactions } = score(this.graph, left, [query.idf], right);
      const seen = new Set<number>();
      interactions.forEach((value, index) => {
        const { queryPosition, passagePosition } = this.locate(index, left, right);
        const cell = queryPosition * passage.length + passagePosition;
        if (!seen.has(cell) || value > matrix[cell]) matrix[cell] = value;
        seen.add(cell);
      });
    });
    return matrix;
  }

  dispose(): void {
    tf.dispose(this.graph.weights);
  }

  /** Call it inside `tf.tidy`. */
  encode(texts: ArrayLike<number>[]): EncodedTexts {
    const { config, table, rowScales, logPieceWeights } = this.model;
    const size = config.embeddingSize;
    const embedded = embed(texts, size, logPieceWeights, (id, into, offset) => {
      for (let d = 0; d < size; d++) into[offset + d] = table[id * size + d] * rowScales[id];
    });
    return encode(this.graph, embedded);
  }

  private resultsOf(scored: PairScores, query: EncodedTexts, passages: EncodedTexts): MatchResult[] {
    const weights = new Float32Array(query.offsets[0] + query.lengths[0]);
    weights.set(scored.positionShares.dataSync(), query.offsets[0]);
    const cells = passages.lengths.map(() => new Map<string, PooledCell>());
    for (const index of [...scored.perPosition, ...scored.global].filter((chosen) => chosen >= 0)) {
      const { passage, queryPosition, passagePosition } = this.locate(index, query, passages);
      const key = `${queryPosition} ${passagePosition}`;
      const value = Math.max(scored.interactions[index], cells[passage].get(key)?.value ?? -Infinity);
      cells[passage].set(key, { queryPosition, passagePosition, value });
    }
    return Array.from(scored.scores.dataSync(), (value, at) => ({
      score: value,
      pooled: [...cells[at].values()],
      weights,
    }));
  }

  private locate(
    index: number,
    query: EncodedTexts,
    passages: EncodedTexts,
  ): { passage: number; queryPosition: number; passagePosition: number } {
    const [count, width] = passages.positions.shape;
    const passage = Math.floor(index / width) % count;
    return {
      passage,
      queryPosition: query.offsets[0] + Math.floor(index / (width * count * sliceCount(this.model.config))),
      passagePosition: passages.offsets[passage] + (index % width),
    };
  }
}
