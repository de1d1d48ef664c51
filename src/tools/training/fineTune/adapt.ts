import * as tf from '@tensorflow/tfjs-core';
import type { ModelConfig } from '../../../model/config';
import { score } from '../../../model/graph/score';
import type { MatchQuery } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { answerHinge, wrongness, type HingeRecipe } from '../answers/answerHinge';
import { groupsOf, rivalsOf, vectorsOf } from '../answers/groups';
import { Learner, scaled, type Loss } from '../learn/learner';
import { adagrad } from '../learn/optimizers';
import type { Parameters } from '../learn/parameters';
import type { Random } from '../../data/random';
import { runsOf } from '../learn/runsOf';
import { StepProgress } from '../progress';
import type { ReadPairs, ReadQuestion } from './examples';

/** A question with one of its answers. */
interface AnsweredQuestion {
  question: ReadQuestion;
  answer: number;
}

export interface AdaptBatch {
  queries: MatchQuery[];
  /** Indices of the file's passages. */
  passages: number[];
  /** For each query, its answer's place in `passages`. */
  answers: number[];
  /** [queries][passages]: 0 for a right answer, 1 for a given negative, and undefined where the file does not say. */
  known: (0 | 1 | undefined)[][];
}

const HINGE: HingeRecipe = { margin: 0.15, hingeWeight: 1, vectorHingeWeight: 0.5 };
const RATES = { table: 0.05, logPieceWeights: 0.1, weights: 0.003 };
/** See `adagrad`. The table's gradients are far fainter than the other weights'. */
const [TABLE_DAMPING, DAMPING] = [1e-6, 1e-4];
const [ANSWERS_A_BATCH, QUERIES_A_BATCH, GIVEN_NEGATIVES_A_BATCH] = [24, 32, 24];
/** Rivals are sought among at most this many answers, so that the time grows in line with the file. */
const ANSWERS_COMPARED = 20_000;

/** Whether its scores are on the scale of its text vectors' cosines, as the shipped model's are. */
export function isAdaptable({ shortcut, textVectors }: ModelConfig): boolean {
  return shortcut && textVectors;
}

/** Trains a model that ranks well already, as phase 3 does. It changes `parameters`, which begin as `start`, in place. */
export function adapt(parameters: Parameters, start: Model, pairs: ReadPairs, epochs: number, random: Random): void {
  const batches = adaptBatches(start, pairs, epochs, random);
  const ofRows = adagrad(TABLE_DAMPING);
  const learner = new Learner(parameters, { table: ofRows, logPieceWeights: ofRows, weights: adagrad(DAMPING) });
  const progress = new StepProgress('Training, steps', batches.length);
  batches.forEach((rows, step) => {
    const batch = batchOf(rows, random);
    const passages = batch.passages.map((at) => pairs.passages[at]);
    if (passages.length > 1) {
      const texts = [batch.queries.map(({ ids }) => ids), passages];
      learner.step(texts, lossOf(batch, start, passages), scaled(RATES, 1 - step / batches.length));
    }
    progress.advance();
  });
}

/** Each epoch has every row once, among those of the answers that are most easily taken for its own. */
export function adaptBatches(
  model: Model,
  { passages, questions }: ReadPairs,
  epochs: number,
  random: Random,
): AnsweredQuestion[][] {
  const rowsByAnswer = new Map<number, AnsweredQuestion[]>();
  for (const question of questions) {
    for (const answer of question.positives) {
      if (!rowsByAnswer.has(answer)) rowsByAnswer.set(answer, []);
      rowsByAnswer.get(answer)!.push({ question, answer });
    }
  }
  const blocks = runsOf(random.shuffled(rowsByAnswer.values()), ANSWERS_COMPARED).map((block) => {
    const answers = block.map((rows) => ({
      passage: passages[rows[0].answer],
      queries: rows.map(({ question }) => question.query.ids),
    }));
    return { block, rivals: rivalsOf(answers, model) };
  });
  const epoch = (): AnsweredQuestion[][] =>
    blocks
      .flatMap(({ block, rivals }) =>
        groupsOf(rivals, ANSWERS_A_BATCH, random).map((at) => at.flatMap((i) => block[i])),
      )
      .flatMap((rows) => runsOf(random.shuffled(rows), QUERIES_A_BATCH));
  return Array.from({ length: epochs }, () => random.shuffled(epoch())).flat();
}

/** The rows' answers, and some of their given negatives. */
export function batchOf(rows: AnsweredQuestion[], random: Random): AdaptBatch {
  const given = random.shuffled(new Set(rows.flatMap(({ question }) => [...question.negatives])));
  const passages = [...new Set([...rows.map(({ answer }) => answer), ...given.slice(0, GIVEN_NEGATIVES_A_BATCH)])];
  return {
    queries: rows.map(({ question }) => question.query),
    passages,
    answers: rows.map(({ answer }) => passages.indexOf(answer)),
    known: rows.map(({ question: { positives, negatives } }) =>
      passages.map((at) => (positives.has(at) ? 0 : negatives.has(at) ? 1 : undefined)),
    ),
  };
}

function lossOf({ queries, answers, known }: AdaptBatch, start: Model, texts: ArrayLike<number>[]): Loss {
  const idf = queries.map((query) => query.idf);
  return (graph, [left, right]) => {
    const guessed = wrongness(vectorsOf(start, texts), answers).arraySync() as number[][];
    const wrong = tf.tensor2d(known.map((row, query) => row.map((value, at) => value ?? guessed[query][at])));
    return answerHinge(score(graph, left, idf, right), answers, wrong, HINGE);
  };
}
