import type { Model } from '../../model/model';
import { Column } from './column';
import { FingerprintChains } from './fingerprintChains';
import { MOST_SLOTS, SLOT_SHIFT } from './posting';
import { Postings } from './postings';
import type { PreparedFile } from '../build/prepare';
import { SKETCH_WORDS } from '../scan/sketch';
import { StoredFile } from './storedFile';
import { TraitTable } from './traitTable';

/** For BM25, a passage of more terms is this long. */
export const LONGEST = 1023;

/** Removed passages keep their slots until they are this share of the rest, so compaction is cheap per edit. */
const MOST_REMOVED_SHARE = 0.2;
const FEWEST_WORTH_COMPACTING = 64;

/** The columns that have a row for each slot, and how many numbers a row is. */
const ROW_WIDTHS = [
  ['traits', 1],
  ['lengths', 1],
  ['languageIndexes', 1],
  ['scales', 1],
  ['sketches', SKETCH_WORDS],
  ['fingerprints', 2],
] as const;

/**
 * The passages of one workspace folder. A passage is a slot, a row across the columns; new ones go at the end. Slots
 * depend on the order of edits, so no result may depend on them.
 */
export class RootIndex {
  readonly files = new Map<string, StoredFile>();
  /** Each slot's file; undefined once it is removed. */
  owners: (StoredFile | undefined)[] = [];
  readonly traits = new Column(Int32Array);
  traitTable = new TraitTable(this.traits);
  /** One more than the passage's length, so that 0 can mark it as removed. */
  readonly lengths = new Column(Uint16Array);
  /** Into its file's languages. */
  readonly languageIndexes = new Column(Uint8Array);
  readonly scales = new Column(Float32Array);
  readonly sketches = new Column(Int32Array);
  readonly fingerprints = new Column(Int32Array);
  chains = new FingerprintChains(this.fingerprints);
  /** For each word piece, the passages that have it. */
  readonly pieceCounts = new Column(Uint32Array);
  terms = new Postings();
  spellings = new Postings();

  passageCount = 0;
  faqEntryCount = 0;
  documented = 0;
  undocumented = 0;
  /** The sum of the passages' lengths. */
  totalLength = 0;
  /** For each language, the files that have passages in it. */
  readonly languages = new Map<string, number>();

  constructor(
    readonly root: string,
    readonly model: Model,
  ) {
    this.pieceCounts.reset(model.pieces.vocabulary.length);
  }

  get slotCount(): number {
    return this.lengths.length;
  }

  /** With the files, these are the whole index. */
  columns(): Column[] {
    const rows = ROW_WIDTHS.map(([name]) => this[name]);
    return [...rows, this.pieceCounts, ...this.terms.columns(), ...this.spellings.columns()];
  }

  put(path: string, prepared: PreparedFile): void {
    const { passageCount, faqEntryCount, documented, undocumented, languages } = prepared;
    const summary = { passageCount, faqEntryCount, documented, undocumented, languages };
    this.remove(path);
    if (this.slotCount + passageCount > MOST_SLOTS)
      throw new RangeError(`${this.root} has too many passages to index.`);
    // Copied, because the C library cannot give an ended worker's memory back while one block of it is in use.
    const bytes = prepared.stored.slice();
    const file = new StoredFile(path, summary, bytes, this.slotCount);
    this.traits.append(prepared.traits);
    this.lengths.append(prepared.lengths.map((length) => 1 + Math.min(length, LONGEST)));
    this.languageIndexes.append(prepared.languageIndexes);
    this.scales.append(prepared.scales);
    this.sketches.append(prepared.sketches);
    this.fingerprints.append(prepared.fingerprints);
    this.terms.add(prepared.terms, file.firstSlot);
    this.spellings.add(prepared.spellings, file.firstSlot);
    this.countPieces(file, 1);
    this.adopt(file);
  }

  /** Takes in a file whose rows and postings are already there. Files must come by rising slot. */
  adopt(file: StoredFile): void {
    this.files.set(file.path, file);
    while (this.owners.length < file.firstSlot) this.owners.push(undefined);
    for (let at = 0; at < file.summary.passageCount; at++) this.owners.push(file);
    this.tally(file, 1);
  }

  remove(path: string): boolean {
    const file = this.files.get(path);
    if (!file) return false;
    this.files.delete(path);
    this.countPieces(file, -1);
    this.tally(file, -1);
    const end = file.firstSlot + file.summary.passageCount;
    this.lengths.data.fill(0, file.firstSlot, end);
    this.owners.fill(undefined, file.firstSlot, end);
    const removed = this.slotCount - this.passageCount;
    if (removed > Math.max(FEWEST_WORTH_COMPACTING, this.passageCount * MOST_REMOVED_SHARE)) this.compact();
    return true;
  }

  /** How many of these postings are of passages that still exist. */
  countLive(postings: Uint32Array): number {
    if (this.passageCount === this.slotCount) return postings.length;
    const lengths = this.lengths.data;
    let count = 0;
    for (let at = 0; at < postings.length; at++) if (lengths[postings[at] >>> SLOT_SHIFT]) count++;
    return count;
  }

  /** The cosine of a passage's vector with a vector of unit length. */
  cosine(slot: number, vector: Float32Array): number {
    const file = this.owners[slot]!;
    const { bytes } = file;
    const start = file.vectorsStart + (slot - file.firstSlot) * vector.length;
    // Four sums, so that each addition need not wait for the last.
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let at = 0;
    for (; at + 3 < vector.length; at += 4) {
      a += bytes[start + at] * vector[at];
      b += bytes[start + at + 1] * vector[at + 1];
      c += bytes[start + at + 2] * vector[at + 2];
      d += bytes[start + at + 3] * vector[at + 3];
    }
    for (; at < vector.length; at++) a += bytes[start + at] * vector[at];
    return (a + b + c + d) * this.scales.data[slot];
  }

  private tally({ firstSlot, summary }: StoredFile, sign: 1 | -1): void {
    this.passageCount += sign * summary.passageCount;
    this.faqEntryCount += sign * summary.faqEntryCount;
    this.documented += sign * summary.documented;
    this.undocumented += sign * summary.undocumented;
    for (let at = 0; at < summary.passageCount; at++)
      this.totalLength += sign * (this.lengths.data[firstSlot + at] - 1);
    for (const language of summary.languages) {
      const files = (this.languages.get(language) ?? 0) + sign;
      if (files) this.languages.set(language, files);
      else this.languages.delete(language);
    }
  }

  private countPieces(file: StoredFile, sign: 1 | -1): void {
    const { ids, bounds } = file.allIds();
    const counts = this.pieceCounts.data;
    for (let passage = 1; passage < bounds.length; passage++) {
      const [start, end] = [bounds[passage - 1], bounds[passage]];
      for (let at = start; at < end; at++) {
        if (!pieceSeen[ids[at]]) counts[ids[at]] += sign;
        pieceSeen[ids[at]] = 1;
      }
      for (let at = start; at < end; at++) pieceSeen[ids[at]] = 0;
    }
  }

  /** Drops every trace of removed passages. It takes time in proportion to the whole root. */
  compact(): void {
    if (this.passageCount === this.slotCount) return;
    const files = [...this.files.values()];
    this.takeRows(this, files);
    this.owners = [];
    for (const file of files) {
      file.ownBytes();
      file.firstSlot = this.owners.length;
      for (let at = 0; at < file.summary.passageCount; at++) this.owners.push(file);
    }
  }

  /** This index without a trace of removed passages or of the files left out: itself if it has none, or else a copy. */
  without(isLeftOut: (path: string) => boolean): RootIndex {
    const files = [...this.files.values()];
    const kept = files.filter(({ path }) => !isLeftOut(path));
    if (kept.length === files.length && this.passageCount === this.slotCount) return this;
    const copy = new RootIndex(this.root, this.model);
    copy.takeRows(this, kept);
    for (const { path, summary, bytes } of kept) copy.adopt(new StoredFile(path, summary, bytes, copy.passageCount));
    copy.pieceCounts.data.set(this.pieceCounts.data.subarray(0, this.pieceCounts.length));
    for (const file of files) if (!copy.files.has(file.path)) copy.countPieces(file, -1);
    return copy;
  }

  /** Replaces the rows and postings with those that `files` have in `source`, moved up to leave no gaps. */
  private takeRows(source: RootIndex, files: StoredFile[]): void {
    const newSlots = new Int32Array(source.slotCount).fill(-1);
    let slotCount = 0;
    for (const { firstSlot, summary } of files)
      for (let at = 0; at < summary.passageCount; at++) newSlots[firstSlot + at] = slotCount++;
    for (const [name, width] of ROW_WIDTHS) {
      const old = source[name].data;
      this[name].reset(slotCount * width);
      for (const { firstSlot, summary } of files) {
        const rows = old.subarray(firstSlot * width, (firstSlot + summary.passageCount) * width);
        if (rows.length) this[name].data.set(rows, newSlots[firstSlot] * width);
      }
    }
    this.traitTable = new TraitTable(this.traits);
    this.chains = new FingerprintChains(this.fingerprints);
    this.terms = source.terms.renumbered(newSlots);
    this.spellings = source.spellings.renumbered(newSlots);
  }
}

const pieceSeen = new Uint8Array(2 ** 16);
