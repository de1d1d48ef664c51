import type { EngineHost, EngineSettings, PackedListing } from '../protocol/engine';
import { DiskTree } from '../workspace/disk/diskTree';
import { UnsavedTexts } from '../workspace/unsavedTexts';
import { Workspace } from '../workspace/workspace';
import { packListing } from './indexing/packedListing';
import { Sources } from './indexing/sources';

const NO_LISTENER = { onChanges: async () => {}, onLostTrack() {}, onWarning() {} };

/**
 * Lists the roots on this thread while the engine's is starting, which takes about as long as a walk of 10,000 files.
 * It is for a host that has nothing else to do, watches nothing and keeps its settings. Each listing is given once.
 */
export function listAhead(settings: EngineSettings, signal: AbortSignal): NonNullable<EngineHost['listedAhead']> {
  const listings = new Map<string, Promise<PackedListing | undefined>>();
  // The engine meets any failure again, and reports it.
  try {
    const workspace = new Workspace(
      settings,
      { saved: new DiskTree(settings), unsaved: new UnsavedTexts() },
      NO_LISTENER,
    );
    const sources = new Sources(settings, workspace, () => {});
    for (const root of workspace.roots)
      listings.set(
        root,
        sources.list(root, '', signal).then(packListing, () => undefined),
      );
  } catch {
    listings.clear();
  }
  return async (root) => {
    const listing = listings.get(root);
    listings.delete(root);
    return listing;
  };
}
