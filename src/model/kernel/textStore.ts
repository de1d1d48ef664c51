import type { Kernel } from './kernel';

/** Room for about 220 passages of the usual length: the candidates of a query, and of those typed just before it. */
const BYTES = 10 * 2 ** 20;

interface StoredText {
  hash: number;
  ids: Int32Array;
  address: number;
}

/** A ring of the texts that were encoded last. While a query is typed, most of its candidates stay the same. */
export class TextStore {
  private readonly start: number;
  private readonly end: number;
  private next: number;
  private readonly byHash = new Map<number, StoredText>();
  private readonly oldestFirst: StoredText[] = [];

  /** No text is overwritten before `atLeast` bytes more have been taken. */
  constructor(
    private readonly kernel: Kernel,
    atLeast: number,
    budget = BYTES,
  ) {
    const bytes = Math.max(2 * atLeast, budget);
    this.next = this.start = kernel.reserve(bytes);
    this.end = this.start + bytes;
  }

  /** The address of a text's record, if it is still here. */
  find(ids: ArrayLike<number>, length: number): number | undefined {
    const entry = this.byHash.get(hashOf(ids, length));
    if (entry?.ids.length !== length) return undefined;
    for (let at = 0; at < length; at++) if (entry.ids[at] !== ids[at]) return undefined;
    return entry.address;
  }

  /** Room for a text's record, which the caller must fill. */
  add(ids: ArrayLike<number>, length: number): number {
    const bytes = this.kernel.textBytes(length);
    if (this.next + bytes > this.end) {
      this.dropUpTo(this.end);
      this.next = this.start;
    }
    this.dropUpTo(this.next + bytes);
    const entry = { hash: hashOf(ids, length), ids: new Int32Array(length), address: this.next };
    for (let at = 0; at < length; at++) entry.ids[at] = ids[at];
    this.byHash.set(entry.hash, entry);
    this.oldestFirst.push(entry);
    this.next += bytes;
    return entry.address;
  }

  clear(): void {
    this.byHash.clear();
    this.oldestFirst.length = 0;
    this.next = this.start;
  }

  private dropUpTo(end: number): void {
    for (let [oldest] = this.oldestFirst; oldest?.address >= this.next && oldest.address < end;) {
      if (this.byHash.get(oldest.hash) === oldest) this.byHash.delete(oldest.hash);
      this.oldestFirst.shift();
      oldest = this.oldestFirst[0];
    }
  }
}

function hashOf(ids: ArrayLike<number>, length: number): number {
  let hash = length;
  for (let at = 0; at < length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ ids[at], 0x9e3779b1);
  return hash >> 2;
}
