import { stat, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { RootIndex } from '../../index/rootIndex';
import { SegmentError } from '../../index/segment';
import type { Model } from '../../model/model';
import { sameStamp, type Stamp } from '../../workspace/fileTree';
import type { FileRow } from '../indexing/fileState';
import { shortHash } from '../indexing/fingerprint';
import type { RootFiles } from '../indexing/rootFiles';
import type { Sources } from '../indexing/sources';
import { CacheFile, removeCacheFile, writeCacheFile } from './cacheFile';
import { nameLike } from './names';

export interface Scrubbing {
  files: RootFiles;
  sources: Sources;
  model: Model;
  /** Whether a newer file of the same family covers this path. */
  isSuperseded(path: string): boolean;
}

/**
 * Takes out of a cache file that another process wrote, or other settings, all files that were edited, deleted or
 * git-ignored since. What our settings merely leave out stays. One that is of no more use, or that we cannot rewrite,
 * is removed.
 */
export async function scrub(path: string, { files, sources, model, isSuperseded }: Scrubbing): Promise<void> {
  const file = new CacheFile(path);
  try {
    const { readingKey = '', rows: all = [] } = file.manifest() ?? {};
    const outdated = await outdatedPaths(all, files, sources);
    const rows = all.filter((row) => !outdated.has(row.path));
    const isOfUse = rows.some((row) => !isSuperseded(row.path));
    if (isOfUse && outdated.size === 0) return;
    const rest = isOfUse && (await segmentOf(rows, file, files.root, model));
    if (rest) {
      // Pruning goes by the time of the last use, and this is none.
      const { atime, mtime } = await stat(path);
      const successor = join(dirname(path), nameLike(basename(path)));
      // The text must go even if the rest cannot be kept.
      await writeCacheFile(successor, { readingKey, rows }, rest)
        .then(() => utimes(successor, atime, mtime))
        .catch(() => {});
    }
  } finally {
    file.close();
  }
  await removeCacheFile(path);
}

/** Undefined if the file is damaged, or of another format or model. */
async function segmentOf(
  rows: FileRow[],
  file: CacheFile,
  root: string,
  model: Model,
): Promise<Uint8Array | undefined> {
  const segment = await file.segment(root, model);
  if (!segment) return undefined;
  const index = new RootIndex(root, model);
  index.add(segment);
  try {
    return index.seal(rows.map(({ path }) => path)).bytes();
  } catch (error) {
    if (error instanceof SegmentError) return undefined;
    throw error;
  }
}

async function outdatedPaths(rows: FileRow[], files: RootFiles, sources: Sources): Promise<Set<string>> {
  const { root } = files;
  const doubtful = rows.filter(({ path, hash }) => hash !== undefined && hash !== files.slotOf(path)?.savedHash);
  const outdated = new Set<string>();
  if (doubtful.length === 0) return outdated;
  const stamps = sources.workspace.stampsOf(
    root,
    doubtful.map(({ path }) => path),
  );
  const holds = async ({ path, stamp, hash }: FileRow, now: Stamp | undefined): Promise<boolean> => {
    if (!now) return false;
    if (stamp && sameStamp(stamp, now)) return true;
    const read = await sources.workspace.readSaved({ root, path }, sources.encodingOf({ root, path }));
    return read.kind === 'text' && shortHash(read.text) === hash;
  };
  for (const [at, row] of doubtful.entries()) if (!(await holds(row, stamps[at]))) outdated.add(row.path);
  return outdated;
}
