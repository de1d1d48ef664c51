import type { Model } from '../../model/model';
import { FingerprintChains } from './fingerprintChains';
import { countPieces } from './pieceRecords';
import { SLOT_SHIFT } from './posting';
import { ROW_WIDTHS, rowsFrom, type FileContents, type RecordName, type Records, type Rows } from './rows';
import type { StoredFile } from './storedFile';

/** For each key, its postings by rising slot. Those of removed passages are among them. */
export interface PostingLists {
  /** Valid until the part changes. */
  of(key: string): Uint32Array;
  /** The keys that start with the prefix, as UTF-8. The arguments are valid only during the call. */
  forEach(prefix: string, visit: (key: Uint8Array, postings: Uint32Array) => void): void;
}

/** Whose passages a part holds, and whose word pieces they are cut into. */
export interface Home {
  root: string;
  model: Model;
}

export const LIST_NAMES = ['terms', 'spellings'] as const;
export type ListName = (typeof LIST_NAMES)[number];

/**
 * Some of a root's files, with all that it takes to search them. A passage is a slot, a row across the columns. A
 * removed file keeps its slots. Parts and slots depend on the order of edits, so no result may depend on them.
 */
export abstract class Part {
  /** Its columns may be longer than `slotCount`. */
  abstract readonly rows: Rows;
  abstract readonly terms: PostingLists;
  /** Posted once a file, at its first passage. */
  abstract readonly spellings: PostingLists;
  /** The packed traits of its slots, each once. */
  abstract readonly distinctTraits: Iterable<number>;
  slotCount = 0;
  passageCount = 0;
  fileCount = 0;
  /** In the order of their slots; undefined where a file was removed. */
  private readonly owners: (StoredFile | undefined)[] = [];
  private readonly firstSlots: number[] = [];
  private chunkCount = 0;
  private chains: FingerprintChains | undefined;
  /** Their word pieces are read when a query first needs the counts, so that removing a file cannot fail. */
  private readonly uncounted: number[] = [];
  private readonly removedPieces = new Map<number, number>();

  constructor(readonly home: Home) {}

  abstract boundsOf(name: RecordName): Uint32Array;
  /** Valid until the next read. */
  protected abstract bytesOf(name: RecordName, start: number, end: number): Uint8Array;
  /** How many slots have the word piece, removed ones too. */
  protected abstract slotsWithPiece(id: number): number;

  get files(): StoredFile[] {
    return this.owners.filter((file) => file !== undefined);
  }

  /** Nothing was removed from it. */
  get isWhole(): boolean {
    return this.fileCount === this.owners.length;
  }

  ownerOf(slot: number): StoredFile {
    let low = 0;
    for (let high = this.firstSlots.length; high - low > 1;) {
      const middle = (low + high) >>> 1;
      if (this.firstSlots[middle] <= slot) low = middle;
      else high = middle;
    }
    return this.owners[low]!;
  }

  /** Valid until the next read. */
  record(name: RecordName, number: number): Uint8Array {
    const bounds = this.boundsOf(name);
    return this.bytesOf(name, bounds[number], bounds[number + 1]);
  }

  contentsOf({ firstSlot, firstChunk, chunkCount, summary }: StoredFile): FileContents {
    const end = firstSlot + summary.passageCount;
    return {
      rows: rowsFrom((name) => this.rows[name].subarray(firstSlot * ROW_WIDTHS[name], end * ROW_WIDTHS[name])),
      pieces: this.records('pieces', firstSlot, end),
      chunks: this.records('chunks', firstChunk, firstChunk + chunkCount),
    };
  }

  /** How many of these postings are of passages that still exist. */
  countLive(postings: Uint32Array): number {
    if (this.passageCount === this.slotCount) return postings.length;
    const { lengths } = this.rows;
    let count = 0;
    for (let at = 0; at < postings.length; at++) if (lengths[postings[at] >>> SLOT_SHIFT]) count++;
    return count;
  }

  passagesWithPiece(id: number): number {
    const { uncounted, removedPieces, firstSlots } = this;
    for (let file; (file = uncounted.pop()) !== undefined;) {
      const removed = this.records('pieces', firstSlots[file], firstSlots[file + 1] ?? this.slotCount);
      countPieces(removed, (piece) => removedPieces.set(piece, (removedPieces.get(piece) ?? 0) + 1));
    }
    return this.slotsWithPiece(id) - (removedPieces.get(id) ?? 0);
  }

  /** Every slot with this fingerprint, removed ones too, and seldom one with another. */
  visitSlotsLike(fingerprint: number, visit: (slot: number) => void): void {
    (this.chains ??= new FingerprintChains()).visit(this.rows.fingerprints, this.slotCount, fingerprint, visit);
  }

  remove({ number, firstSlot, summary }: StoredFile): void {
    this.owners[number] = undefined;
    this.rows.lengths.fill(0, firstSlot, firstSlot + summary.passageCount);
    this.uncounted.push(number);
    this.passageCount -= summary.passageCount;
    this.fileCount--;
  }

  /** Gives a file the next slots, whose rows must be its own. */
  protected place(file: StoredFile): void {
    file.part = this;
    file.number = this.owners.push(file) - 1;
    file.firstSlot = this.slotCount;
    file.firstChunk = this.chunkCount;
    this.firstSlots.push(this.slotCount);
    this.slotCount += file.summary.passageCount;
    this.passageCount += file.summary.passageCount;
    this.chunkCount += file.chunkCount;
    this.fileCount++;
  }

  protected records(name: RecordName, first: number, end: number): Records {
    const bounds = this.boundsOf(name).subarray(first, end + 1);
    const bytes = new Uint8Array(this.bytesOf(name, bounds[0], bounds[end - first]));
    return { bytes, bounds: bounds.map((bound) => bound - bounds[0]) };
  }
}
