import * as tf from '@tensorflow/tfjs-core';
import { kMax } from '../../../model/graph/kMax';
import type { Model } from '../../../model/model';
import { textVector } from '../../../model/textVector';
import type { Random } from '../../data/random';
import { runsOf } from '../learn/runsOf';
import { valuesOf } from '../learn/valuesOf';

/** A passage and the queries that it answers, as word pieces. No text is empty. */
export interface Answer {
  passage: ArrayLike<number>;
  queries: ArrayLike<number>[];
}

/** For each query of each answer, the other answers that come closest. */
const RIVALS = 12;
/** An answer and its rivals. A batch of nothing but rivals teaches fine distinctions, and the model forgets subjects. */
const KNOT = 4;
const QUERIES_AT_ONCE = 256;

/** For each answer, the indices of those that the model's text vectors would give in its place, the likeliest first. */
export function rivalsOf(answers: Answer[], model: Model): number[][] {
  const asked = answers.flatMap(({ queries }, answer) => queries.map((ids) => ({ ids, answer })));
  const ranks = answers.map((): number[][] => []);
  tf.tidy(() => {
    const passages = vectorsOf(
      model,
      answers.map(({ passage }) => passage),
    );
    const [columns, best] = [answers.length, new Int32Array(Math.min(RIVALS, answers.length))];
    for (let first = 0; first < asked.length; first += QUERIES_AT_ONCE) {
      const some = asked.slice(first, first + QUERIES_AT_ONCE);
      const cosines = valuesOf(() =>
        tf.matMul(
          vectorsOf(
            model,
            some.map(({ ids }) => ids),
          ),
          passages,
          false,
          true,
        ),
      );
      some.forEach(({ answer }, row) => {
        kMax(cosines, { start: row * columns, rows: 1, columns, rowStride: columns }, best.length, best, 0);
        best.forEach((cell, rank) => (ranks[answer][rank] ??= []).push(cell - row * columns));
      });
    }
  });
  return ranks.map((byRank) => [...new Set(byRank.flat())]);
}

export function vectorsOf(model: Model, texts: ArrayLike<number>[]): tf.Tensor2D {
  const size = model.config.embeddingSize;
  const rows = new Float32Array(texts.length * size);
  texts.forEach((ids, at) => rows.set(textVector(model, ids), at * size));
  return tf.tensor2d(rows, [texts.length, size]);
}

/**
 * Deals every answer into one group of `size`, keeping each with its rivals that have no group yet. Each
 * passage is then encoded once an epoch, and serves as a wrong answer to the others' queries.
 */
export function groupsOf(rivals: number[][], size: number, random: Random): number[][] {
  const free = new Set(random.shuffled(rivals.keys()));
  const order: number[] = [];
  for (const first of free) {
    free.delete(first);
    const others = rivals[first].filter((rival) => free.has(rival)).slice(0, KNOT - 1);
    for (const other of others) free.delete(other);
    order.push(first, ...others);
  }
  return runsOf(order, size);
}
