import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from './timing';

/** The size of each file under a folder, by a key that differs once the file has been written again. */
export type CacheFiles = Map<string, number>;

export function cacheFilesIn(folder: string): CacheFiles {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return new Map(
    paths.flatMap((path) => {
      const stats = statSync(join(folder, path));
      return stats.isFile() ? [[`${path} ${stats.ino} ${stats.size} ${stats.mtimeMs}`, stats.size] as const] : [];
    }),
  );
}

/** The whole size of the files that are not among the earlier ones as they are now. */
export function bytesOf(files: CacheFiles, earlier: CacheFiles = new Map()): number {
  return sum([...files].map(([key, size]) => (earlier.has(key) ? 0 : size)));
}
