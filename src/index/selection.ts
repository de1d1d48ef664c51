import type { PassageIndex } from './passageIndex';
import { passageAt, type PassageRef } from './passageRef';
import { OWN_FIELDS, SLOT_SHIFT } from './store/posting';
import type { RootIndex } from './store/rootIndex';
import type { Traits } from './traits';

/** For each slot of a root, a number that is 0 where the passage is not selected. */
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
    readonly masks: ReadonlyMap<RootIndex, Mask>,
  ) {}

  static all(index: PassageIndex): Selection {
    return new Selection(new Map(index.rootIndexes().map((root) => [root, root.lengths.data])));
  }

  /** The passages that pass all three tests. */
  static where(index: PassageIndex, tests: PassageTests): Selection {
    return new Selection(new Map(index.rootIndexes().map((root) => [root, maskOf(root, tests)])));
  }

  get isEmpty(): boolean {
    return [...this.masks.values()].every((mask) => !mask.some(Boolean));
  }

  /** Its passages whose traits pass a test. */
  where(test: (traits: Traits) => boolean): Selection {
    const narrowed = Array.from(this.masks, ([root, mask]) => {
      const passing = maskOf(root, { file: () => true, traits: test, language: () => true });
      return [root, passing.map((passes, slot) => (mask[slot] ? passes : 0))] as const;
    });
    return new Selection(new Map(narrowed));
  }

  /** Only these, which must be among its own. */
  only(passages: PassageRef[]): Selection {
    const masks = new Map(Array.from(this.masks.keys(), (root) => [root, new Uint8Array(root.slotCount)]));
    for (const { store, slot } of passages) masks.get(store)![slot] = 1;
    return new Selection(masks);
  }

  /** Without these passages, and those that have one of the terms in a field of their own. */
  without(passages: PassageRef[], terms: string[] = []): Selection {
    const masks = new Map(Array.from(this.masks, ([root, mask]) => [root, mask.slice(0, root.slotCount)]));
    for (const { store, slot } of passages) masks.get(store)![slot] = 0;
    for (const [root, mask] of masks)
      for (const term of terms) for (const slot of slotsWith(root, term)) mask[slot] = 0;
    return new Selection(masks);
  }

  /** Its passages that have every one of the terms in a field of their own. */
  *withTerms(terms: string[]): Generator<PassageRef> {
    const distinct = new Set(terms);
    for (const [root, mask] of this.masks) {
      const counts = new Uint16Array(root.slotCount);
      for (const term of distinct) for (const slot of slotsWith(root, term)) counts[slot]++;
      for (let slot = 0; slot < counts.length; slot++)
        if (mask[slot] && counts[slot] === distinct.size) yield passageAt(root, slot);
    }
  }

  /** Its passages with the same text as this one, which may be among them. */
  copiesOf({ fingerprint }: PassageRef): PassageRef[] {
    const alike: PassageRef[] = [];
    for (const [root, mask] of this.masks)
      for (const slot of root.chains.slotsLike(fingerprint)) if (mask[slot]) alike.push(passageAt(root, slot));
    return alike.filter((passage) => passage.fingerprint === fingerprint);
  }
}

function maskOf(root: RootIndex, tests: PassageTests): Mask {
  const { distinct, ids } = root.traitTable.all();
  const traitsPass = distinct.map(tests.traits);
  const languages = root.languageIndexes.data;
  const mask = new Uint8Array(root.slotCount);
  for (const { path, firstSlot, summary } of root.files.values()) {
    if (!tests.file(root.root, path)) continue;
    const languagePasses = summary.languages.map(tests.language);
    for (let slot = firstSlot; slot < firstSlot + summary.passageCount; slot++)
      mask[slot] = Number(traitsPass[ids[slot]] && languagePasses[languages[slot]]);
  }
  return mask;
}

function slotsWith(root: RootIndex, term: string): Uint32Array {
  const own = root.terms.of(term).filter((posting) => posting & OWN_FIELDS);
  return own.map((posting) => posting >>> SLOT_SHIFT);
}
