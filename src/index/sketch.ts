// A sketch is 256 bits that stand for a vector's direction: its signs after a fixed rotation. The share of bits in
// which two sketches differ estimates the vectors' angle, at an eighth of the memory traffic of the int8 vectors.

export const SKETCH_BITS = 256;
export const SKETCH_WORDS = SKETCH_BITS / 32;

const rotated = new Float32Array(SKETCH_BITS);

/**
 * The rotation flips fixed signs and applies the Walsh-Hadamard transform. Without it the model's first few dimensions,
 * which hold most of the variance, would count no more than its last.
 */
export function writeSketch(vector: Float32Array, into: Int32Array, offset: number): void {
  rotated.fill(0);
  // A short vector is repeated, or its bits would be.
  for (let at = 0; at < Math.max(vector.length, SKETCH_BITS); at++) {
    rotated[at % SKETCH_BITS] += ((Math.imul((at + 1) * (at + 7), 0x9e3779b1) >> 31) | 1) * vector[at % vector.length];
  }
  for (let span = 1; span < SKETCH_BITS; span *= 2) {
    for (let block = 0; block < SKETCH_BITS; block += 2 * span) {
      for (let at = block; at < block + span; at++) {
        const other = rotated[at + span];
        rotated[at + span] = rotated[at] - other;
        rotated[at] += other;
      }
    }
  }
  for (let word = 0; word < SKETCH_WORDS; word++) {
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) bits |= Number(rotated[word * 32 + bit] > 0) << bit;
    into[offset + word] = bits;
  }
}

/** Writes the number of bits in which each of the first `count` sketches differs from `query`. */
export function sketchDistances(sketches: Int32Array, count: number, query: Int32Array, into: Uint16Array): void {
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = query;
  for (let slot = 0, at = 0; slot < count; slot++, at += SKETCH_WORDS) {
    const bytes =
      byteCounts(sketches[at] ^ a, sketches[at + 1] ^ b, sketches[at + 2] ^ c) +
      byteCounts(sketches[at + 3] ^ d, sketches[at + 4] ^ e, sketches[at + 5] ^ f) +
      byteCounts(sketches[at + 6] ^ g, sketches[at + 7] ^ h, 0);
    const halves = (bytes & 0x00ff00ff) + ((bytes >>> 8) & 0x00ff00ff);
    into[slot] = (halves & 0xffff) + (halves >>> 16);
  }
}

/** In each byte, the set bits of that byte of all three numbers. */
function byteCounts(x: number, y: number, z: number): number {
  const xPairs = (x - ((x >>> 1) & 0x55555555) + (z & 0x55555555)) | 0;
  const yPairs = (y - ((y >>> 1) & 0x55555555) + ((z >>> 1) & 0x55555555)) | 0;
  const nibbles =
    ((xPairs & 0x33333333) + ((xPairs >>> 2) & 0x33333333) + (yPairs & 0x33333333) + ((yPairs >>> 2) & 0x33333333)) | 0;
  return (nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f);
}

export function cosineAtDistance(bits: number): number {
  return Math.cos((Math.PI * bits) / SKETCH_BITS);
}
