import * as tf from '@tensorflow/tfjs-core';

const EPSILON = 1e-12;

/** Multiplies the last axis by a matrix. */
export function project<T extends tf.Tensor>(values: T, matrix: tf.Tensor): T {
  const rows = tf.reshape(values, [-1, matrix.shape[0]]);
  return tf.reshape(tf.matMul(rows, matrix), [...values.shape.slice(0, -1), -1]) as T;
}

/** Scales the last axis to unit length. Its gradient is written out, which halves the passes over the values. */
export function unitLength<T extends tf.Tensor>(values: T): T {
  return tf.customGrad((input, save) => {
    const x = input as tf.Tensor;
    const factor = tf.rsqrt(tf.add(tf.sum(tf.square(x), -1, true), EPSILON));
    const value = tf.mul(x, factor);
    (save as tf.GradSaveFunc)([value, factor]);
    return {
      value,
      gradFunc: (gradient: tf.Tensor, [unit, scale]: tf.Tensor[]) =>
        tf.mul(tf.sub(gradient, tf.mul(unit, tf.sum(tf.mul(gradient, unit), -1, true))), scale),
    };
  })(values) as T;
}

/** Weights [texts, width] scaled so that each text's sum to 1. */
export function shares(weights: tf.Tensor): tf.Tensor2D {
  return tf.div(weights, tf.add(tf.sum(weights, 1, true), EPSILON));
}

/** From values [texts, width, size] and weights [texts, width] to [texts, size]. */
export function weightedSum(values: tf.Tensor, weights: tf.Tensor): tf.Tensor2D {
  return tf.reshape(tf.matMul(tf.expandDims(weights, 1), values), [values.shape[0], -1]);
}

/** A tensor [texts, width] of `valueAt` for each real position, and 0 for padding. */
export function byPosition(
  lengths: number[],
  width: number,
  valueAt: (text: number, position: number) => number,
): tf.Tensor2D {
  const values = new Float32Array(lengths.length * width);
  lengths.forEach((length, text) => {
    for (let position = 0; position < length; position++) values[text * width + position] = valueAt(text, position);
  });
  return tf.tensor2d(values, [lengths.length, width]);
}
