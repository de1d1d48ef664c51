// A posting is one 32-bit number: a passage's slot above, and how often each of its fields has the term below.

export const SLOT_SHIFT = 10;
export const COUNTS_MASK = (1 << SLOT_SHIFT) - 1;
export const MOST_SLOTS = 2 ** (32 - SLOT_SHIFT);

/** Each field's bits. A count stops at the most that they hold, where BM25 has nearly levelled off. */
export const Field = {
  body: 0b00_0000_1111,
  title: 0b00_0011_0000,
  example: 0b00_1100_0000,
  fileName: 0b01_0000_0000,
  /** The folders, and the headings or symbols that enclose the title. */
  context: 0b10_0000_0000,
} as const;

/** The fields that are written in the passage itself. */
export const OWN_FIELDS = Field.body | Field.title | Field.example;

export function countIn(posting: number, field: number): number {
  return (posting & field) / (field & -field);
}

export function withOneMore(posting: number, field: number): number {
  return (posting & field) === field ? posting : posting + (field & -field);
}
