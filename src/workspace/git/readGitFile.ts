import { readFileSync, statSync } from 'node:fs';

/** Far above the index of a repository with a million files. */
const MAX_BYTES = 256 * 2 ** 20;

/** One of git's own files. Like git, this takes one that is missing or unreadable as empty; so too a pipe. */
export function readGitFile(path: string): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : Buffer.alloc(0);
  } catch {
    return Buffer.alloc(0);
  }
}

export function readGitText(path: string): string {
  return new TextDecoder().decode(readGitFile(path));
}
