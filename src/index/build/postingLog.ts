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
    const { data: log, length } = this.log;
    const used = this.used.data.subarray(0, this.used.length);
    const lists = new Uint32Array(used.length + length / 2);
    // First each key's count, and then where its next posting goes.
    const next = new Int32Array(used.length);
    for (let at = 0; at < length; at += 2) next[log[at]]++;
    for (let key = 0, start = 0; key < used.length; key++) {
      lists[start] = next[key];
      next[key] = start + 1;
      start += lists[start] + 1;
    }
    for (let at = 0; at < length; at += 2) lists[next[log[at]]++] = log[at + 1];
    return { keys: this.keys.linesOf(used), lists };
  }
}
