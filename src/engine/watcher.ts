import { type FSWatcher, lstatSync, readdirSync, watch } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { FileRef } from '../protocol/engine';
import { messageOf } from '../common/errors';
import { DiskTree } from '../workspace/disk/diskTree';
import { childPath, isAtOrUnder, isUri, realPathOf } from '../workspace/paths';
import { isGone } from '../workspace/skipReasons';
import type { FileTree } from '../workspace/fileTree';
import type { Log } from './messages';

/** A save or a checkout is many events. */
const GATHER_MS = 30;
const FOLDERS_BETWEEN_TURNS = 200;
/** These watch a tree with one handle. Elsewhere each folder takes one, so ignored trees are left out. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

interface WatchedRoot {
  folders: Map<string, FSWatcher>;
  ofRules: FSWatcher[];
  changed: Set<string>;
  /** A watch could not be set, so only a new listing shows what has changed. */
  isBlind: boolean;
}

/** Reports changes on disk, for a host that has no watcher of its own. */
export class Watcher {
  private readonly roots = new Map<string, WatchedRoot>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly onChange: (files: FileRef[]) => void,
    private readonly log: Log,
  ) {}

  /** Watches the folders that count at and under a path, in place of those that were watched there. */
  async cover(workspace: FileTree, root: string, under: string): Promise<void> {
    if (isUri(root) || !(workspace instanceof DiskTree)) return;
    const watched = this.roots.get(root) ?? { folders: new Map(), ofRules: [], changed: new Set(), isBlind: false };
    this.roots.set(root, watched);
    if (under === '') this.watchRules(workspace, root, watched);
    else if (WATCHES_TREES) return;

    // The old watches stay until the new ones stand, so that no event falls between them.
    const old = watched.folders.has(under) ? [...watched.folders].filter(([path]) => isAtOrUnder(path, under)) : [];
    for (const [path] of old) watched.folders.delete(path);
    const pending = under === '' || isFolder(join(root, under)) ? [under] : [];
    for (const [count, path] of pending.entries()) {
      if (count % FOLDERS_BETWEEN_TURNS === FOLDERS_BETWEEN_TURNS - 1) await setImmediate();
      if (this.roots.get(root) !== watched) break;
      if (!workspace.counts({ root, path: `${path}/` })) continue;
      for (const name of this.watchFolder(root, watched, path)) pending.push(childPath(path, name));
    }
    for (const [, watcher] of old) watcher.close();
  }

  /** Reports at once what has happened so far. */
  async flush(): Promise<void> {
    if (this.roots.size === 0) return;
    // Two turns of the event loop hold a whole poll for events.
    await setImmediate();
    await setImmediate();
    for (const watched of this.roots.values()) if (watched.isBlind) watched.changed.add('');
    this.report();
  }

  close(): void {
    for (const { folders, ofRules } of this.roots.values()) {
      for (const watcher of [...folders.values(), ...ofRules]) watcher.close();
    }
    this.roots.clear();
    this.report();
  }

  /** Returns the names of the folders in it that need a watch of their own. */
  private watchFolder(root: string, watched: WatchedRoot, path: string): string[] {
    const folder = join(root, path);
    const note = (name: string | null): void => {
      this.note(watched, name ? childPath(path, name.replaceAll(sep, '/')) : path);
      // This is also how a root tells of its own deletion.
      if (path === '' && name === basename(root)) this.note(watched, '');
    };
    try {
      watched.folders.set(path, this.open(root, watched, folder, WATCHES_TREES, note));
      if (WATCHES_TREES) return [];
      return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
    } catch (error) {
      // The listing names a folder that cannot be read.
      const isListed = isGone(error) || (error as NodeJS.ErrnoException).code === 'EACCES';
      if (path === '' || !isListed) this.goBlind(root, watched, error);
      return [];
    }
  }

  private watchRules(workspace: DiskTree, root: string, watched: WatchedRoot): void {
    const old = watched.ofRules;
    watched.ofRules = workspace.ruleFiles(root).flatMap((file) => {
      const path = relative(realPathOf(root) ?? root, file).replaceAll(sep, '/');
      // On Windows a file on another drive has no relative path.
      const change = /^[a-z]:/i.test(path) ? '..' : path;
      const note = (name: string | null): unknown => name === basename(file) && this.note(watched, change);
      try {
        return [this.open(root, watched, dirname(file), false, note)];
      } catch {
        return [];
      }
    });
    for (const watcher of old) watcher.close();
  }

  private open(
    root: string,
    watched: WatchedRoot,
    folder: string,
    recursive: boolean,
    note: (name: string | null) => void,
  ): FSWatcher {
    return watch(folder, { recursive }, (_, name) => note(name)).on('error', (e) => this.goBlind(root, watched, e));
  }

  private goBlind(root: string, watched: WatchedRoot, error: unknown): void {
    if (!watched.isBlind && !isGone(error)) {
      this.log('warning', `${root} cannot be watched (${messageOf(error)}), so it is listed anew for each query.`);
    }
    watched.isBlind = true;
  }

  private note(watched: WatchedRoot, path: string): void {
    watched.changed.add(path);
    this.timer ??= setTimeout(() => this.report(), GATHER_MS);
  }

  private report(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const files = [...this.roots].flatMap(([root, { changed }]) => [...changed].map((path) => ({ root, path })));
    for (const { changed } of this.roots.values()) changed.clear();
    if (files.length > 0) this.onChange(files);
  }
}

function isFolder(path: string): boolean {
  try {
    return lstatSync(path).isDirectory();
  } catch {
    return false;
  }
}
