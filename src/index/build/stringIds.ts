import { IntList } from './intList';

/**
 * Numbers strings from 0, in the order in which they are first seen. Unlike a `Map` it looks up a stretch of a text
 * without making a string of it, and keeps alive neither strings nor the files that they were cut from.
 */
export class StringIds {
  /** Pairs of a hash and an id plus one. At most half are taken. */
  private slots = new Int32Array(2 * 4096);
  private units = new Uint16Array(16 * 1024);
  /** Where each string starts in `units`, and then where the last ends. */
  private readonly starts = new IntList();
  /** So that no text can be written whose words all collide. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  constructor() {
    this.starts.push(0);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  idOf(text: string, start: number, end: number): number {
    const { slots } = this;
    const starts = this.starts.data;
    const from = starts[this.starts.length - 1];
    const length = end - start;
    if (from + length > this.units.length) this.growUnits(from + length);
    const { units } = this;
    // It is written where it will stay if it is new, so its characters are read only once.
    let hash = this.seed;
    for (let at = 0; at < length; at++) {
      const unit = text.charCodeAt(start + at);
      units[from + at] = unit;
      hash = Math.imul(hash ^ unit, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const id = slots[slot + 1] - 1;
      if (slots[slot] !== hash || starts[id + 1] - starts[id] !== length) continue;
      let same = 0;
      for (const known = starts[id]; same < length && units[known + same] === units[from + same];) same++;
      if (same === length) return id;
    }
    const id = this.count;
    slots[slot] = hash;
    slots[slot + 1] = id + 1;
    this.starts.push(from + length);
    if (4 * id >= slots.length) this.growSlots();
    return id;
  }

  /** The strings with these ids in UTF-8, each followed by a line feed. */
  linesOf(ids: Int32Array): Uint8Array {
    const lines = new Uint16Array(this.lengthOfLines(ids));
    this.writeLines(ids, lines);
    return encoder.encode(Buffer.from(lines.buffer).toString('utf16le'));
  }

  private lengthOfLines(ids: Int32Array): number {
    const starts = this.starts.data;
    let length = ids.length;
    for (let at = 0; at < ids.length; at++) length += starts[ids[at] + 1] - starts[ids[at]];
    return length;
  }

  private writeLines(ids: Int32Array, lines: Uint16Array): void {
    const { units } = this;
    const starts = this.starts.data;
    for (let at = 0, to = 0; at < ids.length; at++) {
      for (let from = starts[ids[at]], end = starts[ids[at] + 1]; from < end;) lines[to++] = units[from++];
      lines[to++] = LINE_FEED;
    }
  }

  private growUnits(size: number): void {
    const grown = new Uint16Array(2 * size);
    grown.set(this.units);
    this.units = grown;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

const LINE_FEED = 10;
const encoder = new TextEncoder();
