import { addressAt, EPSILON, floatAt, reserve, SHORT_RANGE } from './vectors';

/** Columns are multiplied eight at a time. */
export const PANEL: i32 = 8;

/** A matrix of shorts, laid out for `i32x4.dot_i16x8_s`: panel by panel, with each two rows interleaved. */
@unmanaged
export class Matrix {
  columns: i32 = 0;
  /** What restores a short to its value. */
  scale: f32 = 0;
  /** Everything below the diagonal is 0, so it is skipped. */
  triangular: bool = false;
  values: i32;
  depth: i32;

  constructor(depth: i32, mostColumns: i32) {
    this.depth = depth;
    this.values = reserve(2 * depth * mostColumns);
  }

  /** Reads the value at (row, column) from the floats at `row * rowStride + column * columnStride`. */
  pack(floats: i32, columns: i32, rowStride: i32, columnStride: i32): Matrix {
    const depth = this.depth;
    let step = EPSILON;
    for (let column: i32 = 0; column < columns; column++) {
      let sum: f32 = 0;
      let most: f32 = 0;
      for (let row: i32 = 0; row < depth; row++) {
        const value = abs<f32>(floatAt(floats, row * rowStride + column * columnStride));
        sum += value;
        if (value > most) most = value;
      }
      // No value may overflow 16 bits, nor any product 32, even if every value rounds up.
      step = max<f32>(step, max<f32>(most / 32767, sum / (<f32>i32.MAX_VALUE / (SHORT_RANGE + 1) - <f32>depth)));
    }
    const factor: f32 = 1 / step;
    for (let column: i32 = 0; column < columns; column++) {
      const first = this.values + 2 * depth * (column & ~(PANEL - 1)) + 4 * (column % PANEL);
      for (let row: i32 = 0; row < depth; row++) {
        const value = floatAt(floats, row * rowStride + column * columnStride);
        store<i16>(first + 4 * PANEL * (row >> 1) + 2 * (row & 1), reinterpret<i32>(value * factor + 12582912));
      }
    }
    this.columns = (columns + PANEL - 1) & ~(PANEL - 1);
    this.scale = step;
    return this;
  }

  /**
   * Multiplies the shorts at `offset` from each address in `rows`, and writes a row of int32 for each. It works on four
   * rows at once, so `rows` and `into` need room for up to three more, whose results mean nothing.
   */
  multiply(rows: i32, offset: i32, count: i32, into: i32): void {
    const stride = 4 * this.columns;
    if (!this.depth) return memory.fill(into, 0, stride * count);
    for (let column: i32 = 0; column < this.columns; column += PANEL) {
      const panel = this.values + 2 * this.depth * column;
      const depth = this.triangular ? column + PANEL : this.depth;
      for (let row: i32 = 0; row < count; row += 4) {
        multiplyTile(rows + 4 * row, offset, panel, depth, into + row * stride + 4 * column, stride);
      }
    }
  }
}

/** Four rows by one panel: eight sums, which with their operands fill the 16 registers of x64. */
function multiplyTile(rows: i32, offset: i32, panel: i32, depth: i32, into: i32, stride: i32): void {
  const a = addressAt(rows, 0);
  const b = addressAt(rows, 1);
  const c = addressAt(rows, 2);
  const d = addressAt(rows, 3);
  let a0 = i32x4.splat(0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  const end = offset + 2 * depth;
  do {
    const left = v128.load(panel);
    const right = v128.load(panel, 16);
    let pair = v128.load32_splat(a + offset);
    a0 = i32x4.add(a0, i32x4.dot_i16x8_s(pair, left));
    a1 = i32x4.add(a1, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(b + offset);
    b0 = i32x4.add(b0, i32x4.dot_i16x8_s(pair, left));
    b1 = i32x4.add(b1, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(c + offset);
    c0 = i32x4.add(c0, i32x4.dot_i16x8_s(pair, left));
    c1 = i32x4.add(c1, i32x4.dot_i16x8_s(pair, right));
    pair = v128.load32_splat(d + offset);
    d0 = i32x4.add(d0, i32x4.dot_i16x8_s(pair, left));
    d1 = i32x4.add(d1, i32x4.dot_i16x8_s(pair, right));
    panel += 32;
    offset += 4;
  } while (offset < end);
  storePair(into, a0, a1);
  storePair(into + stride, b0, b1);
  storePair(into + 2 * stride, c0, c1);
  storePair(into + 3 * stride, d0, d1);
}

function storePair(into: i32, left: v128, right: v128): void {
  v128.store(into, left);
  v128.store(into, right, 16);
}
