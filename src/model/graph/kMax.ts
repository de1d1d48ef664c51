/** Where one matrix lies in a flat array. */
export interface MatrixView {
  start: number;
  rows: number;
  columns: number;
  rowStride: number;
}

/**
 * Writes the indices of a matrix's k largest values to `into` at `offset`, largest first; of equal values, the first.
 * Where the matrix has fewer than k, the remaining places are left as they are.
 */
export function kMax(values: Float32Array, matrix: MatrixView, k: number, into: Int32Array, offset: number): void {
  if (!k) return;
  let count = 0;
  let least = -Infinity;
  for (let row = 0; row < matrix.rows; row++) {
    const first = matrix.start + row * matrix.rowStride;
    for (let index = first, end = first + matrix.columns; index < end; index++) {
      const value = values[index];
      if (value <= least) continue;
      let place = offset + (count < k ? count++ : k - 1);
      for (; place > offset && values[into[place - 1]] < value; place--) into[place] = into[place - 1];
      into[place] = index;
      if (count === k) least = values[into[offset + k - 1]];
    }
  }
}
