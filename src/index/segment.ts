import { messageOf } from '../common/errors';
import { Dictionary } from './store/dictionary';
import type { Draft } from './store/draft';
import { Pages, sourceOf, type ByteSource } from './store/pages';
import { Part, type Home } from './store/part';
import type { RecordName, Rows } from './store/rows';
import { decodeHead, encodeSegment, PREAMBLE_BYTES, roomForHead, summaryOf, type Head } from './store/segmentFormat';
import { StoredFile } from './store/storedFile';
import { transient } from './store/transient';

export { sourceOf, type ByteSource };

/** A read of a segment failed. The segment then says that it is damaged. */
export class SegmentError extends Error {}

/**
 * A part whose bytes never change, so that they can lie in a file that other processes read too. Only what a query
 * scans stays in memory.
 */
export class Segment extends Part {
  readonly rows: Rows;
  readonly terms: Dictionary;
  readonly spellings: Dictionary;
  readonly distinctTraits: Int32Array;
  isDamaged = false;
  private readonly pages: Pages;

  private constructor(
    home: Home,
    private readonly head: Head,
    files: StoredFile[],
    source: ByteSource,
    headSize: number,
  ) {
    super(home);
    this.rows = head.rows;
    this.distinctTraits = head.distinctTraits;
    this.pages = new Pages(source, PREAMBLE_BYTES + headSize, head.checksums);
    this.terms = new Dictionary(head.terms, (start, end) => this.read(start, end));
    this.spellings = new Dictionary(head.spellings, (start, end) => this.read(start, end));
    for (const file of files) this.place(file);
    // The files have them.
    head.paths = [];
  }

  /** Takes over the files of a draft from which nothing was removed. */
  static of(draft: Draft): Segment {
    const source = sourceOf(encodeSegment(draft));
    const { preamble, bytes } = startOf(source);
    source.read(bytes, PREAMBLE_BYTES);
    return new Segment(draft.home, decodeHead(preamble, bytes), draft.files, source, bytes.length);
  }

  /**
   * Rejects if its head is damaged, or it is of another format or model. `readHead` may read on another thread.
   * The root need not be the one that it was made for.
   */
  static async open(
    home: Home,
    source: ByteSource,
    readHead: (into: Uint8Array, position: number) => unknown = source.read,
  ): Promise<Segment> {
    const { preamble, bytes } = startOf(source);
    await readHead(bytes, PREAMBLE_BYTES);
    const head = decodeHead(preamble, bytes);
    if (head.model !== home.model.id) throw new Error('it is of another model');
    const files = head.paths.map((path, at) => new StoredFile(path, summaryOf(head, at)));
    return new Segment(home, head, files, source, bytes.length);
  }

  /** All of it, unchecked: a copy has the same checksums. */
  bytes(): Uint8Array {
    if (this.pages.source.bytes) return this.pages.source.bytes;
    const bytes = transient(Uint8Array, this.pages.source.size);
    try {
      this.pages.source.read(bytes, 0);
    } catch (error) {
      throw this.damaged(error);
    }
    return bytes;
  }

  /** From now on it is read from this copy of its bytes. */
  keepIn(copy: ByteSource | Uint8Array): void {
    this.pages.source = copy instanceof Uint8Array ? sourceOf(copy) : copy;
  }

  /** For one that no file has. New bytes lie in a slab with short-lived arrays, all of which they would keep alive. */
  keepInMemory(): void {
    const { bytes } = this.pages.source;
    if (bytes && bytes.length < bytes.buffer.byteLength) this.keepIn(bytes.slice());
  }

  boundsOf(name: RecordName): Uint32Array {
    return this.head.bounds[name];
  }

  protected bytesOf(_: RecordName, start: number, end: number): Uint8Array {
    return this.read(start, end);
  }

  protected slotsWithPiece(id: number): number {
    const { pieceIds, pieceCounts } = this.head;
    for (let low = 0, high = pieceIds.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (pieceIds[middle] === id) return pieceCounts[middle];
      if (pieceIds[middle] < id) low = middle + 1;
      else high = middle;
    }
    return 0;
  }

  private read(start: number, end: number): Uint8Array {
    try {
      return this.pages.read(start, end);
    } catch (error) {
      throw this.damaged(error);
    }
  }

  private damaged(cause: unknown): SegmentError {
    this.isDamaged = true;
    return new SegmentError(`A part of the index of ${this.home.root} cannot be read: ${messageOf(cause)}.`);
  }
}

function startOf(source: ByteSource): { preamble: Uint32Array; bytes: Uint8Array } {
  const preamble = new Uint32Array(PREAMBLE_BYTES / 4);
  source.read(new Uint8Array(preamble.buffer), 0);
  return { preamble, bytes: roomForHead(preamble, source.size) };
}
