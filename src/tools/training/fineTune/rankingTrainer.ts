import * as tf from '@tensorflow/tfjs-core';
import type { ModelConfig } from '../../../model/config';
import { score } from '../../../model/graph/score';
import type { MatchQuery } from '../../../model/matcher';
import { Learner, scaled, type ByKindOfWeight, type Loss } from '../learn/learner';
import { adagrad } from '../learn/optimizers';
import type { Parameters } from '../learn/parameters';
import type { Random } from '../../data/random';
import { runsOf } from '../learn/runsOf';

/** Word pieces. No text is empty, and there is at least one negative. */
export interface RankingExample {
  query: MatchQuery;
  positive: ArrayLike<number>;
  negatives: ArrayLike<number>[];
}

export interface RankingSettings {
  queriesABatch: number;
  /** Drawn anew from an example's negatives in each epoch. */
  negativesAQuery: number;
  rates: ByKindOfWeight<number>;
  /** See `adagrad`. */
  adagradStart: number;
  /** The steps over which the rates rise. Adagrad's first steps move every weight in full, which can switch a tensor's ReLUs off for good. */
  warmUpSteps: number;
}

/** For a model whose weights, but for the table, are random. */
export const FROM_SCRATCH: RankingSettings = {
  queriesABatch: 32,
  negativesAQuery: 2,
  rates: { table: 0.05, logPieceWeights: 0.05, weights: 0.03 },
  adagradStart: 1e-4,
  warmUpSteps: 20,
};

/** A run of this many batches is sorted by length, so that little of a batch is padding. */
const BATCHES_SORTED_TOGETHER = 20;

/** The paper's training: the pairwise hinge, and Adagrad on every weight. It changes `parameters` in place. */
export class RankingTrainer {
  private readonly learner: Learner;
  private steps = 0;

  constructor(
    parameters: Parameters,
    private readonly settings: RankingSettings,
    private readonly random: Random,
  ) {
    const kind = adagrad(settings.adagradStart);
    this.learner = new Learner(parameters, { table: kind, logPieceWeights: kind, weights: kind });
  }

  /** One pass over the examples. Returns the mean loss. */
  epoch(examples: RankingExample[], onStep?: (exampleCount: number, loss: number) => void): number {
    let total = 0;
    for (const batch of this.batchesOf(examples)) {
      const queries = batch.map(({ query }) => query.ids);
      const passages = batch.flatMap(({ positive, negatives }) => [positive, ...negatives]);
      const rates = scaled(this.settings.rates, Math.min(1, ++this.steps / this.settings.warmUpSteps));
      const loss = this.learner.step([queries, passages], hingeLoss(batch.map(({ query }) => query.idf)), rates);
      total += loss * batch.length;
      onStep?.(batch.length, loss);
    }
    return total / examples.length;
  }

  private batchesOf(examples: RankingExample[]): RankingExample[][] {
    const { queriesABatch, negativesAQuery } = this.settings;
    const drawn = this.random.shuffled(examples).map((example) => {
      const pool = this.random.shuffled(example.negatives);
      return { ...example, negatives: Array.from({ length: negativesAQuery }, (_, at) => pool[at % pool.length]) };
    });
    const widthOf = ({ positive, negatives }: RankingExample): number =>
      Math.max(positive.length, ...negatives.map(({ length }) => length));
    const sorted = runsOf(drawn, queriesABatch * BATCHES_SORTED_TOGETHER).flatMap((run) =>
      run.sort((a, b) => widthOf(a) - widthOf(b)),
    );
    return this.random.shuffled(runsOf(sorted, queriesABatch));
  }
}

/** The mean of max(0, 1 − s⁺ + s⁻), over a batch of queries and one of passages: each query's positive, then its negatives. */
export function hingeLoss(idf: ArrayLike<number>[]): Loss {
  return (graph, [queries, passages]) => {
    const scores = tf.mul(score(graph, queries, idf, passages, idf.length).scores, scoreScale(graph.config));
    const [positive, negatives] = tf.split(scores, [1, -1], 1);
    return tf.mean(tf.relu(tf.add(tf.sub(1, positive), negatives)));
  };
}

/** With a shortcut the scores are much like cosines, where .1 is a clear lead. Demanding 1 would wreck the model. */
function scoreScale({ shortcut }: ModelConfig): number {
  return shortcut ? 10 : 1;
}
