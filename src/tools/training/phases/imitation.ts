import * as tf from '@tensorflow/tfjs-core';
import type { EncodedTexts } from '../../../model/graph/encode';
import type { Examples } from '../examples';

/** Texts as the teacher encodes them, in the shape of the model's own encoding. Padding is zeros. */
export function teacherEncoding(examples: Examples, texts: number[], mostPieces = Infinity): EncodedTexts {
  const size = examples.layout.stateSize;
  const lengths = texts.map((text) => Math.min(mostPieces, examples.lengthOf(text)));
  const width = Math.max(...lengths);
  const states = new Float32Array(texts.length * width * size);
  texts.forEach((text, at) => {
    for (let position = 0; position < lengths[at]; position++) {
      examples.copyState(text, position, states, (at * width + position) * size);
    }
  });
  const pooled = tf.tensor2d(examples.pooledOf(texts), [texts.length, size]);
  const positions = tf.tensor3d(states, [texts.length, width, size]);
  return { positions, lengths, offsets: lengths.map(() => 0), mean: pooled, summary: pooled };
}

/** 1 − cosine with the teacher: for the mean position, and for each of a text's two vectors. */
export function imitationLoss(model: EncodedTexts, teacher: EncodedTexts): tf.Scalar {
  const pieceCount = model.lengths.reduce((sum, length) => sum + length);
  const ofPositions = tf.div(sumOfCosines(model.positions, teacher.positions), pieceCount);
  const ofVectors = tf.add(sumOfCosines(model.mean, teacher.mean), sumOfCosines(model.summary, teacher.summary));
  return tf.sub(2, tf.add(ofPositions, tf.div(ofVectors, 2 * model.lengths.length)));
}

/** Sums each row's cosine with its unit-length target. It runs on every position, so its gradient is written out. */
function sumOfCosines(values: tf.Tensor, targets: tf.Tensor): tf.Tensor {
  return tf.customGrad((input, save) => {
    const rows = input as tf.Tensor;
    const inverseLength = tf.rsqrt(tf.add(tf.sum(tf.square(rows), -1, true), 1e-12));
    const cosines = tf.mul(tf.sum(tf.mul(rows, targets), -1, true), inverseLength);
    (save as tf.GradSaveFunc)([rows, targets, inverseLength, cosines]);
    return {
      value: tf.sum(cosines),
      gradFunc: (gradient: tf.Tensor, [x, target, inverse, cosine]: tf.Tensor[]) =>
        tf.mul(tf.sub(target, tf.mul(x, tf.mul(cosine, inverse))), tf.mul(inverse, gradient)),
    };
  })(values);
}
