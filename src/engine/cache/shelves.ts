import type { Segment } from '../../index/segment';
import type { CacheFile } from './cacheFile';

/** One cache file of a root, as this process knows it. */
export interface Shelf {
  /** The files that it was written with. Some may have left it since. */
  paths: string[];
  segment: Segment;
  /** Absent while the segment lies in memory: for a virtual root, or a cache that cannot be written. */
  file?: CacheFile;
  /** The file is of another family, so it is copied and not replaced. */
  isBorrowed?: boolean;
  isOutdated: boolean;
}

/** What goes into one new cache file. */
export interface Batch {
  replaces: Shelf[];
  takesLoose: boolean;
}

/**
 * In passages. Removing a file's text rewrites its segment, which takes a tenth of a second when that is full. Each
 * further segment adds to every query.
 */
export const FULL_SEGMENT = 32_768;
/** Edited files gather in a segment of up to this share of a full one, so that their next edits write little. */
const SMALL_SHARE = 1 / 32;
/** With more segments than this that are under half full, the smallest are joined. */
const MOST_SPARSE = 8;

/** Undefined when the cache shows all. `loose` counts the files that are on no shelf, and their passages. */
export function nextBatch(
  shelves: Shelf[],
  loose: { files: number; passages: number },
  full: number,
): Batch | undefined {
  const small = shelves.filter((shelf) => sizeOf(shelf) < SMALL_SHARE * full);
  if (loose.files > 0 || small.some(({ isOutdated }) => isOutdated)) {
    return { replaces: loose.passages < SMALL_SHARE * full ? fitting(small, full) : [], takesLoose: true };
  }
  const outdated = shelves.find(({ isOutdated }) => isOutdated);
  if (outdated) return { replaces: [outdated], takesLoose: false };
  const sparse = shelves.filter((shelf) => sizeOf(shelf) < full / 2);
  return sparse.length > MOST_SPARSE ? { replaces: fitting(sparse, full), takesLoose: false } : undefined;
}

/** The smallest, as long as they fit into one segment. */
function fitting(shelves: Shelf[], full: number): Shelf[] {
  let total = 0;
  return shelves.toSorted((a, b) => sizeOf(a) - sizeOf(b)).filter((shelf) => (total += sizeOf(shelf)) <= full);
}

function sizeOf({ segment }: Shelf): number {
  return segment.passageCount;
}
