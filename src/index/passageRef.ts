import type { FaqEntry, Passage } from '../protocol/passage';
import type { Place } from '../protocol/search';
import type { RootIndex } from './store/rootIndex';
import type { StoredFile } from './store/storedFile';
import type { Traits } from './traits';

/** One version of a file: the same object until the file is indexed again. */
export interface IndexedFile {
  readonly path: string;
  /** Decodes them, anew each time. */
  faqEntries(): FaqEntry[];
}

/** Points at one passage of the index. Valid until its file is replaced or removed. */
export class PassageRef {
  constructor(
    /** For the index's own use, as `slot` is. */
    readonly store: RootIndex,
    private readonly stored: StoredFile,
    /** Among its file's passages. */
    readonly position: number,
  ) {}

  get slot(): number {
    return this.stored.firstSlot + this.position;
  }

  get root(): string {
    return this.store.root;
  }

  get path(): string {
    return this.stored.path;
  }

  get file(): IndexedFile {
    return this.stored;
  }

  get traits(): Traits {
    return this.store.traitTable.of(this.slot);
  }

  /** Equal for passages with the same text. */
  get fingerprint(): number {
    const halves = this.store.fingerprints.data;
    return halves[2 * this.slot] + (halves[2 * this.slot + 1] >> 11) * 2 ** 32;
  }

  is(other: PassageRef): boolean {
    return this.stored === other.stored && this.position === other.position;
  }

  /** Decodes the passage, anew each time. */
  read(): Passage {
    return this.stored.passage(this.position);
  }

  /** The word pieces that the model reads. */
  ids(): Uint16Array {
    return this.stored.ids(this.position);
  }

  /** The stored vector, at unit length. */
  vector(): Float32Array {
    const size = this.store.model.config.embeddingSize;
    const start = this.stored.vectorsStart + this.position * size;
    const scale = this.store.scales.data[this.slot];
    return Float32Array.from(this.stored.bytes.subarray(start, start + size), (value) => value * scale);
  }

  /** Of its vector with a vector of unit length. */
  cosine(vector: Float32Array): number {
    return this.store.cosine(this.slot, vector);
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

export function passageAt(root: RootIndex, slot: number): PassageRef {
  const file = root.owners[slot]!;
  return new PassageRef(root, file, slot - file.firstSlot);
}
