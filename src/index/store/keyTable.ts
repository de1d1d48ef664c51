import { Column } from './column';

const FEWEST_BUCKETS = 16;

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let encoded = new Uint8Array(256);

/** Numbers UTF-8 keys from 0. Unlike a Map it lies in typed arrays, so it is saved and loaded as it is. */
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

  columns(): Column[] {
    return [this.text, this.bounds, this.buckets];
  }

  /** -1 for an unknown key. */
  find(key: string): number {
    if (encoded.length < key.length * 3) encoded = new Uint8Array(key.length * 3);
    const { written } = encoder.encodeInto(key, encoded);
    return this.buckets.data[this.bucketOf(encoded, 0, written)] - 1;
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

  /** Ids follow the order in which words were first read, and so echo the text. This order does not. */
  idsByHash(): Uint32Array {
    const ids = new Uint32Array(this.size);
    const buckets = this.buckets.data;
    for (let at = 0, to = 0; to < ids.length; at++) if (buckets[at]) ids[to++] = buckets[at] - 1;
    return ids;
  }

  /** Gives an empty table these keys of another, in this order. */
  fillFrom({ text, bounds }: KeyTable, ids: number[]): void {
    // Keys that come by hash would pile up in a table that is still growing.
    this.buckets.reset(2 ** Math.ceil(Math.log2(Math.max(FEWEST_BUCKETS, 2 * ids.length))));
    for (const id of ids) this.intern(text.data, bounds.data[id], bounds.data[id + 1]);
  }

  keyOf(id: number): string {
    return decoder.decode(this.text.data.subarray(this.bounds.data[id], this.bounds.data[id + 1]));
  }

  startingWith(prefix: string): number[] {
    const bytes = encoder.encode(prefix);
    const bounds = this.bounds.data;
    const found: number[] = [];
    for (let id = 0, size = this.size; id < size; id++) {
      if (bounds[id + 1] - bounds[id] >= bytes.length && this.holds(bounds[id], bytes, 0, bytes.length)) found.push(id);
    }
    return found;
  }

  /** The bucket that has this key, or the empty one where it belongs. */
  private bucketOf(bytes: Uint8Array, start: number, end: number): number {
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    const buckets = this.buckets.data;
    const bounds = this.bounds.data;
    const mask = this.buckets.length - 1;
    for (let bucket = (hash ^ (hash >>> 15)) & mask; ; bucket = (bucket + 1) & mask) {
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
