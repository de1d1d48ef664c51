import * as tf from '@tensorflow/tfjs-core';
import { unitLength } from '../../../model/graph/operations';
import { score } from '../../../model/graph/score';
import type { Model } from '../../../model/model';
import { Random } from '../../data/random';
import { deal, type Dealt, type KnownAnswersTask } from '../answers/dealt';
import { proseOf, type KnownAnswers } from '../answers/knownAnswers';
import type { Masks } from '../learn/learner';
import { anchorTo, drift, type Anchor } from './anchor';
import { oppositeBatches, type OppositesRecipe } from './oppositeBatches';
import { idfAmong } from './pieceIdf';
import type { Batch, Phase } from './runPhase';

export interface DirectionRecipe extends OppositesRecipe {
  /** Of each direction of the LSTM, with those that it has already. */
  units: number;
  rate: number;
  oppositeSteps: number;
  /** Real queries and passages, whose order and encodings are to stay as they were. */
  tasks: KnownAnswersTask[];
  reorderingWeight: number;
  driftWeight: number;
}

/** Times a passage's cosine with the query, it gives the logit of how much its place in the order matters. */
const FOCUS = 6;

/** Phase 5: new units of the LSTM, which `added` marks, learn who does what to whom. Nothing else changes. */
export function directionPhase(known: KnownAnswers, start: Model, added: Masks, recipe: DirectionRecipe): Phase {
  const random = new Random(7);
  const prose = proseOf(known);
  const idf = idfAmong(prose, start.pieces);
  const anchor = anchorTo(start);
  const opposites = oppositeBatches(start.pieces, prose, idf, recipe);
  const batches = random.shuffled([
    ...deal(known, recipe.tasks, start, random).map((dealt) => () => unchangedBatch(dealt(), anchor, idf, recipe)),
    ...Array.from({ length: recipe.oppositeSteps }, (_, step) => () => opposites(step)),
  ]);
  const rates = { table: 0, logPieceWeights: 0, weights: recipe.rate };
  return { name: 'Phase 5', steps: batches.length, rates, free: added, batchAt: (step) => batches[step]() };
}

/** In most real text a word's role says nothing about relevance, and the new units must learn to be silent there. */
function unchangedBatch(
  { queries, passages }: Dealt,
  anchor: Anchor,
  idf: Float32Array,
  recipe: DirectionRecipe,
): Batch {
  const queryIdf = queries.map((ids) => ids.map((id) => idf[id]));
  return {
    texts: [queries, passages],
    loss(graph, now) {
      const before = [anchor(queries), anchor(passages)];
      const oldScores = tf.tensor2d(score(graph, before[0], queryIdf, before[1]).scores.arraySync());
      const gaps = tf.sub(score(graph, now[0], queryIdf, now[1]).scores, oldScores);
      const cosines = tf.matMul(unitLength(before[0].summary), unitLength(before[1].summary), false, true);
      const shares = tf.softmax(tf.mul(cosines, FOCUS));
      const meanOf = (values: tf.Tensor): tf.Tensor => tf.sum(tf.mul(values, shares), 1, true);
      // A gap that all of a query's passages share changes no order.
      const reordering = tf.mean(meanOf(tf.square(tf.sub(gaps, meanOf(gaps)))));
      return tf.add(tf.mul(reordering, recipe.reorderingWeight), tf.mul(drift(now, before), recipe.driftWeight));
    },
  };
}
