import { stat, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { RootIndex } from '../../index/rootIndex';
import { SegmentError } from '../../index/segment';
import type { Model } from '../../model/model';
import { sameStamp, type Stamp } from '../../workspace/fileTree';
import { isGone } from '../../workspace/skipReasons';
import type { FileRow } from '../indexing/fileState';
import type { RootFiles } from '../indexing/rootFiles';
import type { Sources } from '../indexing/sources';
import { CacheFile, removeCacheFile, writeCacheFile } from './cacheFile';
import { nameLike, namesIn, rootPartOf } from './names';
import { isRunning } from './pruneCache';

export interface Scrubbing {
  files: RootFiles;
  sources: Sources;
  model: Model;
}

/** What this process knows of another's cache file. */
interface Other {
  path: string;
  /** Our excludes apply to it too. */
  isOfOwnFamily: boolean;
  /** Whether a newer file of the same family covers this file of the root. */
  isSuperseded(path: string): boolean;
}

/** Scrubs the root's files of any model, build and settings, apart from those that this process keeps up to date. */
export async function scrubOthers(
  folder: string,
  ownFamily: string,
  scrubbing: Scrubbing,
  warn: (error: unknown) => void,
): Promise<void> {
  const { files } = scrubbing;
  const names = namesIn(folder, rootPartOf(files.root));
  const [present, ours] = [new Set(names.map(({ name }) => name)), files.cacheNames()];
  for (const { name, family, writer } of names) {
    if (ours.has(name) || (writer && isRunning(writer))) continue;
    const isOfOwnFamily = family === ownFamily;
    // Only by newer ones, so that two processes do not each remove the other's.
    const isSuperseded = (path: string): boolean => {
      const own = files.slotOf(path)?.shelf?.file?.name ?? '';
      return isOfOwnFamily && own.startsWith(family) && own > name && present.has(own);
    };
    const path = join(folder, name);
    const clearing = writer ? removeCacheFile(path) : scrub({ path, isOfOwnFamily, isSuperseded }, scrubbing);
    await clearing.catch((error) => isRemoved(error) || warn(error));
    await setImmediate();
  }
}

/** Windows lists a removed file for as long as a process has it open, and lets no other open it. */
function isRemoved(error: NodeJS.ErrnoException): boolean {
  return isGone(error) || (error.code === 'EPERM' && error.syscall === 'open');
}

/**
 * Takes out of a cache file that another process wrote, or other settings, all files that were edited, deleted or
 * git-ignored since. What only our settings leave out stays. One that is of no more use, or that we cannot rewrite,
 * is removed.
 */
async function scrub(
  { path, isOfOwnFamily, isSuperseded }: Other,
  { files, sources, model }: Scrubbing,
): Promise<void> {
  const file = new CacheFile(path);
  try {
    const { readingKey = '', rows: all = [] } = file.manifest() ?? {};
    const outdated = await outdatedPaths(all, isOfOwnFamily, files, sources);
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

async function outdatedPaths(
  rows: FileRow[],
  heedsExcludes: boolean,
  files: RootFiles,
  sources: Sources,
): Promise<Set<string>> {
  const { root } = files;
  const doubtful = rows.filter(({ path, hash }) => hash !== undefined && hash !== files.slotOf(path)?.savedHash);
  const outdated = new Set<string>();
  if (doubtful.length === 0) return outdated;
  const stamps = sources.workspace.stampsOf(
    root,
    doubtful.map(({ path }) => path),
  );
  const holds = async ({ path, stamp, hash }: FileRow, now: Stamp | undefined): Promise<boolean> => {
    if (!now || (heedsExcludes && !sources.workspace.counts({ root, path }))) return false;
    if (stamp && sameStamp(stamp, now)) return true;
    return (await sources.savedHashOf({ root, path })) === hash;
  };
  for (const [at, row] of doubtful.entries()) if (!(await holds(row, stamps[at]))) outdated.add(row.path);
  return outdated;
}
