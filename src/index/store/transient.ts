export type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array;

export interface ArrayType<T extends NumberArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  new (length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** The C library maps a block of over 32 MB by itself, and so can give it back. */
const SLAB_BYTES = 40 * 2 ** 20;
const SMALLEST_IN_SLAB = 128 * 1024;

let slab: WeakRef<ArrayBuffer> | undefined;
let used = 0;

/**
 * Zeros, for an array that will not live long. Large ones share a slab, which goes with the last of them. Allocated one
 * by one, they leave holes that stay resident: about 35 MB after a cold index of Go.
 */
export function transient<T extends NumberArray>(type: ArrayType<T>, length: number): T {
  const bytes = length * type.BYTES_PER_ELEMENT;
  if (bytes < SMALLEST_IN_SLAB || bytes > SLAB_BYTES) return new type(length);
  let buffer = slab?.deref();
  if (!buffer || used + bytes > SLAB_BYTES) [slab, used] = [new WeakRef((buffer = new ArrayBuffer(SLAB_BYTES))), 0];
  const array = new type(buffer, used, length);
  used += bytes + (-bytes & 7);
  return array;
}
