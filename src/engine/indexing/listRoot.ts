import { GlossError } from '../../common/errors';
import { outermost } from '../../workspace/paths';
import type { Cache } from '../cache/cache';
import type { Loaded } from '../cache/load';
import { checkedAgainst } from './borrowed';
import type { RootFiles } from './rootFiles';
import type { SourceListing, Sources } from './sources';

export interface RootListing extends SourceListing {
  root: string;
  /** The listing replaces all that is at or under these. */
  places: Set<string>;
  /** Why the root cannot be listed. */
  error?: GlossError;
}

export interface ListingParts {
  sources: Sources;
  cache: Cache;
  signal: AbortSignal;
}

export async function listRoot(
  root: string,
  places: Set<string>,
  { sources, signal }: ListingParts,
): Promise<RootListing> {
  const parts: SourceListing[] = [];
  try {
    for (const path of outermost(places)) parts.push(await sources.list(root, path, signal));
  } catch (error) {
    if (error instanceof GlossError) return { root, places, files: [], skipped: [], unread: [], error };
    throw error;
  }
  const all = <Name extends keyof SourceListing>(name: Name): SourceListing[Name] =>
    parts.length === 1 ? parts[0][name] : (parts.flatMap((part): unknown[] => part[name]) as SourceListing[Name]);
  return { root, places, files: all('files'), skipped: all('skipped'), unread: all('unread') };
}

/**
 * Lists a root that is not open yet, and meanwhile fills `files` from its cache or else from another worktree's, with
 * at most `room` passages. No query may see them before they are compared with the listing.
 */
export async function listNewRoot(files: RootFiles, room: number, parts: ListingParts): Promise<RootListing> {
  const { root, keys } = files;
  const { sources, cache, signal } = parts;
  const restore = (cached: Loaded[]): void => {
    for (const loaded of cached) {
      if (files.index.counts.passageCount + loaded.segment.passageCount <= room) files.restore(loaded);
      else loaded.file.close();
    }
  };
  const loading = cache.load(root, keys.snapshotKey).then(restore);
  const listing = await listRoot(root, new Set(['']), parts).finally(() => loading);
  if (files.shelves.size === 0 && !listing.error) {
    const listed = listing.files;
    restore(await checkedAgainst(await cache.borrow(root, listed), { root, listed, sources, signal }));
  }
  return listing;
}
