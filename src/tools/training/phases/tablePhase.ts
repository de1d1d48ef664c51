import * as tf from '@tensorflow/tfjs-core';
import { unitLength } from '../../../model/graph/operations';
import { score } from '../../../model/graph/score';
import type { Model } from '../../../model/model';
import { Random } from '../../data/random';
import { answerHinge, wrongness, type HingeRecipe } from '../answers/answerHinge';
import { deal, type KnownAnswersTask } from '../answers/dealt';
import { proseOf, type KnownAnswers } from '../answers/knownAnswers';
import { parametersOf, type Parameters } from '../learn/parameters';
import { anchorTo, drift } from './anchor';
import { idfAmong } from './pieceIdf';
import { DAMPING } from './rankingPhase';
import type { Phase } from './runPhase';

export interface TableRecipe extends HingeRecipe {
  rates: { table: number; logPieceWeights: number };
  /** The share of its way that each row keeps afterwards. Rows that keep all of it rank worse than before. */
  keptShare: number;
  tasks: KnownAnswersTask[];
}

/**
 * Phase 4: the table alone learns from application code and everyday English. The model is held to its own earlier
 * encodings, since the teacher's would undo phase 3.
 */
export function tablePhase(known: KnownAnswers, start: Model, recipe: TableRecipe): Phase {
  const random = new Random(5);
  const idf = idfAmong(proseOf(known), start.pieces);
  const anchor = anchorTo(start);
  const batches = random.shuffled(deal(known, recipe.tasks, start, random));
  return {
    name: 'Phase 4',
    steps: batches.length,
    rates: { ...recipe.rates, weights: 0 },
    damping: DAMPING,
    free: {},
    batchAt(step) {
      const { queries, passages, answers } = batches[step]();
      const queryIdf = queries.map((ids) => ids.map((id) => idf[id]));
      return {
        texts: [queries, passages],
        loss(graph, now) {
          const before = [anchor(queries), anchor(passages)];
          const wrong = wrongness(unitLength(before[1].summary), answers);
          return tf.add(
            answerHinge(score(graph, now[0], queryIdf, now[1]), answers, wrong, recipe),
            drift(now, before),
          );
        },
      };
    },
  };
}

/** Takes the table part of the way back to where it started. */
export function keepShare(parameters: Parameters, start: Model, share: number): void {
  const before = parametersOf(start);
  for (const name of ['table', 'logPieceWeights'] as const) {
    parameters[name].forEach(
      (value, at, values) => (values[at] = before[name][at] + share * (value - before[name][at])),
    );
  }
}
