import type { Passage } from '../protocol/passage';
import type { Place } from '../protocol/search';
import { followsOn } from './store/facts';
import type { RootIndex } from './store/rootIndex';
import type { StoredFile } from './store/storedFile';

/** Points at one passage of the index. Valid until the index changes. */
export class PassageRef {
  readonly file: StoredFile;

  constructor(
    readonly index: RootIndex,
    readonly slot: number,
  ) {
    this.file = index.owners[slot]!;
  }

  get root(): string {
    return this.index.root;
  }

  get path(): string {
    return this.file.path;
  }

  /** Its position among its file's passages. */
  get id(): number {
    return this.slot - this.file.firstSlot;
  }

  get facts(): number {
    return this.index.facts.data[this.slot];
  }

  /** The slot of the first passage in its run under one title. */
  get sectionStart(): number {
    let slot = this.slot;
    while (followsOn(this.index.facts.data[slot])) slot--;
    return slot;
  }

  /** Equal for passages with the same text. */
  get fingerprint(): number {
    const halves = this.index.fingerprints.data;
    return halves[2 * this.slot] + (halves[2 * this.slot + 1] >> 11) * 2 ** 32;
  }

  /** Decodes the passage, anew each time. */
  read(): Passage {
    return this.file.passage(this.id);
  }

  /** The word pieces that the model reads. */
  ids(): Uint16Array {
    return this.file.ids(this.id);
  }

  /** The stored vector, at unit length. */
  vector(): Float32Array {
    const size = this.index.model.config.embeddingSize;
    const start = this.file.vectorsStart + this.id * size;
    const scale = this.index.scales.data[this.slot];
    return Float32Array.from(this.file.bytes.subarray(start, start + size), (value) => value * scale);
  }

  place({ cell, startLine, endLine }: Passage = this.read()): Place {
    return { root: this.root, path: this.path, ...(cell === undefined ? {} : { cell }), startLine, endLine };
  }
}

/** The order that breaks ties, the same however the index came to be. */
export function byPlace(a: PassageRef, b: PassageRef): number {
  return compareText(a.root, b.root) || compareText(a.path, b.path) || a.slot - b.slot;
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function passagesOf(index: RootIndex, file: StoredFile): PassageRef[] {
  return Array.from({ length: file.summary.passageCount }, (_, at) => new PassageRef(index, file.firstSlot + at));
}
