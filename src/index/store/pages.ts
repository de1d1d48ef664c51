import { crc32 } from 'node:zlib';

/** Bytes in memory, or in an open file. */
export interface ByteSource {
  readonly size: number;
  /** If they are in memory. */
  readonly bytes?: Uint8Array;
  /** Fills `into`, or throws. */
  read(into: Uint8Array, position: number): void;
}

const PAGE_BYTES = 2048;
/** 8 MB, which holds all that the queries of an application read. */
const FRAME_COUNT = 4096;

/** The pages that were read last, of all segments. The oldest gives way. */
const recent = {
  bytes: new Uint8Array(FRAME_COUNT * PAGE_BYTES),
  tables: new Array<Uint16Array | undefined>(FRAME_COUNT),
  pages: new Uint32Array(FRAME_COUNT),
  next: 0,
};

/** The running checksum before each page and after the last, so that one call checks any run of pages. */
export function pageChecksums(bytes: Uint8Array): Uint32Array {
  const sums = new Uint32Array(Math.ceil(bytes.length / PAGE_BYTES) + 1);
  for (let page = 1; page < sums.length; page++)
    sums[page] = crc32(bytes.subarray((page - 1) * PAGE_BYTES, page * PAGE_BYTES), sums[page - 1]);
  return sums;
}

/** The end of a source, read when it is needed. No byte is handed out before its page has passed its checksum. */
export class Pages {
  /** By page, its frame plus one. */
  private readonly frames: Uint16Array;

  constructor(
    public source: ByteSource,
    private readonly offset: number,
    private readonly checksums: Uint32Array,
  ) {
    this.frames = new Uint16Array(checksums.length);
  }

  /** Valid until the next read of any pages. Throws if they are damaged. */
  read(start: number, end: number): Uint8Array {
    if (start === end) return new Uint8Array(0);
    const first = Math.floor(start / PAGE_BYTES);
    const count = Math.ceil(end / PAGE_BYTES) - first;
    const within = start - first * PAGE_BYTES;
    if (count === 1) {
      const from = this.frameOf(first) + within;
      return recent.bytes.subarray(from, from + end - start);
    }
    if (count > 2)
      return this.fill(Buffer.allocUnsafeSlow(count * PAGE_BYTES), first).subarray(within, within + end - start);
    joined.set(this.read(start, (first + 1) * PAGE_BYTES));
    joined.set(this.read((first + 1) * PAGE_BYTES, end), PAGE_BYTES - within);
    return joined.subarray(0, end - start);
  }

  /** Where in `recent.bytes` the page starts. */
  private frameOf(page: number): number {
    if (!this.frames[page]) {
      const frame = recent.next;
      const evicted = recent.tables[frame];
      if (evicted) evicted[recent.pages[frame]] = 0;
      recent.tables[frame] = undefined;
      this.fill(recent.bytes.subarray(frame * PAGE_BYTES, (frame + 1) * PAGE_BYTES), page);
      recent.tables[frame] = this.frames;
      recent.pages[frame] = page;
      recent.next = (frame + 1) % FRAME_COUNT;
      this.frames[page] = frame + 1;
    }
    return (this.frames[page] - 1) * PAGE_BYTES;
  }

  private fill(room: Uint8Array, first: number): Uint8Array {
    const position = this.offset + first * PAGE_BYTES;
    const bytes = position + room.length > this.source.size ? room.subarray(0, this.source.size - position) : room;
    this.source.read(bytes, position);
    if (crc32(bytes, this.checksums[first]) !== this.checksums[first + room.length / PAGE_BYTES])
      throw new Error('a checksum differs');
    return bytes;
  }
}

const joined = new Uint8Array(2 * PAGE_BYTES);

export function sourceOf(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    bytes,
    read(into, position) {
      if (position + into.length > bytes.length) throw new Error('it is cut short');
      into.set(bytes.subarray(position, position + into.length));
    },
  };
}
