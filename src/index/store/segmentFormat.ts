// In order: the preamble, the head and the body. The head is a JSON header and then arrays, and is read whole. The body
// holds the records and the posting lists, and is read by the page. Numbers are in the machine's byte order.
import { crc32 } from 'node:zlib';
import { writeDictionary, type DictionaryHead } from './dictionary';
import type { Draft } from './draft';
import { pageChecksums } from './pages';
import type { ListName } from './part';
import { ROW_WIDTHS, rowsFrom, type RecordName, type Rows } from './rows';
import type { FileSummary, StoredFile } from './storedFile';
import { transient } from './transient';
import { VarintWriter } from './varints';

const MAGIC = 0x534f4c47;
/** Raise it with any change to the layout. */
const FORMAT = 14;
/** The magic number, the format, the sizes of the header, the head and the body, and the head's checksum. */
export const PREAMBLE_BYTES = 24;

export interface Head extends Record<ListName, DictionaryHead> {
  model: string;
  paths: string[];
  /** For each file, `SUMMARY_WIDTH` numbers. The last is into `languageLists`. */
  summaries: Uint32Array;
  languageLists: string[][];
  rows: Rows;
  distinctTraits: Int32Array;
  /** Into the body. */
  bounds: Record<RecordName, Uint32Array>;
  /** The word pieces that occur, by rising id, and in how many passages each does. */
  pieceIds: Uint16Array;
  pieceCounts: Uint32Array;
  checksums: Uint32Array;
}

const SUMMARY_WIDTH = 7;
const ARRAY_TYPES = { Uint8Array, Uint16Array, Uint32Array, Int32Array };

/** The draft must be whole. */
export function encodeSegment(draft: Draft): Uint8Array {
  const body = new VarintWriter();
  const write = (name: RecordName): Uint32Array => {
    const base = body.length;
    body.append(draft.bytesOf(name));
    return draft.boundsOf(name).map((bound) => base + bound);
  };
  const pieceIds: number[] = [];
  for (let id = 0; id < draft.pieceCounts.length; id++) if (draft.pieceCounts[id]) pieceIds.push(id);
  const head: Head = {
    model: draft.home.model.id,
    ...filesOf(draft.files),
    rows: rowsFrom((name) => draft.rows[name].subarray(0, draft.slotCount * ROW_WIDTHS[name])),
    distinctTraits: Int32Array.from(draft.distinctTraits),
    // The pieces go first, since they must lie at even places.
    bounds: { pieces: write('pieces'), chunks: write('chunks') },
    pieceIds: Uint16Array.from(pieceIds),
    pieceCounts: Uint32Array.from(pieceIds, (id) => draft.pieceCounts[id]),
    terms: writeDictionary(draft.terms, body),
    spellings: writeDictionary(draft.spellings, body),
    checksums: pageChecksums(body.values()),
  };

  const arrays: Uint8Array[] = [];
  let offset = 0;
  const json = JSON.stringify(head, (_, value) => {
    if (!ArrayBuffer.isView(value)) return value;
    const padding = new Uint8Array(-value.byteLength & 3);
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), padding);
    const place = { type: value.constructor.name, offset, length: (value as Uint8Array).length };
    offset += value.byteLength + padding.length;
    return place;
  });
  const header = Buffer.from(json + ' '.repeat(-Buffer.byteLength(json) & 3));
  const headSize = header.length + offset;
  const bytes = transient(Uint8Array, PREAMBLE_BYTES + headSize + body.length);
  [header, ...arrays, body.values()].reduce((at, part) => (bytes.set(part, at), at + part.length), PREAMBLE_BYTES);
  const checksum = crc32(bytes.subarray(PREAMBLE_BYTES, PREAMBLE_BYTES + headSize));
  bytes.set(new Uint8Array(Uint32Array.of(MAGIC, FORMAT, header.length, headSize, body.length, checksum).buffer));
  return bytes;
}

/** Room for the head. Throws unless the preamble is of this format, and of a segment of this size. */
export function roomForHead(preamble: Uint32Array, size: number): Uint8Array {
  const [magic, format, , headSize, bodySize] = preamble;
  if (magic !== MAGIC || format !== FORMAT || PREAMBLE_BYTES + headSize + bodySize !== size)
    throw new Error('it is of another format or size');
  return new Uint8Array(headSize);
}

/** Its arrays lie in `bytes`. Throws if it is damaged. */
export function decodeHead([, , headerSize, , , checksum]: Uint32Array, bytes: Uint8Array): Head {
  if (crc32(bytes) !== checksum || headerSize % 4 !== 0) throw new Error('a checksum differs');
  const revive = (value: Record<string, never>): unknown => {
    if (typeof value !== 'object' || Array.isArray(value)) return value;
    if (value.type)
      return new (ARRAY_TYPES[value.type] as Uint8ArrayConstructor)(
        bytes.buffer,
        headerSize + value.offset,
        value.length,
      );
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, revive(field)]));
  };
  return revive(JSON.parse(Buffer.from(bytes.buffer, 0, headerSize).toString())) as Head;
}

function filesOf(files: StoredFile[]): Pick<Head, 'paths' | 'summaries' | 'languageLists'> {
  const lists = new Map<string, number>();
  const numbers = files.flatMap(({ summary }) => {
    const { passageCount, codeCount, faqEntryCount, documented, undocumented, totalLength } = summary;
    const languages = JSON.stringify(summary.languages);
    if (!lists.has(languages)) lists.set(languages, lists.size);
    return [passageCount, codeCount, faqEntryCount, documented, undocumented, totalLength, lists.get(languages)!];
  });
  return {
    paths: files.map(({ path }) => path),
    summaries: Uint32Array.from(numbers),
    languageLists: Array.from(lists.keys(), (list) => JSON.parse(list)),
  };
}

export function summaryOf({ summaries, languageLists }: Head, file: number): FileSummary {
  const at = SUMMARY_WIDTH * file;
  return {
    passageCount: summaries[at],
    codeCount: summaries[at + 1],
    faqEntryCount: summaries[at + 2],
    documented: summaries[at + 3],
    undocumented: summaries[at + 4],
    totalLength: summaries[at + 5],
    languages: languageLists[summaries[at + 6]],
  };
}
