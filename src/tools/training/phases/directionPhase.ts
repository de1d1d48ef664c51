import * as tf from '@tensorflow/tfjs-core';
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
  /** Real queries and passages, whose encodings are to stay as they were. */
  tasks: KnownAnswersTask[];
  driftWeight: number;
}

/** Phase 5: new units of the LSTM, which `added` marks, learn who does what to whom. Nothing else changes. */
export function directionPhase(known: KnownAnswers, start: Model, added: Masks, recipe: DirectionRecipe): Phase {
  const random = new Random(7);
  const prose = proseOf(known);
  const idf = idfAmong(prose, start.pieces);
  const anchor = anchorTo(start);
  const opposites = oppositeBatches(start.pieces, prose, idf, recipe);
  const batches = random.shuffled([
    ...deal(known, recipe.tasks, start, random).map(
      (dealt) => () => unchangedBatch(dealt(), anchor, recipe.driftWeight),
    ),
    ...Array.from({ length: recipe.oppositeSteps }, (_, step) => () => opposites(step)),
  ]);
  const rates = { table: 0, logPieceWeights: 0, weights: recipe.rate };
  return { name: 'Phase 5', steps: batches.length, rates, free: added, batchAt: (step) => batches[step]() };
}

/** In most real text a word's role says nothing about relevance, and the new units must learn to be quiet there. */
function unchangedBatch({ queries, passages }: Dealt, anchor: Anchor, driftWeight: number): Batch {
  const texts = [queries, passages];
  return { texts, loss: (_, now) => tf.mul(drift(now, texts.map(anchor)), driftWeight) };
}
