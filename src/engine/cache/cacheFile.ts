// A cache file is a manifest and then the index's snapshot. The manifest says which text the snapshot holds, and any
// build of Gloss can read it, whatever the model.
import { randomBytes } from 'node:crypto';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { PassageIndex } from '../../index/passageIndex';
import { encodeSnapshot, readSnapshot, type Snapshot } from '../../index/store/snapshot';
import type { Model } from '../../model/model';
import type { FileRow } from '../indexing/rootFiles';

export interface CacheManifest {
  root: string;
  readingKey: string;
  rows: FileRow[];
}

export interface CachedRoot extends CacheManifest {
  index: Snapshot['index'];
}

const MAGIC = 0x4d534c47;
/** The magic number, the manifest's size and its checksum. */
const PREAMBLE_BYTES = 12;
/** Windows refuses a rename over a file that another process, such as a virus scanner, holds open. */
const HELD_OPEN = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RENAME_PAUSES_MS = [10, 30, 100, 300, 600, 1000];

/** The parts to write, with the passages of the manifest's files and no others. The index does not change. */
export function encodeCacheFile(manifest: CacheManifest, index: PassageIndex): Uint8Array[] {
  const json = Buffer.from(JSON.stringify(manifest));
  const kept = new Set(manifest.rows.map(({ path }) => path));
  const preamble = new Uint8Array(Uint32Array.of(MAGIC, json.length, crc32(json)).buffer);
  return [preamble, json, ...encodeSnapshot(index, manifest.root, (path) => !kept.has(path))];
}

/** Undefined when the file is damaged or of another format. Rejects when it cannot be opened. */
export async function readManifest(path: string): Promise<CacheManifest | undefined> {
  const file = await open(path);
  return (await manifestIn(file).finally(() => file.close()))?.manifest;
}

/** Undefined when the file is damaged, or of another format or model. Rejects when it cannot be opened. */
export async function readCacheFile(path: string, model: Model): Promise<CachedRoot | undefined> {
  const file = await open(path);
  try {
    const head = await manifestIn(file);
    if (!head) return undefined;
    const source = { size: head.unread, readv: (parts: Uint8Array[]) => file.readv(parts) };
    const snapshot = await readSnapshot(model, head.manifest.root, source);
    return snapshot && { ...head.manifest, index: snapshot.index };
  } finally {
    await file.close();
  }
}

/** The file appears whole or not at all. No fsync: after a power cut a checksum fails, which costs only a rebuild. */
export async function writeCacheFile(path: string, parts: Uint8Array[]): Promise<void> {
  const temporary = `${path}.${process.pid}.${randomBytes(4).toString('hex')}.tmp`;
  // The snapshot holds the workspace's text, which other users may have no right to read.
  const file = await open(temporary, 'wx', 0o600);
  try {
    const { bytesWritten } = await file.writev(parts).finally(() => file.close());
    if (bytesWritten < parts.reduce((sum, part) => sum + part.length, 0)) {
      throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
    }
    await renamePatiently(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

async function manifestIn(file: FileHandle): Promise<{ manifest: CacheManifest; unread: number } | undefined> {
  const preamble = new Uint32Array(PREAMBLE_BYTES / 4);
  await file.readv([preamble]);
  const [magic, size, checksum] = preamble;
  const unread = (await file.stat()).size - PREAMBLE_BYTES - size;
  if (magic !== MAGIC || size === 0 || unread < 0) return undefined;
  const json = Buffer.alloc(size);
  await file.readv([json]);
  return crc32(json) === checksum ? { manifest: JSON.parse(json.toString()), unread } : undefined;
}

async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pauseMs of RENAME_PAUSES_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!HELD_OPEN.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await setTimeout(pauseMs);
    }
  }
  await rename(from, to);
}
