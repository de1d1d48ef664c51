import { crc32 } from 'node:zlib';
import type { Model } from '../../model/model';
import type { PassageIndex } from '../passageIndex';
import { RootIndex } from './rootIndex';
import { StoredFile, type FileSummary } from './storedFile';

// A snapshot is a root's index as it lies in memory, so loading it is reading it. In order: the preamble, a JSON
// header, the columns, and each file's bytes. Numbers are in the machine's byte order.

/** An open file. `readv` fills the parts in turn, from where it last stopped. */
export interface ByteSource {
  size: number;
  readv(parts: Uint8Array[]): Promise<{ bytesRead: number }>;
}

export interface Snapshot {
  index: RootIndex;
}

const MAGIC = 0x534f4c47;
/** Raise it with any change to the layout, or to what `prepareFile` or the tokenizer makes of a file. */
const FORMAT = 13;
/** The magic number, the format, the header's size, its checksum, and the checksum of all that follows it. */
const PREAMBLE_WORDS = 5;

interface Header {
  model: string;
  root: string;
  columnLengths: number[];
  files: { path: string; summary: FileSummary; size: number; firstSlot: number }[];
}

/**
 * The parts to write, in order. They hold no trace of a removed file or of one that is left out. The index does not
 * change, and its later changes leave the parts as they are.
 */
export function encodeSnapshot(
  index: PassageIndex,
  root: string,
  isLeftOut: (path: string) => boolean = () => false,
): Uint8Array[] {
  const rootIndex = index.rootIndex(root)?.without(isLeftOut) ?? new RootIndex(root, index.model);
  const files = [...rootIndex.files.values()];
  const header: Header = {
    model: index.model.id,
    root,
    columnLengths: rootIndex.columns().map((column) => column.length),
    files: files.map(({ path, summary, bytes, firstSlot }) => ({ path, summary, size: bytes.length, firstSlot })),
  };
  const headerBytes = Buffer.from(JSON.stringify(header));
  const body = [
    Buffer.concat(rootIndex.columns().map((column) => column.bytes())),
    ...files.map(({ bytes }) => new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)),
  ].filter((part) => part.length);
  const preamble = Uint32Array.of(MAGIC, FORMAT, headerBytes.length, crc32(headerBytes), checksumOf(body));
  return [new Uint8Array(preamble.buffer), headerBytes, ...body];
}

/** Undefined if the snapshot is damaged, unreadable, or of another format, model or root. */
export function readSnapshot(model: Model, root: string, from: Uint8Array | ByteSource): Promise<Snapshot | undefined> {
  const source = from instanceof Uint8Array ? sourceOf(from) : from;
  return readInto(new RootIndex(root, model), source).catch(() => undefined);
}

async function readInto(index: RootIndex, source: ByteSource): Promise<Snapshot> {
  let unread = source.size;
  /** Returns their checksum. */
  const fill = async (...all: Uint8Array[]): Promise<number> => {
    const parts = all.filter((part) => part.length);
    const { bytesRead } = await source.readv(parts);
    expect(bytesRead === parts.reduce((sum, part) => sum + part.length, 0));
    unread -= bytesRead;
    return checksumOf(parts);
  };

  const preamble = new Uint32Array(PREAMBLE_WORDS);
  await fill(new Uint8Array(preamble.buffer));
  const [magic, format, headerSize, headerChecksum, bodyChecksum] = preamble;
  expect(magic === MAGIC && format === FORMAT && headerSize <= unread);
  const headerBytes = Buffer.alloc(headerSize);
  expect((await fill(headerBytes)) === headerChecksum);
  const header: Header = JSON.parse(headerBytes.toString());
  expect(header.model === index.model.id && header.root === index.root);

  index.columns().forEach((column, at) => column.reset(header.columnLengths[at]));
  // Allocating a buffer for each file would take longer than reading them all. This one is a SharedArrayBuffer,
  // because V8 collects garbage at once when a plain buffer of this size is made.
  const blocks = new Uint8Array(new SharedArrayBuffer(header.files.reduce((sum, { size }) => sum + size, 0)));
  expect((await fill(...index.columns().map((column) => column.bytes()), blocks)) === bodyChecksum && unread === 0);
  let offset = 0;
  for (const { path, summary, size, firstSlot } of header.files) {
    index.adopt(new StoredFile(path, summary, new Int8Array(blocks.buffer, offset, size), firstSlot));
    offset += size;
  }
  return { index };
}

function checksumOf(parts: Uint8Array[]): number {
  return parts.reduce((sum, part) => crc32(part, sum), 0);
}

function expect(holds: boolean): void {
  if (!holds) throw new Error('The snapshot is not usable.');
}

function sourceOf(bytes: Uint8Array): ByteSource {
  let offset = 0;
  return {
    size: bytes.length,
    async readv(parts) {
      const start = offset;
      for (const into of parts) {
        const part = bytes.subarray(offset, offset + into.length);
        into.set(part);
        offset += part.length;
      }
      return { bytesRead: offset - start };
    },
  };
}
