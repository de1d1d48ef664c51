import '../learn/tensorflow';
import * as tf from '@tensorflow/tfjs-core';
import { EigenvalueDecomposition } from 'ml-matrix';
import { valuesOf } from '../learn/valuesOf';
import { TEACHER } from './teacher';

/** Centres rows of teacher states and keeps their leading principal components, the strongest first. */
export type Reduction = (states: Float32Array) => Float32Array;

export function fitReduction(sample: Float32Array, size: number): Reduction {
  const rowsOf = (states: Float32Array): tf.Tensor2D =>
    tf.tensor2d(states, [states.length / TEACHER.stateSize, TEACHER.stateSize]);
  const { mean, covariance } = tf.tidy(() => {
    const rows = rowsOf(sample);
    const centre = tf.mean(rows, 0);
    const centred = tf.sub(rows, centre);
    const products = tf.matMul<tf.Tensor2D>(centred, centred, true, false).arraySync();
    return { mean: Array.from(centre.dataSync()), covariance: products };
  });
  // Eigenvalues come in rising order.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  const components = Float32Array.from(eigenvectorMatrix.to2DArray().flatMap((row) => row.reverse().slice(0, size)));
  return (states) =>
    valuesOf(() => tf.matMul(tf.sub(rowsOf(states), mean), tf.tensor2d(components, [TEACHER.stateSize, size])));
}
