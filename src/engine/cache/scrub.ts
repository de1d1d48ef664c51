import { rm, stat, utimes } from 'node:fs/promises';
import { PassageIndex } from '../../index/passageIndex';
import { sameStamp, type Stamp } from '../../workspace/fileTree';
import { shortHash } from '../indexing/fingerprint';
import type { FileRow, RootFiles } from '../indexing/rootFiles';
import type { Sources } from '../indexing/sources';
import { encodeCacheFile, readCacheFile, readManifest, writeCacheFile } from './cacheFile';

/**
 * Takes out of a root's other cache file, made under other settings, all files that were edited, deleted or
 * git-ignored since. What our settings merely leave out stays. A cache file that we cannot rewrite is removed.
 */
export async function scrub(path: string, files: RootFiles, sources: Sources): Promise<void> {
  const manifest = await readManifest(path);
  const outdated = manifest && (await outdatedPaths(manifest.rows, files, sources));
  if (outdated?.size === 0) return;
  const cached = outdated && (await readCacheFile(path, files.index.model));
  if (!cached) return rm(path, { force: true });

  const index = new PassageIndex(files.index.model);
  index.setRoot(cached.index);
  const { root, readingKey } = cached;
  const rows = cached.rows.filter((row) => !outdated.has(row.path));
  // Pruning goes by the time of the last use, and this is none.
  const { atime, mtime } = await stat(path);
  await writeCacheFile(path, encodeCacheFile({ root, readingKey, rows }, index));
  await utimes(path, atime, mtime);
}

async function outdatedPaths(rows: FileRow[], files: RootFiles, sources: Sources): Promise<Set<string>> {
  const { root } = files;
  const doubtful = rows.filter(({ path, hash }) => hash !== undefined && hash !== files.slotOf(path)?.savedHash);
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
  const outdated = new Set<string>();
  for (const [at, row] of doubtful.entries()) if (!(await holds(row, stamps[at]))) outdated.add(row.path);
  return outdated;
}
