import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import envPaths from 'env-paths';
import { messageOf } from '../../common/errors';
import type { Model } from '../../model/model';
import type { Log } from '../../protocol/engine';
import { placeOf } from '../../workspace/disk/diskTree';
import { isUri } from '../../workspace/paths';
import { isGone } from '../../workspace/skipReasons';
import { shortHash } from '../indexing/fingerprint';
import type { RootFiles } from '../indexing/rootFiles';
import type { Sources } from '../indexing/sources';
import { type CachedRoot, encodeCacheFile, readCacheFile, writeCacheFile } from './cacheFile';
import { pruneCache } from './pruneCache';
import { scrub } from './scrub';

const EXTENSION = '.gloss-index';
/** New text is written in passing once this share of a root has changed, and otherwise on closing. */
const SHARE_WORTH_WRITING = 0.1;
const WRITE_DELAY_MS = 15_000;
/** Removed text goes soon. A write costs more with a larger index, so that waits longer. */
const REMOVAL_DELAY = { baseMs: 300, msPerPassage: 0.2 };

/**
 * A file for each root, model, build of the readers and settings. A file appears whole, by a rename, and says by its
 * stamps what it covers, so processes share the folder without locks. No failure here fails indexing.
 */
export class Cache {
  private readonly folder: string;
  private readonly variant: string;
  private lastWrite = Promise.resolve();
  private planned: { timer: NodeJS.Timeout; atMs: number } | undefined;
  private hasWarned = false;
  private hasPruned = false;

  constructor(
    folder: string | undefined,
    private readonly model: Model,
    private readonly log: Log,
    private readonly isTrusted: boolean,
  ) {
    this.folder = folder || envPaths('gloss', { suffix: '' }).cache;
    this.variant = shortHash(model.id, readersBuild());
  }

  /** Undefined when the root has no snapshot that can be used. It never rejects. */
  async load(root: string, snapshotKey: string): Promise<CachedRoot | undefined> {
    if (isUri(root) || !this.isTrusted) return undefined;
    return this.read(root, snapshotKey).catch(() => undefined);
  }

  /** Calls `save` after a while, if the roots' changes call for a write. */
  plan(roots: Iterable<RootFiles>, save: () => void): void {
    const delayMs = Math.min(...[...roots].map(writeDelayOf));
    const atMs = performance.now() + delayMs;
    if (atMs >= (this.planned?.atMs ?? Infinity)) return;
    clearTimeout(this.planned?.timer);
    this.planned = { timer: setTimeout(save, delayMs), atMs };
  }

  /** Takes the root's snapshot now, if it has changed, and writes it in turn. */
  write(files: RootFiles): void {
    const { root, keys, index, unwritten } = files;
    files.unwritten = { count: 0, removesText: false };
    if (unwritten.count === 0 || isUri(root)) return;
    const path = this.pathOf(root, keys.snapshotKey);
    const parts = encodeCacheFile({ root, readingKey: keys.readingKey, rows: files.rows() }, index);
    this.inTurn(() => makeFolder(this.folder).then(() => writeCacheFile(path, parts)));
  }

  /** Resolves when the roots are written, and none of their cache files holds text that is gone. It never rejects. */
  save(roots: Iterable<RootFiles>, sources: Sources): Promise<void> {
    clearTimeout(this.planned?.timer);
    this.planned = undefined;
    for (const files of [...roots].filter(({ root }) => !isUri(root))) {
      this.write(files);
      const own = this.pathOf(files.root, files.keys.snapshotKey);
      for (const path of this.filesOf(files.root).filter((other) => other !== own)) {
        // Another process may have pruned it.
        this.inTurn(() => scrub(path, files, sources).catch((error) => isGone(error) || Promise.reject(error)));
      }
    }
    if (!this.hasPruned) this.inTurn(() => pruneCache(this.folder));
    this.hasPruned = true;
    return this.lastWrite;
  }

  close(roots: Iterable<RootFiles>, sources: Sources): Promise<void> {
    return this.save(
      [...roots].filter(({ unwritten }) => unwritten.count > 0),
      sources,
    );
  }

  private async read(root: string, snapshotKey: string): Promise<CachedRoot | undefined> {
    const path = this.bestPathFor(root, snapshotKey);
    const cached = await readCacheFile(path, this.model);
    if (!cached) this.log('info', `The cached index of ${root} is damaged or of another version, so it is built anew.`);
    if (cached?.root !== root) return undefined;
    // Pruning goes by this time. Windows does not set it through a handle that was opened for reading.
    await utimes(path, new Date(), new Date()).catch(() => {});
    return cached;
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
    this.log(
      'warning',
      `The index cannot be cached in ${this.folder} (${causeOf(error)}). Search works, but the next start indexes again. ${advice}`,
    );
  }

  /** Settings have files of their own, so that one narrow search does not cost the index of the whole root. */
  private pathOf(root: string, snapshotKey: string): string {
    return join(this.folder, `${prefixOf(root)}${this.variant}-${shortHash(root, snapshotKey)}${EXTENSION}`);
  }

  /** A snapshot made under other settings still has most files right. The largest has the most. */
  private bestPathFor(root: string, snapshotKey: string): string {
    const own = this.pathOf(root, snapshotKey);
    if (existsSync(own)) return own;
    const others = this.filesOf(root).filter((path) => path.includes(`-${this.variant}-`));
    return others.sort((a, b) => statSync(b).size - statSync(a).size)[0] ?? own;
  }

  /** Of any model, build and settings. */
  private filesOf(root: string): string[] {
    const prefix = prefixOf(root);
    return (attempt(() => readdirSync(this.folder)) ?? [])
      .filter((name) => name.startsWith(prefix) && name.endsWith(EXTENSION))
      .map((name) => join(this.folder, name));
  }
}

/** The same for all names of one folder. */
function prefixOf(root: string): string {
  return `${shortHash(placeOf(root))}-`;
}

function writeDelayOf({ root, unwritten, size, index }: RootFiles): number {
  if (isUri(root)) return Infinity;
  if (unwritten.removesText) return REMOVAL_DELAY.baseMs + REMOVAL_DELAY.msPerPassage * index.passageCount;
  return unwritten.count > size * SHARE_WORTH_WRITING ? WRITE_DELAY_MS : Infinity;
}

/** Differs with any change to the code or the grammars that make passages, so that no version needs raising. */
function readersBuild(): string {
  const worker = require.resolve('#dist/parseWorker.js');
  const grammars = join(dirname(worker), 'grammars');
  const names = attempt(() => readdirSync(grammars).sort()) ?? [];
  return shortHash(readFileSync(worker), ...names.map((name) => `${name} ${statSync(join(grammars, name)).size}`));
}

/** Node's recursive `mkdir` never ends where a folder exists but refuses new ones as missing, as /proc does. */
async function makeFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await makeFolder(dirname(folder));
  await mkdir(folder, 0o700).catch((error) => (error.code === 'EEXIST' ? undefined : Promise.reject(error)));
}

/** Without the name of the temporary file, which Node puts in its message. */
function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
