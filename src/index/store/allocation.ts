const LARGE_BYTES = 8 * 2 ** 20;
const UNTRACKED_BYTES = 33 * 2 ** 20;

/**
 * How many bytes to allocate for a block that will be freed again. Once glibc has seen a block of up to 32 MB freed, it
 * lets every thread keep twice that much free memory. Room that is never written to costs nothing.
 */
export function allocationFor(bytes: number): number {
  return bytes < LARGE_BYTES ? bytes : Math.max(bytes, UNTRACKED_BYTES);
}
