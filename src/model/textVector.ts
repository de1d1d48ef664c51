import type { Model } from './model';

/**
 * A text's weighted mean embedding, at unit length; zeros for a text without word pieces. It needs no LSTM.
 * `stress` multiplies the weight of each position.
 */
export function textVector(model: Model, ids: ArrayLike<number>, stress?: ArrayLike<number>): Float32Array {
  const { config, table, rowScales, logPieceWeights } = model;
  const size = config.embeddingSize;
  const vector = new Float32Array(size);
  for (let at = 0; at < ids.length; at++) {
    const weight = Math.exp(logPieceWeights[ids[at]]) * rowScales[ids[at]] * (stress?.[at] ?? 1);
    const row = ids[at] * size;
    for (let d = 0; d < size; d++) vector[d] += weight * table[row + d];
  }
  let squares = 0;
  for (let d = 0; d < size; d++) squares += vector[d] * vector[d];
  if (squares) for (let d = 0, factor = 1 / Math.sqrt(squares); d < size; d++) vector[d] *= factor;
  return vector;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
