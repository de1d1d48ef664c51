import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import envPaths from 'env-paths';
import { messageOf } from '../../common/errors';
import { SegmentError } from '../../index/segment';
import type { Model } from '../../model/model';
import type { Log } from '../../protocol/engine';
import type { ListedFile } from '../../workspace/fileTree';
import { isUri } from '../../workspace/paths';
import type { FileRow } from '../indexing/fileState';
import { shortHash } from '../indexing/fingerprint';
import type { RootFiles } from '../indexing/rootFiles';
import type { Sources } from '../indexing/sources';
import { CacheFile, makeFolder, removeCacheFile, writeCacheFile } from './cacheFile';
import { attempt, largestFamily, type Loaded, loadFile, mostAlikeFamily } from './load';
import { type CacheName, familyOf, namesIn, newName, rootPartOf } from './names';
import { pruneCache } from './pruneCache';
import { scrubOthers } from './scrub';
import { type Batch, nextBatch, type Shelf } from './shelves';

/** Removed text goes soon, but not again and again while a branch is being switched. New text is in no hurry. */
const DELAY_MS = { afterRemoval: 300, otherwise: 15_000 };

export interface CacheOptions {
  folder?: string;
  model: Model;
  log: Log;
  /** False for a rebuild. */
  isTrusted: boolean;
  fullSegment: number;
}

/**
 * Each root's index lies in several files. A file appears whole, never changes, and says by its stamps what it covers,
 * so processes share the folder without locks. No failure here fails indexing.
 */
export class Cache {
  private readonly folder: string;
  private readonly variant: string;
  private lastWrite = Promise.resolve();
  private planned: { timer: NodeJS.Timeout; atMs: number } | undefined;
  private isFlushing = false;
  private hasWarned = false;
  private hasPruned = false;

  constructor(private readonly options: CacheOptions) {
    this.folder = options.folder || envPaths('gloss', { suffix: '' }).cache;
    this.variant = shortHash(options.model.id, readersBuild());
  }

  /** The root's usable files under these settings or else under others, newest first. It never rejects. */
  async load(root: string, snapshotKey: string): Promise<Loaded[]> {
    const family = familyOf(root, this.variant, snapshotKey);
    const ofRoot = this.usableFor(root, rootPartOf(root));
    const own = ofRoot.filter((name) => name.family === family);
    const names = own.length > 0 ? own : largestFamily(this.folder, ofRoot);
    // Pruning goes by this time. Lending to another root is no use, or a removed worktree's text might never go.
    if (names.length > 0) attempt(() => utimesSync(join(this.folder, names[0].name), new Date(), new Date()));
    return this.loadAll(root, names, own.length === 0);
  }

  /** The files of another root that looks like a worktree or clone of this one. Their rows are yet to be checked. */
  async borrow(root: string, listed: ListedFile[]): Promise<Loaded[]> {
    const rootPart = rootPartOf(root);
    const ofOthers = this.usableFor(root).filter((name) => name.root !== rootPart);
    return this.loadAll(root, mostAlikeFamily(this.folder, ofOthers, listed), true);
  }

  /** Writes a root's new files once they fill a segment, and calls `save` after a while if anything else has changed. */
  plan(roots: RootFiles[], isIdle: boolean, save: () => void): void {
    const full = roots.find(({ loose }) => loose.passages >= this.options.fullSegment);
    if (full && !this.isFlushing) {
      this.isFlushing = true;
      // A save may have taken them by then.
      this.inTurn(async () => {
        this.isFlushing = false;
        if (full.loose.passages >= this.options.fullSegment) await this.write(full, { replaces: [], takesLoose: true });
      });
    }
    const removes = roots.some(({ hasRemovedText }) => hasRemovedText);
    if (!removes && !(isIdle && roots.some(({ hasChanged }) => hasChanged))) return;
    const delayMs = removes && isIdle ? DELAY_MS.afterRemoval : DELAY_MS.otherwise;
    const atMs = performance.now() + delayMs;
    if (atMs >= (this.planned?.atMs ?? Infinity)) return;
    clearTimeout(this.planned?.timer);
    this.planned = { timer: setTimeout(save, delayMs), atMs };
  }

  /** Resolves when the roots are written, and none of their cache files holds text that is gone. It never rejects. */
  save(roots: RootFiles[], sources: Sources): Promise<void> {
    clearTimeout(this.planned?.timer);
    this.planned = undefined;
    for (const files of roots) this.inTurn(() => this.saveRoot(files, sources));
    if (!this.hasPruned) this.inTurn(() => pruneCache(this.folder));
    this.hasPruned = true;
    return this.lastWrite;
  }

  /** Writes what the cache lacks of a root that is no longer searched, and lets go of its files. */
  release(files: RootFiles, sources: Sources): void {
    this.inTurn(async () => isBehind(files) && this.saveRoot(files, sources));
    this.inTurn(async () => files.closeFiles());
  }

  async close(roots: RootFiles[], sources: Sources): Promise<void> {
    void this.save(roots.filter(isBehind), sources);
    for (const files of roots) this.release(files, sources);
    await this.lastWrite;
  }

  private usableFor(root: string, nameStart = ''): CacheName[] {
    if (isUri(root) || !this.options.isTrusted) return [];
    return namesIn(this.folder, nameStart).filter(({ variant, writer }) => variant === this.variant && !writer);
  }

  private async loadAll(root: string, names: CacheName[], isBorrowed: boolean): Promise<Loaded[]> {
    const paths = names.map(({ name }) => join(this.folder, name));
    const all = await Promise.all(paths.map((path) => loadFile(path, root, this.options.model, isBorrowed)));
    if (all.includes(undefined))
      this.options.log('info', `A part of the cached index of ${root} is damaged or gone, so it is built anew.`);
    return all.filter((loaded) => loaded !== undefined);
  }

  private familyOf({ root, keys }: RootFiles): string {
    return familyOf(root, this.variant, keys.snapshotKey);
  }

  private async saveRoot(files: RootFiles, sources: Sources): Promise<void> {
    if (isUri(files.root)) return this.writeAll(files);
    this.outdateMissing(files);
    await this.writeAll(files);
    const { folder, options } = this;
    await scrubOthers(folder, this.familyOf(files), { files, sources, model: options.model }, (error) =>
      this.warn(error),
    );
  }

  /** Those that could not be written, and those that were deleted, unless another process has written in their place. */
  private outdateMissing(files: RootFiles): void {
    const present = namesIn(this.folder, this.familyOf(files)).flatMap(({ name, writer }) => (writer ? [] : name));
    const ours = files.cacheNames();
    const isOnlyWriter = present.every((name) => ours.has(name));
    for (const shelf of files.shelves)
      shelf.isOutdated ||= !shelf.file || (isOnlyWriter && !present.includes(shelf.file.name));
  }

  /** Changes that come meanwhile wait for the next save, so that this one ends. */
  private async writeAll(files: RootFiles): Promise<void> {
    files.hasChanged = files.hasRemovedText = false;
    const due = new Set(files.shelves);
    for (let loose = files.loose; ; loose = { files: 0, passages: 0 }) {
      const batch = nextBatch(
        [...files.shelves].filter((shelf) => due.has(shelf)),
        loose,
        this.options.fullSegment,
      );
      if (!batch) return;
      await this.write(files, batch);
    }
  }

  private async write(files: RootFiles, batch: Batch): Promise<void> {
    // Sealing holds the thread, so queries get a turn before it.
    await setImmediate();
    try {
      const { shelf, rows } = files.shelve(batch);
      try {
        if (shelf && !isUri(files.root)) await this.putInFile(shelf, rows, files);
      } finally {
        if (!shelf?.file) shelf?.segment.keepInMemory();
      }
    } catch (error) {
      if (!(error instanceof SegmentError)) this.warn(error);
      else if (files.forgetDamaged() && batch.replaces.every((old) => files.shelves.has(old)))
        return this.write(files, batch);
    }
    // They may hold removed text, so they go even if nothing could take their place.
    for (const old of batch.replaces) {
      files.shelves.delete(old);
      old.file?.close();
      if (old.file && !old.isBorrowed) await removeCacheFile(old.file.path).catch((error) => this.warn(error));
    }
  }

  private async putInFile(shelf: Shelf, rows: FileRow[], files: RootFiles): Promise<void> {
    const [path, { readingKey }] = [join(this.folder, newName(this.familyOf(files))), files.keys];
    // Its old file is about to be closed, whether or not the new one can be written.
    const bytes = shelf.segment.bytes();
    shelf.segment.keepIn(bytes);
    await makeFolder(this.folder);
    await writeCacheFile(path, { readingKey, rows }, bytes);
    shelf.file = attempt(() => new CacheFile(path));
    if (shelf.file) shelf.segment.keepIn(shelf.file);
  }

  private inTurn(step: () => Promise<unknown>): void {
    this.lastWrite = this.lastWrite.then(step).then(
      () => {},
      (error) => this.warn(error),
    );
  }

  private warn(error: unknown): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    const { code } = error as NodeJS.ErrnoException;
    const advice =
      code === 'ENOSPC' || code === 'EDQUOT'
        ? 'Free some space, or choose another cache folder.'
        : 'Choose a cache folder that you can write to, and that no other program holds open.';
    this.options.log(
      'warning',
      `The index cannot be cached in ${this.folder} (${causeOf(error)}). Search works, but the next start indexes again. ${advice}`,
    );
  }
}

/** Whether the root's cache files lack something, or hold too much. */
function isBehind({ root, hasChanged, hasRemovedText }: RootFiles): boolean {
  return (hasChanged || hasRemovedText) && !isUri(root);
}

/** Differs with any change to the code or the grammars that make passages, so that no version needs raising. */
function readersBuild(): string {
  const worker = require.resolve('#dist/parseWorker.bundle.js');
  const grammars = join(dirname(worker), 'grammars');
  const names = attempt(() => readdirSync(grammars).sort()) ?? [];
  return shortHash(readFileSync(worker), ...names.map((name) => `${name} ${statSync(join(grammars, name)).size}`));
}

/** Without the name of the temporary file, which Node puts in its message. */
function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}
