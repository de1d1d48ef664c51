// A posting is one 32-bit number: a passage's slot above, and how often each of its fields has the term below.
import { FIELD_NAMES, FIELDS, type FieldName } from '../fields';

export const SLOT_SHIFT = bitsOf(FIELD_NAMES);
export const COUNTS_MASK = (1 << SLOT_SHIFT) - 1;
export const MOST_SLOTS = 2 ** (32 - SLOT_SHIFT);

/** Each field's bits in a posting. */
export const Field = Object.fromEntries(
  FIELD_NAMES.map((name, at) => [name, ((1 << FIELDS[name].bits) - 1) << bitsOf(FIELD_NAMES.slice(0, at))]),
) as Record<FieldName, number>;

export const OWN_FIELDS = FIELD_NAMES.reduce((mask, name) => (FIELDS[name].own ? mask | Field[name] : mask), 0);

export function countIn(posting: number, field: number): number {
  return (posting & field) / (field & -field);
}

export function withOneMore(posting: number, field: number): number {
  return (posting & field) === field ? posting : posting + (field & -field);
}

/** The counts that a list has for a slot, or 0. */
export function countsAt(postings: Uint32Array, slot: number): number {
  const at = firstFrom(postings, slot);
  return at < postings.length && postings[at] >>> SLOT_SHIFT === slot ? postings[at] & COUNTS_MASK : 0;
}

export function hasSlotBetween(postings: Uint32Array, start: number, end: number): boolean {
  const at = firstFrom(postings, start);
  return at < postings.length && postings[at] >>> SLOT_SHIFT < end;
}

/** Where the postings of this slot and of all later ones start. */
function firstFrom(postings: Uint32Array, slot: number): number {
  let low = 0;
  for (let high = postings.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (postings[middle] >>> SLOT_SHIFT < slot) low = middle + 1;
    else high = middle;
  }
  return low;
}

function bitsOf(names: FieldName[]): number {
  return names.reduce((sum, name) => sum + FIELDS[name].bits, 0);
}
