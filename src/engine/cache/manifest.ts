import type { FileRow } from '../indexing/fileState';

/** Which files a cache file covers, and what was known of each. */
export interface Manifest {
  readingKey: string;
  rows: FileRow[];
}

/** A file's size and its two times. Parsing them as JSON would take longer than all the rest. */
const STAMP_WIDTH = 3;

type Details = Omit<FileRow, 'path' | 'stamp' | 'hash'>;

interface Columns {
  readingKey: string;
  paths: string[];
  /** Empty for a file that has none. */
  hashes: string[];
  /** Into `distinctDetails`. */
  details: number[];
  distinctDetails: Details[];
}

/** The number of rows, their stamps, and the rest as JSON. */
export function encodeManifest({ readingKey, rows }: Manifest): Buffer {
  const numbers = new Float64Array(1 + STAMP_WIDTH * rows.length).fill(NaN);
  numbers[0] = rows.length;
  const columns: Columns = { readingKey, paths: [], hashes: [], details: [], distinctDetails: [] };
  const known = new Map<string, number>();
  rows.forEach(({ path, stamp, hash = '', ...details }, at) => {
    if (stamp) numbers.set([stamp.size, stamp.mtimeMs, stamp.ctimeMs], 1 + STAMP_WIDTH * at);
    const key = JSON.stringify(details);
    if (!known.has(key)) known.set(key, columns.distinctDetails.push(details) - 1);
    columns.paths.push(path);
    columns.hashes.push(hash);
    columns.details.push(known.get(key)!);
  });
  return Buffer.concat([new Uint8Array(numbers.buffer), Buffer.from(JSON.stringify(columns))]);
}

/** `bytes` must start its buffer. */
export function decodeManifest(bytes: Buffer): Manifest {
  const [count] = new Float64Array(bytes.buffer, 0, 1);
  const stamps = new Float64Array(bytes.buffer, 8, STAMP_WIDTH * count);
  const columns: Columns = JSON.parse(bytes.toString('utf8', 8 + stamps.byteLength));
  const rows = columns.paths.map((path, row): FileRow => {
    const at = STAMP_WIDTH * row;
    const stamp = stamps[at] >= 0 ? { size: stamps[at], mtimeMs: stamps[at + 1], ctimeMs: stamps[at + 2] } : undefined;
    const { readAs, problem, isUnread, isQuick, withheld } = columns.distinctDetails[columns.details[row]];
    return { path, stamp, hash: columns.hashes[row] || undefined, readAs, problem, isUnread, isQuick, withheld };
  });
  return { readingKey: columns.readingKey, rows };
}
