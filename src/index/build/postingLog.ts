import { SLOT_SHIFT, withOneMore } from '../store/posting';
import type { FilePostings } from '../store/postings';
import { IntList } from './intList';
import type { StringIds } from './stringIds';

/** The postings of one file at a time, in the order of their making. They are sorted by key only when they are packed. */
export class PostingLog {
  /** The file's keys, by first use. */
  private readonly used = new IntList();
  /** Pairs of a place in `used` and a posting. */
  private readonly log = new IntList();
  /** By key: where in the log its last posting is, or 0 if the file has none. */
  private readonly latest = new IntList();

  constructor(private readonly keys: StringIds) {}

  clear(): void {
    for (let at = 0; at < this.used.length; at++) this.latest.data[this.used.data[at]] = 0;
    this.used.length = this.log.length = 0;
  }

  /** Counts each of the keys between two offsets once more. Slots must not fall. */
  post(keys: Int32Array, start: number, end: number, slot: number, field: number): void {
    this.latest.reserve(this.keys.count);
    this.log.reserve(this.log.length + 2 * (end - start));
    const latest = this.latest.data;
    const log = this.log.data;
    let length = this.log.length;
    for (let at = start; at < end; at++) {
      const last = latest[keys[at]];
      if (last !== 0 && log[last] >>> SLOT_SHIFT === slot) {
        log[last] = withOneMore(log[last], field);
        continue;
      }
      log[length++] = last === 0 ? this.used.length : log[last - 1];
      if (last === 0) this.used.push(keys[at]);
      latest[keys[at]] = length;
      log[length++] = withOneMore(slot << SLOT_SHIFT, field);
    }
    this.log.length = length;
  }

  pack(): FilePostings {
    const used = this.used.data.subarray(0, this.used.length);
    const log = this.log.data.subarray(0, this.log.length);
    const lists = new Uint32Array(used.length + log.length / 2);
    const next = new Int32Array(used.length);
    countByKey(log, next);
    startLists(lists, next);
    fillLists(lists, next, log);
    return { keys: this.keys.linesOf(used), lists };
  }
}

// A loop each: V8 optimizes within a first long loop, and would then drop that code at every file's second.

function countByKey(log: Int32Array, counts: Int32Array): void {
  for (let at = 0; at < log.length; at += 2) counts[log[at]]++;
}

/** Changes each count in `next` to the offset of its key's first posting. */
function startLists(lists: Uint32Array, next: Int32Array): void {
  for (let key = 0, start = 0; key < next.length; key++) {
    lists[start] = next[key];
    next[key] = start + 1;
    start += lists[start] + 1;
  }
}

function fillLists(lists: Uint32Array, next: Int32Array, log: Int32Array): void {
  for (let at = 0; at < log.length; at += 2) lists[next[log[at]]++] = log[at + 1];
}
