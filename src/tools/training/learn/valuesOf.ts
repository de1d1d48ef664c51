import * as tf from '@tensorflow/tfjs-core';

/** The values of the tensor that `compute` makes. `tf.tidy` would look for tensors in each number of a returned array. */
export function valuesOf(compute: () => tf.Tensor): Float32Array {
  const tensor = tf.tidy(compute);
  const values = tensor.dataSync<'float32'>();
  tensor.dispose();
  return values;
}
