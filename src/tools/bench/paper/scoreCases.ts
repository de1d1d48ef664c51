import * as tf from '@tensorflow/tfjs-core';
import { sliceCount } from '../../../model/config';
import { embed, encode, type EncodedTexts } from '../../../model/graph/encode';
import { score } from '../../../model/graph/score';
import { weightShapes } from '../../../model/weightShapes';
import { runsOf } from '../../training/learn/runsOf';
import { fusedLstm } from '../../training/learn/fusedLstm';
import type { Parameters } from '../../training/learn/parameters';
import type { Case } from './cases';

export interface CandidateScore {
  score: number;
  /** Where the largest interaction of the first slice lies. Undefined without global k-max. */
  best?: { queryPosition: number; passagePosition: number };
}

const PAIRS_A_BATCH = 128;

/** A score for each candidate of each case. A case has too few to fill a batch, so batches mix cases. */
export function scoreCases({ config, table, logPieceWeights, weights }: Parameters, cases: Case[]): CandidateScore[][] {
  const size = config.embeddingSize;
  const results = cases.map(({ candidates }) => candidates.map((): CandidateScore => ({ score: NaN })));
  const pairs = cases
    .flatMap(({ query, candidates }, row) =>
      candidates.map(({ ids }, at) => ({ query, ids, result: results[row][at] })),
    )
    .sort((a, b) => a.ids.length - b.ids.length);
  const copyRow = (id: number, into: Float32Array, offset: number): void =>
    into.set(table.subarray(id * size, (id + 1) * size), offset);

  for (const batch of runsOf(pairs, PAIRS_A_BATCH)) {
    tf.tidy(() => {
      const tensors = Object.entries(weightShapes(config)).map(([name, shape]) => [
        name,
        tf.tensor(weights[name], shape),
      ]);
      const graph = { config, weights: Object.fromEntries(tensors), recurrence: fusedLstm };
      const encoded = (texts: ArrayLike<number>[]): EncodedTexts =>
        encode(graph, embed(texts, size, logPieceWeights, copyRow));
      const [queries, passages] = [encoded(batch.map(({ query }) => query.ids)), encoded(batch.map(({ ids }) => ids))];
      const idf = batch.map(({ query }) => query.idf);
      const { scores, global } = score(graph, queries, idf, passages, batch.length);
      const [rows, columns, slices] = [queries.positions.shape[1], passages.positions.shape[1], sliceCount(config)];
      scores.dataSync().forEach((value, at) => {
        batch[at].result.score = value;
        if (!config.globalK) return;
        const cell = global[at * slices * config.globalK];
        batch[at].result.best = {
          queryPosition: queries.offsets[at] + (Math.floor(cell / (slices * columns)) % rows),
          passagePosition: passages.offsets[at] + (cell % columns),
        };
      });
    });
  }
  return results;
}
