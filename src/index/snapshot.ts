import { crc32 } from 'node:zlib';
import type { PassageIndex } from './passageIndex';
import { RootIndex } from './rootIndex';
import { StoredFile, type FileSummary } from './storedFile';

// A snapshot is a root's index as it lies in memory, so loading it is reading it. In order: the preamble, a JSON
// header, the columns, and each file's bytes. Numbers are in the machine's byte order.

/** Reads on from where it last stopped, and returns how many bytes it gave; 0 at the end. */
export interface ByteSource {
  size: number;
  read(into: Uint8Array): number;
}

const MAGIC = 0x534f4c47;
/** Raise it with any change to the layout, or to what `prepareFile` or the tokenizer makes of a file. */
const FORMAT = 1;
/** The magic number, the format, the header's size, its checksum, and the checksum of all that follows it. */
const PREAMBLE_WORDS = 5;

interface Header<Extra> {
  model: string;
  root: string;
  columnLengths: number[];
  files: [path: string, summary: FileSummary, size: number, firstSlot: number][];
  extra: Extra;
}

/** The parts to write, in order. Later changes to the index leave them as they are. `extra` is stored as JSON. */
export function encodeSnapshot(index: PassageIndex, root: string, extra: unknown): Uint8Array[] {
  const rootIndex = index.rootIndex(root) ?? new RootIndex(root, index.model);
  const files = [...rootIndex.files.values()];
  const header: Header<unknown> = {
    model: index.model.id,
    root,
    columnLengths: rootIndex.columns().map((column) => column.length),
    files: files.map((file) => [file.path, file.summary, file.bytes.length, file.firstSlot]),
    extra,
  };
  const headerBytes = Buffer.from(JSON.stringify(header));
  const body = [
    ...rootIndex.columns().map((column) => column.bytes().slice()),
    ...files.map((file) => new Uint8Array(file.bytes.buffer)),
  ].filter((part) => part.length);
  const checksum = body.reduce((sum, part) => crc32(part, sum), 0);
  const preamble = Uint32Array.of(MAGIC, FORMAT, headerBytes.length, crc32(headerBytes), checksum);
  return [new Uint8Array(preamble.buffer), headerBytes, ...body];
}

/**
 * Replaces a root's files with a snapshot's, and returns its `extra`. Returns undefined, and changes nothing, if the
 * snapshot is damaged, unreadable, or of another format, model or root.
 */
export function loadSnapshot<Extra>(
  index: PassageIndex,
  root: string,
  from: Uint8Array | ByteSource,
): Extra | undefined {
  const rootIndex = new RootIndex(root, index.model);
  try {
    const extra = readInto<Extra>(rootIndex, from instanceof Uint8Array ? sourceOf(from) : from);
    index.setRoot(rootIndex);
    return extra;
  } catch {
    return undefined;
  }
}

function readInto<Extra>(index: RootIndex, source: ByteSource): Extra {
  let unread = source.size;
  const fill = (bytes: Uint8Array): Uint8Array => {
    for (let filled = 0, count; filled < bytes.length; filled += count) {
      count = source.read(filled ? bytes.subarray(filled) : bytes);
      expect(count > 0);
    }
    unread -= bytes.length;
    return bytes;
  };

  const preamble = fill(new Uint8Array(4 * PREAMBLE_WORDS));
  const [magic, format, headerSize, headerChecksum, bodyChecksum] = new Uint32Array(preamble.buffer);
  expect(magic === MAGIC && format === FORMAT && headerSize <= unread);
  const headerBytes = fill(new Uint8Array(headerSize));
  expect(crc32(headerBytes) === headerChecksum);
  const header: Header<Extra> = JSON.parse(new TextDecoder().decode(headerBytes));
  expect(header.model === index.model.id && header.root === index.root);

  let checksum = 0;
  index.columns().forEach((column, at) => {
    column.reset(header.columnLengths[at]);
    // Empty columns were not written.
    if (column.length) checksum = crc32(fill(column.bytes()), checksum);
  });
  for (const [path, summary, size, firstSlot] of header.files) {
    const bytes = fill(Buffer.allocUnsafeSlow(size));
    checksum = crc32(bytes, checksum);
    index.adopt(new StoredFile(path, summary, new Int8Array(bytes.buffer), firstSlot));
  }
  expect(checksum === bodyChecksum && unread === 0);
  return header.extra;
}

function expect(holds: boolean): void {
  if (!holds) throw new Error('The snapshot is not usable.');
}

function sourceOf(bytes: Uint8Array): ByteSource {
  let offset = 0;
  return {
    size: bytes.length,
    read(into) {
      const part = bytes.subarray(offset, offset + into.length);
      into.set(part);
      offset += part.length;
      return part.length;
    },
  };
}
