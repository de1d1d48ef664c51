import type { FaqEntry, ParsedFile, Passage } from '../../protocol/passage';

/** What is known of a file without decoding it. */
export interface FileSummary {
  passageCount: number;
  faqEntryCount: number;
  /** Its declarations with a comment, and those without. Tests, generated and vendored code count for neither. */
  documented: number;
  undocumented: number;
  /** Those of its passages. */
  languages: string[];
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * A file's passages in one block of bytes, decoded only on demand. In order: a table of 32-bit offsets, the int8
 * vectors, each passage's 16-bit word piece ids, each passage as JSON, and the FAQ entries as JSON.
 */
export class StoredFile {
  constructor(
    readonly path: string,
    readonly summary: FileSummary,
    /** Its place in its buffer, and its length, are multiples of four. */
    public bytes: Int8Array,
    /** Its passages have consecutive slots in their root's index, from this one. */
    public firstSlot: number,
  ) {}

  /** Where in `bytes` the first vector starts. */
  get vectorsStart(): number {
    return tableSize(this.summary.passageCount);
  }

  ids(passage: number): Uint16Array {
    const [start, end] = this.part(passage);
    return new Uint16Array(this.bytes.buffer, this.bytes.byteOffset + start, (end - start) / 2);
  }

  /** The ids of all its passages, and the offset in them at which each starts, with one more for the end. */
  allIds(): { ids: Uint16Array; bounds: Uint32Array } {
    const { buffer, byteOffset } = this.bytes;
    const offsets = new Uint32Array(buffer, byteOffset, this.summary.passageCount + 1);
    const bounds = offsets.map((offset) => (offset - offsets[0]) / 2);
    return { ids: new Uint16Array(buffer, byteOffset + offsets[0], bounds[bounds.length - 1]), bounds };
  }

  passage(passage: number): Passage {
    const [kind, language, title, trail, text, startLine, endLine, anchors, rest] = this.json<PassageRow>(passage);
    return { kind, language, title, trail, text, startLine, endLine, anchors, ...rest };
  }

  faqEntries(): FaqEntry[] {
    return this.json(this.summary.passageCount);
  }

  /** Copies its bytes out of the buffer that a snapshot's files share, so that those of removed files can be freed. */
  ownBytes(): void {
    if (this.bytes.length < this.bytes.buffer.byteLength) this.bytes = this.bytes.slice();
  }

  private json<T>(record: number): T {
    const [start, end] = this.part(this.summary.passageCount + record);
    return JSON.parse(decoder.decode(this.bytes.subarray(start, end)));
  }

  private part(index: number): Uint32Array {
    return new Uint32Array(this.bytes.buffer, this.bytes.byteOffset + 4 * index, 2);
  }
}

export function packFile({ passages, faqEntries }: ParsedFile, vectors: Int8Array, ids: number[][]): Int8Array {
  const records = [...passages.map(rowOf), faqEntries].map((record) => JSON.stringify(record));
  const vectorsStart = tableSize(passages.length);
  const offsets = [vectorsStart + vectors.length + (vectors.length % 2)];
  for (const { length } of ids) offsets.push(offsets[offsets.length - 1] + 2 * length);
  for (const record of records) offsets.push(offsets[offsets.length - 1] + Buffer.byteLength(record));

  const bytes = new Int8Array(4 * Math.ceil(offsets[offsets.length - 1] / 4));
  new Uint32Array(bytes.buffer, 0, offsets.length).set(offsets);
  bytes.set(vectors, vectorsStart);
  const halves = new Uint16Array(bytes.buffer, 0, bytes.length >>> 1);
  ids.forEach((list, passage) => halves.set(list, offsets[passage] / 2));
  encoder.encodeInto(records.join(''), new Uint8Array(bytes.buffer, offsets[passages.length]));
  return bytes;
}

function tableSize(passageCount: number): number {
  return 4 * (2 * passageCount + 2);
}

type PassageRow = ReturnType<typeof rowOf>;

// A row spares each passage its field names, which would take as much room as half its text.
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the row's type is taken from here
function rowOf({ kind, language, title, trail, text, startLine, endLine, anchors, ...rest }: Passage) {
  // Of a declaration's body, no more is kept than its terms. Other examples stay, so that a phrase finds them.
  if (kind === 'symbol' || rest.declares) delete rest.keywords;
  return [kind, language, title, trail, text, startLine, endLine, anchors, rest] as const;
}
