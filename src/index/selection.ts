import type { PassageIndex } from './passageIndex';
import { passageAt, type PassageRef } from './passageRef';
import { OWN_FIELDS, SLOT_SHIFT } from './store/posting';
import type { Part } from './store/part';
import { onceEach, type Traits } from './traits';

/** For each slot of a part, a number that is 0 where the passage is not selected. */
type Mask = Uint8Array | Uint16Array;

export interface PassageTests {
  file(root: string, path: string): boolean;
  traits(traits: Traits): boolean;
  language(language: string): boolean;
}

/** A set of an index's passages. It never changes, and is valid until the index does. */
export class Selection {
  private constructor(
    /** For the index's own use. */
    readonly masks: ReadonlyMap<Part, Mask>,
  ) {}

  static all(index: PassageIndex): Selection {
    return new Selection(new Map(index.parts.map((part) => [part, part.rows.lengths])));
  }

  /** The passages that pass all three tests. */
  static where(index: PassageIndex, tests: PassageTests): Selection {
    const traitsPass = onceEach(tests.traits);
    return new Selection(new Map(index.parts.map((part) => [part, maskOf(part, tests, traitsPass)])));
  }

  get isEmpty(): boolean {
    return [...this.masks.values()].every((mask) => !mask.some(Boolean));
  }

  /** Its passages whose traits pass a test. */
  where(test: (traits: Traits) => boolean): Selection {
    const passes = onceEach(test);
    const narrowed = Array.from(this.masks, ([part, mask]) => {
      const passing = new Uint8Array(part.slotCount);
      for (let slot = 0; slot < passing.length; slot++)
        if (mask[slot] && passes(part.rows.traits[slot])) passing[slot] = 1;
      return [part, passing] as const;
    });
    return new Selection(new Map(narrowed));
  }

  /** Only these, which must be among its own. */
  only(passages: PassageRef[]): Selection {
    const masks = new Map(Array.from(this.masks.keys(), (part) => [part, new Uint8Array(part.slotCount)]));
    for (const { store, slot } of passages) masks.get(store)![slot] = 1;
    return new Selection(masks);
  }

  /** Without these passages, and those that have one of the terms in a field of their own. */
  without(passages: PassageRef[], terms: string[] = []): Selection {
    const masks = new Map(Array.from(this.masks, ([part, mask]) => [part, mask.slice(0, part.slotCount)]));
    for (const { store, slot } of passages) masks.get(store)![slot] = 0;
    for (const [part, mask] of masks)
      for (const term of terms) for (const slot of slotsWith(part, term)) mask[slot] = 0;
    return new Selection(masks);
  }

  /** Its passages that have every one of the terms in a field of their own. */
  *withTerms(terms: string[]): Generator<PassageRef> {
    const distinct = new Set(terms);
    for (const [part, mask] of this.masks) {
      if ([...distinct].some((term) => part.terms.of(term).length === 0)) continue;
      const counts = new Uint16Array(part.slotCount);
      for (const term of distinct) for (const slot of slotsWith(part, term)) counts[slot]++;
      for (let slot = 0; slot < counts.length; slot++)
        if (mask[slot] && counts[slot] === distinct.size) yield passageAt(part, slot);
    }
  }

  /** Its passages with the same text as this one, which may be among them. */
  copiesOf({ fingerprint }: PassageRef): PassageRef[] {
    const alike: PassageRef[] = [];
    for (const [part, mask] of this.masks)
      part.visitSlotsLike(fingerprint, (slot) => mask[slot] && alike.push(passageAt(part, slot)));
    return alike.filter((passage) => passage.fingerprint === fingerprint);
  }
}

function maskOf(part: Part, tests: Omit<PassageTests, 'traits'>, traitsPass: (packed: number) => boolean): Mask {
  const { traits, languageIndexes } = part.rows;
  const mask = new Uint8Array(part.slotCount);
  for (const { path, firstSlot, summary } of part.files) {
    const languagePasses = summary.languages.map(tests.language);
    if (!languagePasses.includes(true) || !tests.file(part.home.root, path)) continue;
    for (let slot = firstSlot; slot < firstSlot + summary.passageCount; slot++)
      mask[slot] = Number(languagePasses[languageIndexes[slot]] && traitsPass(traits[slot]));
  }
  return mask;
}

function slotsWith(part: Part, term: string): Uint32Array {
  const own = part.terms.of(term).filter((posting) => posting & OWN_FIELDS);
  return own.map((posting) => posting >>> SLOT_SHIFT);
}
