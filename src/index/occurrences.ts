import { FIELD_NAMES, type FieldName } from './fields';
import type { PassageRef } from './passageRef';
import { countIn, countsAt, Field, hasSlotBetween } from './store/posting';

export type FieldCounts = Readonly<Record<FieldName, number>>;

/** How often each field of each passage has a term or key; undefined for a passage that lacks it. */
export function occurrencesOf(key: string, passages: PassageRef[]): (FieldCounts | undefined)[] {
  return passages.map(({ store, slot }) => {
    const counts = countsAt(store.terms.of(key), slot);
    return counts ? (unpacked[counts] ??= unpack(counts)) : undefined;
  });
}

/** Whether any passage of this one's file has a term or key. */
export function isInFileOf({ store, fileSlots }: PassageRef, key: string): boolean {
  return hasSlotBetween(store.terms.of(key), ...fileSlots);
}

const unpacked: FieldCounts[] = [];

function unpack(counts: number): FieldCounts {
  return Object.fromEntries(FIELD_NAMES.map((name) => [name, countIn(counts, Field[name])])) as FieldCounts;
}
