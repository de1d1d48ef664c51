// The entry point of the kernel's second module, which makes and scans passage vectors for any model.
// ../passageVectors.ts declares these exports for TypeScript.
export { normalize, reserve, weightedSum } from './vectors';

/** Writes as a short, for each of `count` sketches of 256 bits, the number of bits in which it differs from `query`. */
export function bitDistances(sketches: i32, count: i32, query: i32, into: i32): void {
  const a = load<u64>(query);
  const b = load<u64>(query, 8);
  const c = load<u64>(query, 16);
  const d = load<u64>(query, 24);
  for (const end = into + 2 * count; into < end; into += 2, sketches += 32) {
    const low = popcnt(load<u64>(sketches) ^ a) + popcnt(load<u64>(sketches, 8) ^ b);
    const high = popcnt(load<u64>(sketches, 16) ^ c) + popcnt(load<u64>(sketches, 24) ^ d);
    store<u16>(into, low + high);
  }
}
