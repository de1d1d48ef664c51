// Numbers in seven bits a byte, low bits first, and postings made of them.
import { Column } from './column';
import { COUNTS_MASK, Field, SLOT_SHIFT, withOneMore } from './posting';

const once = (...fields: number[]): number => fields.reduce(withOneMore, 0);

/** Nine postings in ten have one of these counts, and then take a byte or two. */
const COMMON_COUNTS = Uint16Array.of(
  0,
  once(Field.body),
  once(Field.title),
  once(Field.keywords),
  once(Field.fileName),
  once(Field.context),
  once(Field.body, Field.title),
);
const CODE_BITS = 3;
const OTHER_COUNTS = COMMON_COUNTS.length;
const CODES = new Uint8Array(COUNTS_MASK + 1).fill(OTHER_COUNTS);
COMMON_COUNTS.forEach((counts, code) => (CODES[counts] = code));
const MOST_BYTES_A_POSTING = 6;

export class VarintWriter extends Column<Uint8Array> {
  constructor() {
    super(Uint8Array);
  }

  number(value: number): void {
    const at = this.extend(5);
    this.length = put(this.data, at, value);
  }

  copy(bytes: Uint8Array, start: number, end: number): void {
    const shift = this.extend(end - start) - start;
    const { data } = this;
    for (let at = start; at < end; at++) data[at + shift] = bytes[at];
  }

  /** Each is the step from the slot before, with the code of its counts. */
  postings(pool: Uint32Array, start: number, end: number): void {
    let to = this.extend(MOST_BYTES_A_POSTING * (end - start));
    const { data } = this;
    for (let at = start, last = 0; at < end; at++) {
      const slot = pool[at] >>> SLOT_SHIFT;
      const counts = pool[at] & COUNTS_MASK;
      to = put(data, to, ((slot - last) << CODE_BITS) | CODES[counts]);
      if (CODES[counts] === OTHER_COUNTS) to = put(data, to, counts);
      last = slot;
    }
    this.length = to;
  }
}

function put(bytes: Uint8Array, at: number, value: number): number {
  for (; value > 127; value >>>= 7) bytes[at++] = value | 128;
  bytes[at] = value;
  return at + 1;
}

export class VarintReader {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 127) << shift;
      if (!(byte & 128)) return value;
    }
  }
}

let decoded = new Uint32Array(1024);

/** Valid until the next call. */
export function postingsIn(bytes: Uint8Array, start: number, end: number): Uint32Array {
  if (decoded.length < end - start) decoded = new Uint32Array(2 * (end - start));
  const into = decoded;
  const [slotShift, common] = [SLOT_SHIFT, COMMON_COUNTS];
  let count = 0;
  for (let at = start, slot = 0; at < end;) {
    let byte = bytes[at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = bytes[at++]) & 127) << shift;
    slot += value >>> CODE_BITS;
    let counts = value & OTHER_COUNTS;
    if (counts < OTHER_COUNTS) counts = common[counts];
    else if ((counts = bytes[at++]) > 127) counts = (counts & 127) | (bytes[at++] << 7);
    into[count++] = (slot << slotShift) | counts;
  }
  return into.subarray(0, count);
}
