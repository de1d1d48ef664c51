import * as tf from '@tensorflow/tfjs-core';

/** From inputs [time, texts, inputSize] to states [time, texts, units], starting from zeros. */
export type Recurrence = (inputs: tf.Tensor3D, kernel: tf.Tensor2D, bias: tf.Tensor1D) => tf.Tensor3D;

/** An LSTM without peepholes, from operations that every TF.js backend has. */
export const unrolledLstm: Recurrence = (inputs, kernel, bias) => {
  const [time, texts, inputSize] = inputs.shape;
  const units = bias.size / 4;
  const [inputKernel, stateKernel] = tf.split(kernel, [inputSize, units]);
  const projected = tf.add(tf.matMul(tf.reshape(inputs, [-1, inputSize]), inputKernel), bias);
  let state: tf.Tensor = tf.zeros([texts, units]);
  let cell = state;
  const states = tf.split(projected, time).map((fromInput) => {
    const [input, forget, candidate, output] = tf.split(tf.add(fromInput, tf.matMul(state, stateKernel)), 4, 1);
    cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    return (state = tf.mul(tf.sigmoid(output), tf.tanh(cell)));
  });
  return tf.reshape(tf.concat(states), [time, texts, units]);
};

/** Runs one direction over texts [texts, width, inputSize]. It reads a text's padding last, so that changes nothing. */
export function runDirection(
  run: (timeMajor: tf.Tensor3D) => tf.Tensor3D,
  inputs: tf.Tensor3D,
  lengths: number[],
  backward: boolean,
): tf.Tensor3D {
  const [texts, width] = inputs.shape;
  const [byTime, byText] = [new Int32Array(texts * width), new Int32Array(texts * width)];
  lengths.forEach((length, text) => {
    for (let step = 0; step < width; step++) {
      const row = text * width + (backward && step < length ? length - 1 - step : step);
      byTime[step * texts + text] = row;
      byText[row] = step * texts + text;
    }
  });
  const states = run(tf.reshape(permuteRows(inputs, byTime, byText), [width, texts, -1]));
  return tf.reshape(permuteRows(states, byText, byTime), [texts, width, -1]);
}

/** A gather whose gradient is the inverse gather, which is far cheaper than the general one's segment sum. */
function permuteRows(values: tf.Tensor3D, order: Int32Array, inverse: Int32Array): tf.Tensor {
  const gather = (rows: tf.Tensor, indices: Int32Array): tf.Tensor => tf.gather(rows, tf.tensor1d(indices, 'int32'));
  return tf.customGrad((rows) => ({
    value: gather(rows as tf.Tensor, order),
    gradFunc: (gradient: tf.Tensor) => gather(gradient, inverse),
  }))(tf.reshape(values, [order.length, -1]));
}
