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
  for (let at = 0, from = 0; at < vector.length || at < SKETCH_BITS; at++) {
    rotated[at % SKETCH_BITS] += ((Math.imul((at + 1) * (at + 7), 0x9e3779b1) >> 31) | 1) * vector[from];
    if (++from === vector.length) from = 0;
  }
  // Two of the transform's steps at a time, so the number of bits must be a power of four.
  for (let span = 1; span < SKETCH_BITS; span *= 4) {
    for (let block = 0; block < SKETCH_BITS; block += 4 * span) {
      for (let at = block; at < block + span; at++) {
        const a = rotated[at] + rotated[at + span];
        const b = rotated[at] - rotated[at + span];
        const c = rotated[at + 2 * span] + rotated[at + 3 * span];
        const d = rotated[at + 2 * span] - rotated[at + 3 * span];
        rotated[at] = a + c;
        rotated[at + span] = b + d;
        rotated[at + 2 * span] = a - c;
        rotated[at + 3 * span] = b - d;
      }
    }
  }
  for (let word = 0; word < SKETCH_WORDS; word++) {
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) bits |= Number(rotated[word * 32 + bit] > 0) << bit;
    into[offset + word] = bits;
  }
}

export function cosineAtDistance(bits: number): number {
  return Math.cos((Math.PI * bits) / SKETCH_BITS);
}
