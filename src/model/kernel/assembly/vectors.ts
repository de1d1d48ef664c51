// Routines on vectors of float32 ("floats") and int16 ("shorts"), given by address. Sizes are multiples of 16.

/** Shorts stay within this, which leaves a matrix 18 bits for a column's sum. */
export const SHORT_RANGE: f32 = 8191;

/** The graph adds this to every denominator. */
export const EPSILON: f32 = 1e-12;

/** Zeroed memory on a cache line's boundary, kept for the life of the instance. */
export function reserve(bytes: i32): i32 {
  return (<i32>heap.alloc(bytes + 64) + 63) & ~63;
}

export function floatAt(floats: i32, at: i32): f32 {
  return load<f32>(floats + 4 * at);
}

export function setFloat(floats: i32, at: i32, value: f32): void {
  store<f32>(floats + 4 * at, value);
}

export function addressAt(list: i32, at: i32): i32 {
  return load<i32>(list + 4 * at);
}

export function setAddress(list: i32, at: i32, address: i32): void {
  store<i32>(list + 4 * at, address);
}

export function fourShorts(address: i32): v128 {
  return f32x4.convert_i32x4_s(v128.load16x4_s(address));
}

export function fourInts(address: i32): v128 {
  return f32x4.convert_i32x4_s(v128.load(address));
}

/** Adding 1.5 * 2^23 leaves the nearest integer in the low bits, far faster than WebAssembly's own conversion. */
export function rounded(floats: v128): v128 {
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(floats, magic), magic);
}

export function laneSum(floats: v128): f32 {
  const halves = f32x4.add(floats, v128.shuffle<f32>(floats, floats, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

export function dot(left: i32, right: i32, size: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at: i32 = 0; at < 4 * size; at += 16) {
    sum = f32x4.add(sum, f32x4.mul(v128.load(left + at), v128.load(right + at)));
  }
  return laneSum(sum);
}

export function dotShorts(shorts: i32, floats: i32, size: i32): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let at: i32 = 0; at < 2 * size; at += 16) {
    low = f32x4.add(low, f32x4.mul(fourShorts(shorts + at), v128.load(floats + 2 * at)));
    high = f32x4.add(high, f32x4.mul(fourShorts(shorts + at + 8), v128.load(floats + 2 * at, 16)));
  }
  return laneSum(f32x4.add(low, high));
}

export function dotBytes(bytes: i32, floats: i32, size: i32): f32 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at: i32 = 0; at < size; at += 16) {
    const low = v128.load8x8_s(bytes + at);
    const high = v128.load8x8_s(bytes + at, 8);
    const from = floats + 4 * at;
    a = f32x4.add(a, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(low)), v128.load(from)));
    b = f32x4.add(b, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(low)), v128.load(from, 16)));
    c = f32x4.add(c, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(high)), v128.load(from, 32)));
    d = f32x4.add(d, f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(high)), v128.load(from, 48)));
  }
  return laneSum(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
}

export function scale(floats: i32, factor: f32, size: i32): void {
  const factors = f32x4.splat(factor);
  for (let at = floats; at < floats + 4 * size; at += 16) v128.store(at, f32x4.mul(v128.load(at), factors));
}

export function normalize(floats: i32, size: i32): void {
  scale(floats, 1 / sqrt<f32>(dot(floats, floats, size) + EPSILON), size);
}

/** into = base + factor * ints */
export function addInts(base: i32, ints: i32, factor: f32, size: i32, into: i32): void {
  const factors = f32x4.splat(factor);
  for (let at: i32 = 0; at < 4 * size; at += 16) {
    v128.store(into + at, f32x4.add(v128.load(base + at), f32x4.mul(fourInts(ints + at), factors)));
  }
}

export function largest(floats: i32, size: i32): f32 {
  let most = f32x4.splat(0);
  for (let at = floats; at < floats + 4 * size; at += 16) most = f32x4.pmax(most, f32x4.abs(v128.load(at)));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  return max<f32>(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1));
}

/** Writes floats as shorts, and returns the scale that restores them. */
export function quantize(floats: i32, size: i32, shorts: i32): f32 {
  const step = max<f32>(largest(floats, size), EPSILON) / SHORT_RANGE;
  const factors = f32x4.splat(1 / step);
  for (let at: i32 = 0; at < 2 * size; at += 16) {
    const low = rounded(f32x4.mul(v128.load(floats + 2 * at), factors));
    const high = rounded(f32x4.mul(v128.load(floats + 2 * at, 16), factors));
    v128.store(shorts + at, i16x8.narrow_i32x4_s(low, high));
  }
  return step;
}

/** The sum of the shorts at `offset` from each of the addresses in `rows`, each times its weight. */
export function weightedSum(rows: i32, offset: i32, weights: i32, count: i32, size: i32, into: i32): void {
  for (let at: i32 = 0; at < size; at += 16) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    const start = offset + 2 * at;
    for (let row: i32 = 0; row < 4 * count; row += 4) {
      const shorts = load<i32>(rows + row) + start;
      const weight = v128.load32_splat(weights + row);
      a = f32x4.add(a, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(shorts)), weight));
      b = f32x4.add(b, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(shorts, 8)), weight));
      c = f32x4.add(c, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(shorts, 16)), weight));
      d = f32x4.add(d, f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(shorts, 24)), weight));
    }
    v128.store(into + 4 * at, a);
    v128.store(into + 4 * at, b, 16);
    v128.store(into + 4 * at, c, 32);
    v128.store(into + 4 * at, d, 48);
  }
}
