import * as tf from '@tensorflow/tfjs-core';
import type { PairScores } from '../../../model/graph/score';

export interface HingeRecipe {
  /** The lead that an answer should have over a passage that is unlike it. */
  margin: number;
  /** Of the hinge on the score. */
  hingeWeight: number;
  /** The weight of the same hinge on the text vectors' cosines alone, which choose the candidates. */
  vectorHingeWeight: number;
}

/** From this cosine with the answer, a passage may well be right too. Its margin falls to 0 by the next. */
const [ALIKE, SAME] = [0.5, 0.9];

/** A passage that beats the answer by more than this many margins is often right too, so it adds no loss. */
const MOST_SHORTFALL = 1.1;

/** How surely each passage is wrong for each query, from 0 to 1. `vectors` has a row of unit length for each passage. */
export function wrongness(vectors: tf.Tensor, answers: number[]): tf.Tensor {
  const likeness = tf.matMul(tf.gather(vectors, answers), vectors, false, true);
  return tf.clipByValue(tf.div(tf.sub(SAME, likeness), SAME - ALIKE), 0, 1);
}

/**
 * The pairwise hinge of each query's answer against every passage whose `wrong` is above 0. A query's sum counts by its
 * logarithm, so that a step from second place to first is worth more than one from twentieth to nineteenth.
 */
export function answerHinge(
  { scores, features }: Pick<PairScores, 'scores' | 'features'>,
  answers: number[],
  wrong: tf.Tensor,
  { margin, hingeWeight, vectorHingeWeight }: HingeRecipe,
): tf.Scalar {
  const isAnswer = tf.cast(tf.oneHot(answers, scores.shape[1]), 'float32');
  const counts = tf.cast(tf.greater(wrong, 0), 'float32');
  const hingeOf = (values: tf.Tensor): tf.Scalar => {
    const leads = tf.sub(tf.sum(tf.mul(values, isAnswer), 1, true), values);
    const shortfalls = tf.mul(tf.clipByValue(tf.sub(wrong, tf.div(leads, margin)), 0, MOST_SHORTFALL), counts);
    return tf.mean(tf.log1p(tf.sum(shortfalls, 1)));
  };
  const cosines = tf.unstack(tf.slice(features, [0, 0, features.shape[2] - 2]), 2);
  return tf.add(
    tf.mul(hingeOf(scores), hingeWeight),
    tf.mul(tf.addN(cosines.map(hingeOf)), vectorHingeWeight / cosines.length),
  );
}
