import { type FSWatcher, watch } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../common/errors';
import type { FileRef } from '../../protocol/engine';
import type { Listing, ListOptions } from '../fileTree';
import { childPath, fileKey, isAtOrUnder, realPathOf } from '../paths';
import { isGone } from '../skipReasons';
import { type DiskTree, placeOf } from './diskTree';
import { statsOf } from './walk';

export interface WatchListener {
  onChanges(files: FileRef[]): Promise<void>;
  /** Changes may have gone unreported. */
  onLostTrack(): void;
  onWarning(message: string): void;
}

/** A save or a checkout is many events. */
const GATHER_MS = 30;
/** The system's queue of events overflows without a word, but only after far more than this. */
const EVENTS_OF_A_FLOOD = 1000;
/** These watch a tree with one handle. Elsewhere each folder takes one, so ignored trees are left out. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

interface WatchedRoot {
  /** Which folder the root's name led to when it was last listed whole. */
  identity: string;
  folders: Map<string, FSWatcher>;
  ofRules: FSWatcher[];
  /** A watch could not be set, so only a new listing shows what has changed. */
  isBlind: boolean;
}

/** Reports changes on disk: to all that counts, or only to what an editor's watcher does not see. */
export class Watcher {
  private readonly roots = new Map<string, WatchedRoot>();
  private readonly changed = new Map<string, FileRef>();
  private eventCount = 0;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly tree: DiskTree,
    private readonly scope: 'all' | 'rules',
    private readonly listener: WatchListener,
  ) {}

  /** Lists as the tree does, and watches what it lists in place of what was watched there. */
  async list(root: string, options: ListOptions): Promise<Listing> {
    const { under = '' } = options;
    const watched = this.roots.get(root) ?? { identity: '', folders: new Map(), ofRules: [], isBlind: false };
    this.roots.set(root, watched);
    if (under === '') watched.identity = identityOf(root);
    // The old watches stay until the new ones stand, so that no event falls between them.
    const old = watched.folders.has(under) ? [...watched.folders].filter(([path]) => isAtOrUnder(path, under)) : [];
    for (const [path] of old) watched.folders.delete(path);
    const place = placeOf(root);
    const onFolder = (path: string): void => {
      if (this.isClosed) return;
      if (path === '') this.watchRules(root, place, watched);
      if (this.scope === 'all' && (path === '' || !WATCHES_TREES)) this.watchFolder({ root, path }, place, watched);
    };
    try {
      return await this.tree.list(root, { ...options, onFolder });
    } finally {
      for (const [, watcher] of old) watcher.close();
    }
  }

  /** Reports at once what has happened so far. */
  async flush(): Promise<void> {
    // Two turns of the event loop hold a whole poll for events.
    await setImmediate();
    await setImmediate();
    for (const [root, watched] of this.roots) {
      // No event tells of a root link that is repointed, or of a root whose parent is replaced.
      const identity = identityOf(root);
      if (identity !== watched.identity) this.note({ root, path: '' });
      watched.identity = identity;
      if (watched.isBlind) this.listener.onLostTrack();
    }
    this.report();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
    for (const { folders, ofRules } of this.roots.values()) {
      for (const watcher of [...folders.values(), ...ofRules]) watcher.close();
    }
    this.roots.clear();
    this.changed.clear();
  }

  /** `place` is the root's real path: libuv aborts on a Windows short name such as `RUNNER~1`. */
  private watchFolder({ root, path }: FileRef, place: string, watched: WatchedRoot): void {
    const note = (_event: string, name: string | null): void => {
      this.note({ root, path: name ? childPath(path, name.replaceAll(sep, '/')) : path });
      // This is also how a root tells of its own deletion.
      if (path === '' && name === basename(place)) this.note({ root, path: '' });
    };
    try {
      const watcher = watch(join(place, path), { recursive: WATCHES_TREES }, note);
      watcher.on('error', (error) => this.goBlind(root, watched, error));
      watched.folders.get(path)?.close();
      watched.folders.set(path, watcher);
    } catch (error) {
      // The listing names a folder that cannot be read.
      if (!isGone(error) && (error as NodeJS.ErrnoException).code !== 'EACCES') this.goBlind(root, watched, error);
    }
  }

  private watchRules(root: string, place: string, watched: WatchedRoot): void {
    const old = watched.ofRules;
    watched.ofRules = this.tree.ruleFiles(root).flatMap((file) => {
      const fromRoot = relative(place, file).replaceAll(sep, '/');
      // On Windows a file on another drive has no relative path.
      const path = /^[a-z]:/i.test(fromRoot) ? '..' : fromRoot;
      const folder = realPathOf(dirname(file));
      const note = (_event: string, name: string | null): unknown =>
        name === basename(file) && this.note({ root, path });
      try {
        return folder === undefined ? [] : [watch(folder, note).on('error', () => this.listener.onLostTrack())];
      } catch {
        // The next comparison with the disk reads the rules anew.
        return [];
      }
    });
    for (const watcher of old) watcher.close();
  }

  private goBlind(root: string, watched: WatchedRoot, error: unknown): void {
    if (!watched.isBlind && !isGone(error)) {
      this.listener.onWarning(`${root} cannot be watched (${messageOf(error)}), so it is listed anew for each query.`);
    }
    watched.isBlind = true;
  }

  private note(file: FileRef): void {
    this.eventCount++;
    this.changed.set(fileKey(file), file);
    this.timer ??= setTimeout(() => this.report(), GATHER_MS);
  }

  private report(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const files = [...this.changed.values()];
    if (this.eventCount > EVENTS_OF_A_FLOOD) this.listener.onLostTrack();
    this.changed.clear();
    this.eventCount = 0;
    if (files.length > 0) void this.listener.onChanges(files);
  }
}

function identityOf(root: string): string {
  const place = placeOf(root);
  const stats = statsOf(place);
  return [place, stats?.dev, stats?.ino].join('\0');
}
