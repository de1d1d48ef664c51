import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import envPaths from 'env-paths';
import { readSnapshot, type Snapshot } from '../../index/store/snapshot';
import type { Model } from '../../model/model';
import { messageOf } from '../../common/errors';
import { isUri } from '../../workspace/paths';
import { shortHash } from '../indexing/fingerprint';
import type { Log } from '../messages';
import { pruneCache } from './pruneCache';
import type { RootFiles, StoredStates } from '../indexing/rootFiles';

const EXTENSION = '.gloss-index';

type CacheKey = Pick<RootFiles, 'root' | 'settingsKey'>;

/**
 * A snapshot file for each root, model, build of the readers and settings. A file appears whole, by a rename, and says
 * by its stamps what it covers, so processes share the folder without locks. No failure here fails indexing.
 */
export class Cache {
  private readonly folder: string;
  private readonly variant: string;
  private lastWrite = Promise.resolve();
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
  async load(key: CacheKey): Promise<Snapshot<StoredStates> | undefined> {
    if (isUri(key.root) || !this.isTrusted) return undefined;
    return this.read(key).catch(() => undefined);
  }

  /** Takes the snapshots now, and resolves when they and all earlier ones are written. It never rejects. */
  save(roots: Iterable<RootFiles>): Promise<void> {
    for (const files of roots) {
      if (files.unwritten === 0 || isUri(files.root)) continue;
      const [path, parts] = [this.pathOf(files), files.snapshot()];
      this.lastWrite = this.lastWrite.then(() => this.write(path, parts)).catch((error) => this.warn(error));
    }
    if (!this.hasPruned) this.lastWrite = this.lastWrite.then(() => pruneCache(this.folder));
    this.hasPruned = true;
    return this.lastWrite;
  }

  private async read(key: CacheKey): Promise<Snapshot<StoredStates> | undefined> {
    const file = await open(this.bestPathFor(key));
    try {
      const source = { size: (await file.stat()).size, readv: (parts: Uint8Array[]) => file.readv(parts) };
      const snapshot = await readSnapshot<StoredStates>(this.model, key.root, source);
      // Pruning goes by this time.
      if (snapshot) await file.utimes(new Date(), new Date()).catch(() => {});
      else this.log('info', `The cached index of ${key.root} is damaged or of another version, so it is built anew.`);
      return snapshot;
    } finally {
      await file.close();
    }
  }

  /** No fsync: after a power cut the checksum finds a torn file, which costs only a rebuild. */
  private async write(path: string, parts: Uint8Array[]): Promise<void> {
    const temporary = `${path}.${process.pid}.${randomBytes(4).toString('hex')}.tmp`;
    await makeFolder(this.folder);
    // The snapshot holds the workspace's text, which other users may have no right to read.
    const file = await open(temporary, 'wx', 0o600);
    try {
      const { bytesWritten } = await file.writev(parts).finally(() => file.close());
      if (bytesWritten < parts.reduce((sum, part) => sum + part.length, 0)) throw new Error('the disk is full');
      await rename(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
  }

  private warn(error: unknown): void {
    if (this.hasWarned) return;
    this.hasWarned = true;
    this.log(
      'warning',
      `The index cannot be cached in ${this.folder} (${causeOf(error)}). Search works, but the next start indexes again. Free some space, or choose a writable cache folder.`,
    );
  }

  /** Settings have files of their own, so that one narrow search does not cost the index of the whole root. */
  private pathOf({ root, settingsKey }: CacheKey): string {
    return join(this.folder, `${this.prefixOf(root)}${shortHash(settingsKey)}${EXTENSION}`);
  }

  /** A snapshot made under other settings still has most files right. The largest has the most. */
  private bestPathFor(key: CacheKey): string {
    const own = this.pathOf(key);
    if (existsSync(own)) return own;
    const prefix = this.prefixOf(key.root);
    const others = readdirSync(this.folder)
      .filter((name) => name.startsWith(prefix) && name.endsWith(EXTENSION))
      .map((name) => join(this.folder, name));
    return others.sort((a, b) => statSync(b).size - statSync(a).size)[0] ?? own;
  }

  private prefixOf(root: string): string {
    return `${shortHash(root)}-${this.variant}-`;
  }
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
