import { Column } from './column';
import { KeyTable } from './keyTable';
import type { PostingLists } from './part';
import { COUNTS_MASK, SLOT_SHIFT } from './posting';

/** One file's postings, with slots that count from its first passage. */
export interface FilePostings {
  /** UTF-8, each followed by a line feed. */
  keys: Uint8Array;
  /** For each key in turn, the number of its postings and then those. */
  lists: Uint32Array;
}

const LINE_FEED = 10;
const NONE = new Uint32Array(0);

/**
 * For each key, a list of postings by rising slot. The lists share one pool, each with room up to a power of two. A
 * full list moves to the pool's end, so adding a file costs time in proportion to that file.
 */
export class Postings implements PostingLists {
  readonly keys = new KeyTable();
  private readonly starts = new Column(Uint32Array);
  private readonly counts = new Column(Uint32Array);
  private readonly pool = new Column(Uint32Array);

  /** Key `id` has `counts[id]` postings from `starts[id]`. Valid until the next change. */
  contents(): Record<'pool' | 'starts' | 'counts', Uint32Array> {
    return { pool: this.pool.data, starts: this.starts.data, counts: this.counts.data };
  }

  of(key: string): Uint32Array {
    const id = this.keys.find(key);
    return id < 0 ? NONE : this.listOf(id);
  }

  forEach(prefix: string, visit: (key: Uint8Array, postings: Uint32Array) => void): void {
    for (const id of this.keys.startingWith(prefix)) visit(this.keys.bytesOf(id), this.listOf(id));
  }

  private listOf(id: number): Uint32Array {
    const start = this.starts.data[id];
    return this.pool.data.subarray(start, start + this.counts.data[id]);
  }

  add({ keys, lists }: FilePostings, firstSlot: number): void {
    const shift = firstSlot * (1 << SLOT_SHIFT);
    for (let keyStart = 0, keyEnd = 0, from = 0; from < lists.length; keyStart = ++keyEnd) {
      while (keys[keyEnd] !== LINE_FEED) keyEnd++;
      const count = lists[from++];
      let to = this.extendList(this.keys.intern(keys, keyStart, keyEnd), count);
      const pool = this.pool.data;
      for (const end = from + count; from < end;) pool[to++] = lists[from++] + shift;
    }
  }

  /** Adds another part's postings, with each slot changed to its entry in `newSlots`, or left out where that is -1. */
  addRenumbered(lists: PostingLists, newSlots: Int32Array): void {
    lists.forEach('', (key, postings) => {
      let count = 0;
      for (let at = 0; at < postings.length; at++) if (newSlots[postings[at] >>> SLOT_SHIFT] >= 0) count++;
      if (count === 0) return;
      let to = this.extendList(this.keys.intern(key, 0, key.length), count);
      const pool = this.pool.data;
      for (let at = 0; at < postings.length; at++) {
        const slot = newSlots[postings[at] >>> SLOT_SHIFT];
        if (slot >= 0) pool[to++] = (slot << SLOT_SHIFT) | (postings[at] & COUNTS_MASK);
      }
    });
  }

  /** Returns where in the pool the new postings go. */
  private extendList(id: number, added: number): number {
    if (id === this.counts.length) {
      this.starts.push(0);
      this.counts.push(0);
    }
    const count = this.counts.data[id];
    if (count + added > roomFor(count)) {
      const room = roomFor(count + added);
      if (this.pool.length + room > this.pool.data.length) this.repack();
      const start = this.pool.extend(room);
      if (count) this.pool.data.copyWithin(start, this.starts.data[id], this.starts.data[id] + count);
      this.starts.data[id] = start;
    }
    this.counts.data[id] += added;
    return this.starts.data[id] + count;
  }

  /** Moves the lists to a new pool, which closes the gaps that moved lists left. */
  private repack(): void {
    const [old, starts, counts] = [this.pool.data, this.starts.data, this.counts.data];
    let needed = 0;
    for (let id = 0; id < this.counts.length; id++) needed += roomFor(counts[id]);
    this.pool.reset(needed);
    const pool = this.pool.data;
    for (let id = 0, to = 0; id < this.counts.length; to += roomFor(counts[id++])) {
      for (let at = 0, from = starts[id]; at < counts[id]; at++) pool[to + at] = old[from + at];
      starts[id] = to;
    }
  }
}

function roomFor(count: number): number {
  return count < 2 ? count : 1 << (32 - Math.clz32(count - 1));
}
