import { type ListedFile, sameStamp } from '../../workspace/fileTree';
import type { RootListing } from './listRoot';
import type { RootFiles } from './rootFiles';
import { lacksWhatFits } from './updateFile';

/**
 * Forgets the files that are gone, and notes those that cannot be read. Returns the files that may differ from the
 * index, and those that lack passages for which there is `room` now.
 */
export function applyListing(files: RootFiles, listing: RootListing, room: () => number): ListedFile[] {
  const { places, skipped, unread } = listing;
  for (const { path, reason } of skipped) {
    files.forget(path);
    files.update(path, { problem: reason });
  }
  for (const path of unread) {
    if (files.slotOf(path)?.state.isUnread) continue;
    files.forget(path);
    files.update(path, { isUnread: true });
  }

  let known = skipped.length + unread.length;
  const incomplete: ListedFile[] = [];
  const differing = listing.files.filter((file) => {
    const state = files.slotOf(file.path)?.state;
    if (state) known++;
    // A file that was itself reported is read whatever its stamp says: a network drive's may lag.
    if (!state?.stamp || !sameStamp(state.stamp, file) || places.has(file.path)) return true;
    if (lacksWhatFits(state, Infinity)) incomplete.push(file);
    return false;
  });
  // As a rule every known file is still there, and then no set of all paths need be made.
  if (known !== files.size || !places.has('')) {
    const present = new Set([...unread, ...[...listing.files, ...skipped].map(({ path }) => path)]);
    for (const path of files.pathsAt(places)) if (!present.has(path)) files.forget(path);
  }

  let left = room();
  for (const file of incomplete) {
    const { state } = files.slotOf(file.path)!;
    if (!lacksWhatFits(state, left)) continue;
    left -= state.withheld ?? 0;
    differing.push(file);
  }
  return differing;
}
