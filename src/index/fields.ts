/**
 * The parts of a passage in which terms are counted. A count stops at the most that its `bits` hold, where BM25 has
 * nearly levelled off. An `own` field is written in the passage itself.
 */
export const FIELDS = {
  body: { bits: 4, own: true },
  title: { bits: 2, own: true },
  /** `Passage.keywords`: example code, and the words of a declaration's body. */
  keywords: { bits: 2, own: true },
  fileName: { bits: 1, own: false },
  /** The folders, and the headings or symbols that enclose the title. */
  context: { bits: 1, own: false },
};

export type FieldName = keyof typeof FIELDS;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
