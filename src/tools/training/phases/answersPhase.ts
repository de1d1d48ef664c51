import * as tf from '@tensorflow/tfjs-core';
import { score } from '../../../model/graph/score';
import type { Model } from '../../../model/model';
import { answerHinge, wrongness, type HingeRecipe } from '../answers/answerHinge';
import { groupsOf, rivalsOf } from '../answers/groups';
import type { Examples } from '../examples';
import type { ByKindOfWeight } from '../learn/learner';
import { Random } from '../../data/random';
import { imitationLoss, teacherEncoding } from './imitation';
import { idfOfPieces } from './pieceIdf';
import { rankingPhase, type RankingRecipe } from './rankingPhase';
import type { Batch, Phase } from './runPhase';

export interface AnswersRecipe extends HingeRecipe {
  rates: ByKindOfWeight<number>;
  /** Batches of phase 2 that are mixed in, so that the model keeps what it knows of other kinds of text. */
  rankingSteps: number;
  tasks: AnswersTask[];
}

export interface AnswersTask {
  /** The name of a source whose queries all have an answer. The answers compete with each other. */
  queries: string;
  epochs: number;
  answersABatch: number;
}

/** A text of the examples, and the queries that it answers. */
type Answered = [answer: number, queries: number[]];

/** Longer texts are cut, so that less of a batch is padding. */
const [PASSAGE_PIECES, QUERY_PIECES] = [80, 20];

/** Phase 3: the matcher learns from known answers, which hold what the teacher does not know. */
export function answersPhase(examples: Examples, start: Model, recipe: AnswersRecipe, ranking: RankingRecipe): Phase {
  const random = new Random(4);
  const idf = idfOfPieces(examples);
  const earlier = rankingPhase(examples, { ...ranking, steps: recipe.rankingSteps });
  const groups = recipe.tasks.flatMap((task) => groupsFor(task, examples, start, random));
  const batches = random.shuffled([
    ...groups.map((group) => () => batchOf(group, examples, idf, recipe)),
    ...Array.from({ length: earlier.steps }, (_, step) => () => earlier.batchAt(step)),
  ]);
  return {
    ...earlier,
    name: 'Phase 3',
    steps: batches.length,
    rates: recipe.rates,
    batchAt: (step) => batches[step](),
  };
}

function groupsFor(task: AnswersTask, examples: Examples, start: Model, random: Random): Answered[][] {
  const queriesByAnswer = new Map<number, number[]>();
  for (const query of examples.textsOf((source) => source === task.queries)) {
    const answer = examples.answers[query];
    if (examples.lengthOf(answer)) queriesByAnswer.set(answer, [...(queriesByAnswer.get(answer) ?? []), query]);
  }
  const answered = [...queriesByAnswer];
  const idsOf = (text: number): Uint16Array => examples.idsOf(text);
  const rivals = rivalsOf(
    answered.map(([answer, queries]) => ({ passage: idsOf(answer), queries: queries.map(idsOf) })),
    start,
  );
  return Array.from({ length: task.epochs }, () => groupsOf(rivals, task.answersABatch, random))
    .flat()
    .filter(({ length }) => length > 1)
    .map((group) => group.map((at) => answered[at]));
}

function batchOf(group: Answered[], examples: Examples, idf: Float32Array, recipe: HingeRecipe): Batch {
  const queries = group.flatMap(([, texts]) => texts);
  const passages = group.map(([text]) => text);
  const answers = group.flatMap(([, texts], at) => texts.map(() => at));
  const queryIds = queries.map((text) => examples.idsOf(text).subarray(0, QUERY_PIECES));
  const queryIdf = queryIds.map((ids) => Array.from(ids, (id) => idf[id]));
  return {
    texts: [queryIds, passages.map((text) => examples.idsOf(text).subarray(0, PASSAGE_PIECES))],
    loss(graph, [left, right]) {
      const taught = teacherEncoding(examples, passages, PASSAGE_PIECES);
      return tf.addN([
        answerHinge(score(graph, left, queryIdf, right), answers, wrongness(taught.mean, answers), recipe),
        imitationLoss(left, teacherEncoding(examples, queries, QUERY_PIECES)),
        imitationLoss(right, taught),
      ]);
    },
  };
}
