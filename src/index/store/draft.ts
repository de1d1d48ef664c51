import { Column } from './column';
import { LIST_NAMES, Part, type Home, type ListName } from './part';
import { countPieces } from './pieceRecords';
import { MOST_SLOTS } from './posting';
import { Postings, type FilePostings } from './postings';
import { RECORD_NAMES, ROW_NAMES, rowsFrom, type FileContents, type RecordName, type Rows } from './rows';
import type { StoredFile } from './storedFile';

/** The part that takes new files. It lies in memory, and adding a file costs time in proportion to that file. */
export class Draft extends Part {
  private readonly columns: Record<keyof Rows, Column> = {
    traits: new Column(Int32Array),
    lengths: new Column(Uint16Array),
    languageIndexes: new Column(Uint8Array),
    sketches: new Column(Int32Array),
    fingerprints: new Column(Int32Array),
  };
  private readonly stored = { pieces: newRecords(), chunks: newRecords() };
  rows = this.currentRows();
  readonly terms = new Postings();
  readonly spellings = new Postings();
  readonly distinctTraits = new Set<number>();
  /** For each word piece, the slots that have it. */
  readonly pieceCounts = new Uint32Array(2 ** 16);

  /** Moves the files to a new draft. They stay where they were if one of them cannot be read. */
  static of(home: Home, files: StoredFile[]): Draft {
    const draft = new Draft(home);
    const byPart = new Map<Part, StoredFile[]>();
    for (const file of files.toSorted((a, b) => a.number - b.number))
      (byPart.get(file.part) ?? byPart.set(file.part, []).get(file.part)!).push(file);

    for (const [part, own] of byPart) {
      const newSlots = new Int32Array(part.slotCount).fill(-1);
      for (const file of own) {
        const firstSlot = draft.columns.lengths.length;
        for (let at = 0; at < file.summary.passageCount; at++) newSlots[file.firstSlot + at] = firstSlot + at;
        draft.append(part.contentsOf(file));
      }
      for (const name of LIST_NAMES) draft[name].addRenumbered(part[name], newSlots);
    }
    for (const file of [...byPart.values()].flat()) {
      file.part.remove(file);
      draft.place(file);
    }
    return draft;
  }

  add(file: StoredFile, prepared: FileContents & Record<ListName, FilePostings>): void {
    if (this.slotCount + file.summary.passageCount > MOST_SLOTS)
      throw new RangeError(`${this.home.root} has too many passages to index.`);
    this.append(prepared);
    for (const name of LIST_NAMES) this[name].add(prepared[name], this.slotCount);
    this.place(file);
  }

  boundsOf(name: RecordName): Uint32Array {
    return this.stored[name].bounds.values();
  }

  bytesOf(name: RecordName, start = 0, end = this.stored[name].bytes.length): Uint8Array {
    return this.stored[name].bytes.data.subarray(start, end);
  }

  override record(name: RecordName, number: number): Uint8Array {
    const bounds = this.stored[name].bounds.data;
    return this.bytesOf(name, bounds[number], bounds[number + 1]);
  }

  protected slotsWithPiece(id: number): number {
    return this.pieceCounts[id];
  }

  private append(contents: FileContents): void {
    for (const name of ROW_NAMES) this.columns[name].append(contents.rows[name]);
    this.rows = this.currentRows();
    for (const name of RECORD_NAMES) {
      const { bytes, bounds } = this.stored[name];
      for (const bound of contents[name].bounds.subarray(1)) bounds.push(bytes.length + bound);
      bytes.append(contents[name].bytes);
    }
    for (const packed of contents.rows.traits) this.distinctTraits.add(packed);
    countPieces(contents.pieces, (id) => this.pieceCounts[id]++);
  }

  private currentRows(): Rows {
    return rowsFrom((name) => this.columns[name].data as Rows[keyof Rows]);
  }
}

function newRecords(): { bytes: Column<Uint8Array>; bounds: Column<Uint32Array> } {
  const bounds = new Column(Uint32Array);
  bounds.push(0);
  return { bytes: new Column(Uint8Array), bounds };
}
