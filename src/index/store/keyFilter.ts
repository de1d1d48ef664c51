// A Bloom filter of a byte a key, whose bits for one key lie in one word. It spares the reads for 19 in 20 of the keys
// that a segment lacks, of which a typo alone asks for hundreds.

const KEYS_A_WORD = 4;

export function filterOf(hashes: Int32Array): Int32Array {
  const words = new Int32Array(Math.ceil(hashes.length / KEYS_A_WORD) || 1);
  for (const hash of hashes) words[(hash >>> 1) % words.length] |= bitsOf(hash);
  return words;
}

export function mayHave(words: Int32Array, hash: number): boolean {
  const bits = bitsOf(hash);
  return (words[(hash >>> 1) % words.length] & bits) === bits;
}

function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17)) | (1 << (mixed >>> 12));
}
