import type { Model } from '../../../model/model';
import type { Random } from '../../data/random';
import { groupsOf, rivalsOf, type Answer } from './groups';
import type { KnownAnswers } from './knownAnswers';

export interface KnownAnswersTask {
  answers: keyof KnownAnswers;
  /** Below 1, the task takes that share of its answers. */
  epochs: number;
  answersABatch: number;
}

/** The texts of one batch. `answers` has each query's place in `passages`. */
export interface Dealt {
  queries: number[][];
  passages: number[][];
  answers: number[];
}

/** Longer texts are cut, so that less of a batch is padding. */
const [PASSAGE_PIECES, QUERY_PIECES] = [64, 20];

/** The tasks' batches, each made when it is called for. A batch keeps answers with their rivals under `model`. */
export function deal(known: KnownAnswers, tasks: KnownAnswersTask[], model: Model, random: Random): (() => Dealt)[] {
  return tasks.flatMap(({ answers, epochs, answersABatch }) => {
    const taken = random.shuffled(known[answers]).slice(0, Math.ceil(epochs * known[answers].length));
    const rivals = rivalsOf(taken, model);
    return Array.from({ length: Math.ceil(epochs) }, () => groupsOf(rivals, answersABatch, random))
      .flat()
      .filter(({ length }) => length > 1)
      .map((group) => () => textsOf(group.map((at) => taken[at])));
  });
}

function textsOf(group: Answer[]): Dealt {
  const cut = (ids: ArrayLike<number>, most: number): number[] => Array.from(ids).slice(0, most);
  return {
    queries: group.flatMap(({ queries }) => queries.map((ids) => cut(ids, QUERY_PIECES))),
    passages: group.map(({ passage }) => cut(passage, PASSAGE_PIECES)),
    answers: group.flatMap(({ queries }, at) => queries.map(() => at)),
  };
}
