import { pieceProductsOf } from '../model/kernel/pieceProducts';
import type { FaqEntry, Passage } from '../protocol/passage';
import type { Place } from '../protocol/search';
import type { Part } from './store/part';
import { IDS_START, idsOf, scaleOf } from './store/pieceRecords';
import type { StoredFile } from './store/storedFile';
import { traitsOf, type Traits } from './traits';

/** One version of a file: the same object until the file is indexed again. */
export interface IndexedFile {
  readonly path: string;
  /** Decodes them, anew each time. */
  faqEntries(): FaqEntry[];
}

/** Points at one passage of the index. Valid until its file is replaced or removed. */
export class PassageRef {
  constructor(
    private readonly stored: StoredFile,
    /** Among its file's passages. */
    readonly position: number,
  ) {}

  /** For the index's own use, as `slot` is. */
  get store(): Part {
    return this.stored.part;
  }

  get slot(): number {
    return this.stored.firstSlot + this.position;
  }

  get root(): string {
    return this.store.home.root;
  }

  get path(): string {
    return this.stored.path;
  }

  get file(): IndexedFile {
    return this.stored;
  }

  get traits(): Traits {
    return traitsOf(this.store.rows.traits[this.slot]);
  }

  /** Equal for passages with the same text. */
  get fingerprint(): number {
    const halves = this.store.rows.fingerprints;
    return halves[2 * this.slot] + (halves[2 * this.slot + 1] >> 11) * 2 ** 32;
  }

  is(other: PassageRef): boolean {
    return this.stored === other.stored && this.position === other.position;
  }

  /** The passage so many places later in its file, or earlier. */
  plus(step: number): PassageRef | undefined {
    const position = this.position + step;
    return position >= 0 && position < this.stored.summary.passageCount
      ? new PassageRef(this.stored, position)
      : undefined;
  }

  /** The first slot of its file, and the one after the last. For the index's own use. */
  get fileSlots(): [start: number, end: number] {
    const { firstSlot, summary } = this.stored;
    return [firstSlot, firstSlot + summary.passageCount];
  }

  /** Decodes the passage, anew each time. */
  read(): Passage {
    return this.stored.passage(this.position);
  }

  /** The word pieces that the model reads. */
  ids(): Uint16Array {
    return idsOf(this.store.record('pieces', this.slot));
  }

  /** Of its vector with a vector of unit length, which must never change. */
  cosine(vector: Float32Array): number {
    const record = this.store.record('pieces', this.slot);
    return pieceProductsOf(this.store.home.model).of(record, IDS_START, vector) * scaleOf(record);
  }

  place({ cell, startLine, endLine }: Passage = this.read()): Place {
    return { root: this.root, path: this.path, ...(cell === undefined ? {} : { cell }), startLine, endLine };
  }
}

/** The order that breaks ties, the same however the index came to be. */
export function byPlace(a: PassageRef, b: PassageRef): number {
  return compareText(a.root, b.root) || compareText(a.path, b.path) || a.position - b.position;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function passageAt(part: Part, slot: number): PassageRef {
  const file = part.ownerOf(slot);
  return new PassageRef(file, slot - file.firstSlot);
}
