import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { GlossError } from '../../common/errors';
import { MAX_FILE_BYTES } from '../../common/limits';
import type { DiskRoot, Folder } from './diskRoot';
import { childPath, nameOf, parentPath, pathWithin, realPathOf } from '../paths';
import * as reasons from '../skipReasons';
import type { Listing, ListOptions } from '../fileTree';

/** Synchronous calls list several times faster than asynchronous ones. Between slices, queries get their turn. */
const SLICE_MS = 10;
const ENTRIES_BETWEEN_CLOCK_READS = 128;

/** One listing of a root on disk. It follows no link, so each file is met once and no loop is entered. */
export class Walk {
  private readonly listing: Listing = { files: [], skipped: [] };
  private readonly pending: { parent: Folder | undefined; path: string }[] = [];
  private sliceEnd = performance.now() + SLICE_MS;

  constructor(
    private readonly rootName: string,
    private readonly root: DiskRoot,
    private readonly allRoots: DiskRoot[],
    private readonly options: ListOptions,
  ) {}

  async run(): Promise<Listing> {
    const { under = '' } = this.options;
    this.root.forgetLinksAt(under);
    if (under === '') this.pending.push({ parent: undefined, path: '' });
    else this.visitPath(under);
    let visited = 0;
    for (const { parent, path } of this.pending) {
      this.options.onFolder?.(path);
      const entries = this.entriesOf(path);
      const names = entries.map(({ name }) => name);
      const folder = this.root.enter(parent, path, names);
      for (const entry of entries) {
        this.visit(folder, entry.name, entry);
        if (visited++ % ENTRIES_BETWEEN_CLOCK_READS === 0) await this.giveWay();
      }
    }
    return this.listing;
  }

  private async giveWay(): Promise<void> {
    if (performance.now() > this.sliceEnd) {
      await setImmediate();
      this.sliceEnd = performance.now() + SLICE_MS;
    }
    if (this.options.signal?.aborted) throw new GlossError('cancelled', 'The listing of files was cancelled.');
  }

  private entriesOf(path: string): Dirent[] {
    try {
      return readdirSync(this.absolute(path), { withFileTypes: true });
    } catch (error) {
      this.skipAfter(error, path);
      return [];
    }
  }

  private visitPath(path: string): void {
    const parent = this.root.folderAt(parentPath(path));
    if (!parent) return;
    // The folder may have been replaced, ignore files and all.
    parent.children.delete(nameOf(path));
    try {
      const stats = lstatSync(this.absolute(path));
      if (this.isOwnName(stats.isSymbolicLink() ? parent.path : path)) this.visit(parent, nameOf(path), stats);
    } catch (error) {
      if (this.root.counts(path) && this.isWanted(path)) this.skipAfter(error, path);
    }
  }

  /** False for a path through a link, and for the old letter case of a renamed file, which many disks still find. */
  private isOwnName(path: string): boolean {
    const real = realPathOf(this.absolute(path));
    return real === undefined || real.normalize() === join(this.root.realPath, path).normalize();
  }

  private visit(parent: Folder, name: string, entry: Dirent | Stats): void {
    const path = childPath(parent.path, name);
    // On Windows a folder's entries call every reparse point a link, even a plain file in OneDrive.
    const kind = entry.isSymbolicLink() ? (statsOf(this.absolute(path)) ?? entry) : entry;
    if (kind.isDirectory()) {
      if (this.root.admits(parent, path, name, true)) this.pending.push({ parent, path });
    } else if (kind.isSymbolicLink()) {
      this.visitLink(parent, path, name);
    } else if (this.isWanted(path) && this.root.admits(parent, path, name, false)) {
      this.visitFile(path);
    }
  }

  private visitFile(path: string): void {
    try {
      const stats = lstatSync(this.absolute(path));
      const { size, mtimeMs, ctimeMs } = stats;
      if (!stats.isFile()) this.skip(path, reasons.NOT_REGULAR);
      else if (size > MAX_FILE_BYTES) this.skip(path, reasons.tooLarge(size));
      else this.listing.files.push({ path, size, mtimeMs, ctimeMs });
    } catch (error) {
      this.skipAfter(error, path);
    }
  }

  /** A link is listed as skipped unless its target is indexed under its own name. */
  private visitLink(parent: Folder, path: string, name: string): void {
    const target = realPathOf(this.absolute(path));
    const isFolder = target !== undefined && statsOf(target)?.isDirectory() === true;
    this.root.links.set(path, target);
    if (!(isFolder || this.isWanted(path)) || !this.root.admits(parent, path, name, isFolder)) return;
    if (target === undefined) return this.skip(path, reasons.BROKEN_LINK);
    const verdicts = this.allRoots.flatMap((root) => {
      const within = pathWithin(root.realPath, target);
      return within === undefined ? [] : [root.counts(within, isFolder)];
    });
    if (!verdicts.includes(true)) this.skip(path, verdicts.length > 0 ? reasons.LINK_TO_IGNORED : reasons.LINK_OUT);
  }

  private skipAfter(error: unknown, path: string): void {
    if (!reasons.isGone(error)) this.skip(path, reasons.unreadable(error));
    else if (path.includes('\uFFFD')) this.skip(path, reasons.UNDECODABLE_NAME);
  }

  private skip(path: string, reason: string): void {
    this.listing.skipped.push({ root: this.rootName, path, reason });
  }

  private isWanted(path: string): boolean {
    return this.options.wanted?.(path) ?? true;
  }

  private absolute(path: string): string {
    return `${this.root.realPath}/${path}`;
  }
}

export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
