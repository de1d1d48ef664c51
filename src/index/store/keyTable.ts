import { Column } from './column';

const FEWEST_BUCKETS = 16;

/** Numbers UTF-8 keys from 0. Unlike a Map it lies in typed arrays, and makes no string of a key. */
export class KeyTable {
  private readonly text = new Column(Uint8Array);
  /** Key `id` runs from `bounds[id]` to `bounds[id + 1]`. */
  private readonly bounds = new Column(Uint32Array);
  /** Open addressing, at most half full. A bucket holds an id plus one. */
  private readonly buckets = new Column(Uint32Array);

  constructor() {
    this.bounds.push(0);
    this.buckets.reset(FEWEST_BUCKETS);
  }

  get size(): number {
    return this.bounds.length - 1;
  }

  /** Valid until a key is added. */
  contents(): { text: Uint8Array; bounds: Uint32Array } {
    return { text: this.text.data, bounds: this.bounds.data };
  }

  /** -1 for an unknown key. */
  find(key: string): number {
    const { bytes } = encodedKey(key);
    return this.buckets.data[this.bucketOf(bytes, 0, bytes.length)] - 1;
  }

  /** The id of a key, which is added if it is new. */
  intern(bytes: Uint8Array, start: number, end: number): number {
    const bucket = this.bucketOf(bytes, start, end);
    if (this.buckets.data[bucket]) return this.buckets.data[bucket] - 1;
    const shift = this.text.extend(end - start) - start;
    for (let at = start; at < end; at++) this.text.data[at + shift] = bytes[at];
    this.bounds.push(this.text.length);
    this.buckets.data[bucket] = this.size;
    if (this.size * 2 > this.buckets.length) this.rehash();
    return this.size - 1;
  }

  bytesOf(id: number): Uint8Array {
    return this.text.data.subarray(this.bounds.data[id], this.bounds.data[id + 1]);
  }

  /** By their keys' bytes. */
  sortedIds(): Uint32Array {
    const ids = new Uint32Array(this.size);
    for (let id = 0; id < ids.length; id++) ids[id] = id;
    sortKeys(this.text.data, this.bounds.data, ids, 0, ids.length, 0);
    return ids;
  }

  startingWith(prefix: string): number[] {
    const { bytes } = encodedKey(prefix);
    const bounds = this.bounds.data;
    const found: number[] = [];
    for (let id = 0, size = this.size; id < size; id++) {
      if (bounds[id + 1] - bounds[id] >= bytes.length && this.holds(bounds[id], bytes, 0, bytes.length)) found.push(id);
    }
    return found;
  }

  /** The bucket that has this key, or the empty one where it belongs. */
  private bucketOf(bytes: Uint8Array, start: number, end: number): number {
    const buckets = this.buckets.data;
    const bounds = this.bounds.data;
    const mask = this.buckets.length - 1;
    for (let bucket = hashOf(bytes, start, end) & mask; ; bucket = (bucket + 1) & mask) {
      const id = buckets[bucket] - 1;
      if (id < 0) return bucket;
      if (bounds[id + 1] - bounds[id] === end - start && this.holds(bounds[id], bytes, start, end)) return bucket;
    }
  }

  private holds(offset: number, bytes: Uint8Array, start: number, end: number): boolean {
    const text = this.text.data;
    for (let at = start; at < end; at++) if (text[offset++] !== bytes[at]) return false;
    return true;
  }

  private rehash(): void {
    this.buckets.reset(this.buckets.length * 2);
    const bounds = this.bounds.data;
    for (let id = 0; id < this.size; id++) {
      this.buckets.data[this.bucketOf(this.text.data, bounds[id], bounds[id + 1])] = id + 1;
    }
  }
}

export function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}

const MOST_KEYS_KEPT = 256;
const encodedKeys = new Map<string, { bytes: Uint8Array; hash: number }>();

/** Remembered, since a query looks each of its keys up in every part. */
export function encodedKey(key: string): { bytes: Uint8Array; hash: number } {
  let encoded = encodedKeys.get(key);
  if (!encoded) {
    if (encodedKeys.size === MOST_KEYS_KEPT) encodedKeys.clear();
    const bytes = Buffer.from(key);
    encodedKeys.set(key, (encoded = { bytes, hash: hashOf(bytes, 0, bytes.length) }));
  }
  return encoded;
}

/** Quicksort by one byte at a time, so that it never compares a shared start again. The keys agree before `depth`. */
function sortKeys(
  text: Uint8Array,
  bounds: Uint32Array,
  ids: Uint32Array,
  start: number,
  end: number,
  depth: number,
): void {
  for (; end - start > 1; depth++) {
    const middle = ids[(start + end) >>> 1];
    const pivot = bounds[middle] + depth < bounds[middle + 1] ? text[bounds[middle] + depth] : -1;
    let [less, more] = [start, end];
    for (let at = start; at < more;) {
      const id = ids[at];
      const byte = bounds[id] + depth < bounds[id + 1] ? text[bounds[id] + depth] : -1;
      if (byte < pivot) {
        ids[at++] = ids[less];
        ids[less++] = id;
      } else if (byte > pivot) {
        ids[at] = ids[--more];
        ids[more] = id;
      } else at++;
    }
    sortKeys(text, bounds, ids, start, less, depth);
    sortKeys(text, bounds, ids, more, end, depth);
    start = less;
    end = more;
  }
}
