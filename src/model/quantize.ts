/** Writes `row` into `into` at `offset` as int8, and returns the scale that restores it. */
export function quantizeRow(row: Float32Array, into: Int8Array, offset: number): number {
  let largest = 0;
  for (let d = 0; d < row.length; d++) largest = Math.max(largest, Math.abs(row[d]));
  const factor = largest ? 127 / largest : 0;
  // Truncating a positive number rounds several times faster than Math.round.
  for (let d = 0; d < row.length; d++) into[offset + d] = ((row[d] * factor + 128.5) | 0) - 128;
  return largest / 127;
}
