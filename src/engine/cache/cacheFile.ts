// A cache file is a manifest and then one segment of the index. The manifest says which text the segment holds, and any
// build of Gloss can read it, whatever the model.
import { closeSync, existsSync, fstatSync, openSync, read, readSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { type ByteSource, Segment } from '../../index/segment';
import type { Model } from '../../model/model';
import { decodeManifest, encodeManifest, type Manifest } from './manifest';

const MAGIC = 0x4e534c47;
/** The magic number, the manifest's size and its checksum. */
const PREAMBLE_BYTES = 12;
/** Windows refuses to rename or remove a file that another process, such as a virus scanner, holds open. */
const HELD_OPEN = new Set(['EPERM', 'EACCES', 'EBUSY']);
const PAUSES_MS = [10, 30, 100, 300, 600, 1000];

/** An open cache file, as the source of its segment. It stays readable when another process removes it. */
export class CacheFile implements ByteSource {
  readonly size: number = 0;
  private descriptor: number;
  private readonly preamble = new Uint32Array(PREAMBLE_BYTES / 4);

  /** Throws when it cannot be opened. */
  constructor(readonly path: string) {
    this.descriptor = openSync(path, 'r');
    try {
      readSync(this.descriptor, this.preamble, 0, PREAMBLE_BYTES, 0);
      this.size = fstatSync(this.descriptor).size - this.offset;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get name(): string {
    return basename(this.path);
  }

  /** Undefined when it is damaged or of another format. */
  manifest(): Manifest | undefined {
    const [magic, size, checksum] = this.preamble;
    if (magic !== MAGIC || size === 0 || this.size < 0) return undefined;
    const bytes = Buffer.alloc(size);
    readSync(this.descriptor, bytes, 0, size, PREAMBLE_BYTES);
    return crc32(bytes) === checksum ? decodeManifest(bytes) : undefined;
  }

  /** Undefined when its head is damaged, or it is of another format or model. Another thread reads it. */
  segment(root: string, model: Model): Promise<Segment | undefined> {
    const readHead = (into: Uint8Array, position: number): Promise<unknown> =>
      promisify(read)(this.descriptor, into, 0, into.length, this.offset + position);
    return Segment.open({ root, model }, this, readHead).catch(() => undefined);
  }

  read(into: Uint8Array, position: number): void {
    if (readSync(this.descriptor, into, 0, into.length, this.offset + position) < into.length)
      throw new Error('it is cut short');
  }

  close(): void {
    if (this.descriptor >= 0) closeSync(this.descriptor);
    this.descriptor = -1;
  }

  private get offset(): number {
    return PREAMBLE_BYTES + this.preamble[1];
  }
}

/** Undefined when the file is damaged or of another format. Throws when it cannot be opened. */
export function readManifest(path: string): Manifest | undefined {
  const file = new CacheFile(path);
  try {
    return file.manifest();
  } finally {
    file.close();
  }
}

/** The file appears whole or not at all. No fsync: after a power cut a checksum fails, which costs only its files. */
export async function writeCacheFile(path: string, manifest: Manifest, segment: Uint8Array): Promise<void> {
  const bytes = encodeManifest(manifest);
  const parts = [new Uint8Array(Uint32Array.of(MAGIC, bytes.length, crc32(bytes)).buffer), bytes, segment];
  const temporary = `${path}.${process.pid}.tmp`;
  // It holds the workspace's text, which other users may have no right to read.
  const file = await open(temporary, 'wx', 0o600);
  try {
    const { bytesWritten } = await file.writev(parts).finally(() => file.close());
    if (bytesWritten < parts.reduce((sum, part) => sum + part.length, 0)) {
      throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
    }
    await patiently(() => rename(temporary, path));
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

export function removeCacheFile(path: string): Promise<void> {
  return patiently(() => rm(path, { force: true }));
}

/** Node's recursive `mkdir` never ends where a folder exists but refuses new ones as missing, as /proc does. */
export async function makeFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await makeFolder(dirname(folder));
  await mkdir(folder, 0o700).catch((error) => (error.code === 'EEXIST' ? undefined : Promise.reject(error)));
}

async function patiently(action: () => Promise<void>): Promise<void> {
  for (const pauseMs of PAUSES_MS) {
    try {
      return await action();
    } catch (error) {
      if (!HELD_OPEN.has((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await setTimeout(pauseMs);
    }
  }
  await action();
}
