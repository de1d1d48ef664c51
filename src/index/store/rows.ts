import { SKETCH_WORDS } from '../scan/sketch';

/** For BM25, a passage of more terms is this long. */
export const LONGEST = 1023;

/** What a query scans of every passage. It is all that stays in memory. */
export interface Rows {
  /** Each is from `packTraits`. */
  traits: Int32Array;
  /** One more than the terms of its text and title, so that 0 can mark it as removed. */
  lengths: Uint16Array;
  /** Into its file's languages. */
  languageIndexes: Uint8Array;
  sketches: Int32Array;
  /** Equal for passages with the same text. */
  fingerprints: Int32Array;
}

/** How many numbers a passage has in each. */
export const ROW_WIDTHS: Record<keyof Rows, number> = {
  traits: 1,
  lengths: 1,
  languageIndexes: 1,
  sketches: SKETCH_WORDS,
  fingerprints: 2,
};

export const ROW_NAMES = Object.keys(ROW_WIDTHS) as (keyof Rows)[];

export function rowsFrom(columnOf: (name: keyof Rows) => Rows[keyof Rows]): Rows {
  return Object.fromEntries(ROW_NAMES.map((name) => [name, columnOf(name)])) as unknown as Rows;
}

/** What is read only for some passages: `pieces` has a record a passage, and `chunks` one for each run of them. */
export const RECORD_NAMES = ['pieces', 'chunks'] as const;
export type RecordName = (typeof RECORD_NAMES)[number];

/** Record `n` runs from `bounds[n]` to `bounds[n + 1]`. */
export interface Records {
  bytes: Uint8Array;
  bounds: Uint32Array;
}

/** All that is stored of a file's passages, apart from their postings. */
export type FileContents = { rows: Rows } & Record<RecordName, Records>;
