import { sameStamp, type Stamp } from '../../workspace/fileTree';

/** What is known of one file. */
export interface FileState {
  /** Present only if the same stamp later proves the same content. */
  stamp?: Stamp;
  /** Of the text that was parsed. */
  hash?: string;
  /** What that text was read as. */
  readAs?: string;
  /** Why the file, or part of it, is not in the index. */
  problem?: string;
  /** Gloss has no reader for it. */
  isUnread?: boolean;
  /** Only its comments are in the index, from a quick first pass. */
  isQuick?: boolean;
  /** How many of its passages, all symbols and messages, were given up at the passage limit. */
  withheld?: number;
  /** The state is that of an editor's text, not of the saved file. */
  isUnsaved?: boolean;
  /** The problem may be gone at the next start, so the cache does not keep it. */
  isTransient?: boolean;
}

/** What the cache keeps of a file, beside its passages. */
export type FileRow = { path: string } & Omit<FileState, 'isUnsaved' | 'isTransient'>;

export function isKept({ isUnsaved, isTransient, stamp, hash }: FileState): boolean {
  return !isUnsaved && !isTransient && (stamp !== undefined || hash !== undefined);
}

export function rowOf(path: string, { stamp, hash, readAs, problem, isUnread, isQuick, withheld }: FileState): FileRow {
  return { path, stamp, hash, readAs, problem, isUnread, isQuick, withheld };
}

export function sameRow(a: FileState, b: FileState): boolean {
  const withoutStamp = (state: FileState): string => JSON.stringify({ ...rowOf('', state), stamp: undefined });
  return (
    (a.stamp && b.stamp ? sameStamp(a.stamp, b.stamp) : a.stamp === b.stamp) && withoutStamp(a) === withoutStamp(b)
  );
}
