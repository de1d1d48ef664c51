const LINE_BREAK = 10;

/**
 * The number of each line of a text, by what the line says. Every thread makes one of the vocabulary as it starts. A
 * `Map` of its 39,000 strings takes 18 ms, and this 10.
 */
export class PieceTable {
  readonly size: number;
  /** Of each line, and of one past the last. */
  private readonly starts: Uint32Array;
  /** Open addressing. Each slot has one more than a line's number, or 0. */
  private readonly slots: Uint32Array;

  constructor(readonly lines: string) {
    const starts = new Uint32Array(lines.length + 2);
    const hashes = new Int32Array(lines.length + 1);
    this.size = scan(lines, starts, hashes);
    this.starts = starts.slice(0, this.size + 1);
    this.slots = slotsOf(hashes.subarray(0, this.size));
  }

  /** Of two equal lines, the later. */
  idOf(piece: string): number | undefined {
    const { lines, starts, slots } = this;
    let hash = 0;
    for (let at = 0; at < piece.length; at++) hash = mix(hash, piece.charCodeAt(at));
    for (let slot = hash >>> 8; ; slot++) {
      const id = slots[slot & (slots.length - 1)] - 1;
      if (id < 0) return undefined;
      if (starts[id + 1] - starts[id] === piece.length + 1 && lines.startsWith(piece, starts[id])) return id;
    }
  }

  /** The number of the last line that begins so, or -1. */
  lastStartingWith(prefix: string): number {
    const start = this.lines.lastIndexOf(`\n${prefix}`) + 1;
    return this.lines.startsWith(prefix, start) ? this.starts.indexOf(start) : -1;
  }
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}

/** Returns the number of lines. */
function scan(lines: string, starts: Uint32Array, hashes: Int32Array): number {
  let count = 0;
  for (let at = 0; at <= lines.length; at++) {
    const code = at < lines.length ? lines.charCodeAt(at) : LINE_BREAK;
    if (code === LINE_BREAK) starts[++count] = at + 1;
    else hashes[count] = mix(hashes[count], code);
  }
  return count;
}

function slotsOf(hashes: Int32Array): Uint32Array {
  const slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * hashes.length)));
  const mask = slots.length - 1;
  for (let id = hashes.length - 1; id >= 0; id--) {
    let slot = hashes[id] >>> 8;
    while (slots[slot & mask]) slot++;
    slots[slot & mask] = id + 1;
  }
  return slots;
}
