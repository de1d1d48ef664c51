import type { PassageIndex } from '../index/passageIndex';
import type { Snapshot } from '../index/store/snapshot';
import type { FileRef, SkippedFile } from '../protocol/engine';
import { GlossError } from '../common/errors';
import { parentPath } from '../workspace/paths';
import { type ListedFile, type Listing, sameStamp } from '../workspace/fileTree';
import type { Cache } from './cache/cache';
import { FileIndexer } from './fileIndexer';
import { type Parser, weightOf } from './parsing/parser';
import { isCovered, RootFiles, type StoredStates } from './indexing/rootFiles';
import type { Sources } from './sources';
import { Lane, WorkQueue } from './indexing/workQueue';

export interface IndexerParts {
  index: PassageIndex;
  parser: Parser;
  cache: Cache;
  mostPassages: number;
  /** Called before a place is listed, so that no later change to it can be missed. */
  beforeListing(sources: Sources, root: string, under: string): Promise<void>;
  onProgress(): void;
}

/** The work that a scan found. */
export interface Scan {
  /** Resolves when the index shows it. */
  done: Promise<unknown>;
  /** It is a few files, which go ahead of all others. */
  isEdit: boolean;
}

const MOST_FILES_OF_AN_EDIT = 20;
/** The cache is written in passing once this share of a root has changed, and otherwise on closing. */
const SHARE_WORTH_WRITING = 0.1;
const WRITE_DELAY_MS = 15_000;

/** Compares listings with what is indexed, and queues the files that differ. Scans run one at a time. */
export class Indexer {
  readonly queue: WorkQueue;
  readonly fileIndexer: FileIndexer;
  /** Roots that cannot be listed, and why. */
  readonly missingRoots = new Map<string, GlossError>();
  revision = 0;
  private readonly roots = new Map<string, RootFiles>();
  private readonly closing = new AbortController();
  private lastScan: Promise<unknown> = Promise.resolve();
  private prioritized = new Set<string>();
  private writeTimer: NodeJS.Timeout | undefined;

  constructor(
    private sources: Sources,
    private readonly parts: IndexerParts,
  ) {
    this.queue = new WorkQueue(
      () => parts.parser.capacity,
      () => this.noteProgress(),
    );
    this.fileIndexer = new FileIndexer(parts.index, parts.parser, parts.mostPassages);
  }

  setSources(sources: Sources): void {
    this.sources = sources;
    this.missingRoots.clear();
    for (const [root, files] of this.roots) {
      if (sources.roots.includes(root)) files.setKeys(sources.keysOf(root));
      else this.dropRoot(root);
    }
  }

  prioritize(files: FileRef[]): void {
    this.prioritized = new Set(files.map(keyOf));
    for (const key of this.prioritized) this.queue.promote(key, Lane.open);
  }

  scanAll(): Promise<Scan> {
    this.fileIndexer.retry();
    return this.scan(() => this.sources.roots.map((root) => ({ root, path: '' })));
  }

  /** A root that `scanAll` has not met yet is left to it. */
  scanPlaces(places: FileRef[]): Promise<Scan> {
    return this.scan(() => places.filter(({ root }) => this.roots.has(root) || this.missingRoots.has(root)));
  }

  get fileCount(): number {
    return [...this.roots.keys()].reduce((sum, root) => sum + (this.parts.index.rootIndex(root)?.files.size ?? 0), 0);
  }

  get skippedCount(): number {
    return [...this.roots.values()].reduce((sum, { problems }) => sum + problems.size, this.missingRoots.size);
  }

  skipped(): SkippedFile[] {
    return this.sources.roots.flatMap((root) => {
      const missing = this.missingRoots.get(root);
      const problems = missing ? [['', missing.message]] : [...(this.roots.get(root)?.problems ?? [])];
      return problems.sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, reason]) => ({ root, path, reason }));
    });
  }

  save(): Promise<void> {
    clearTimeout(this.writeTimer);
    this.writeTimer = undefined;
    return this.parts.cache.save(this.roots.values());
  }

  /** What is indexed by now goes to the cache. */
  async close(): Promise<void> {
    this.closing.abort();
    this.queue.clear();
    await Promise.all([this.parts.parser.close(), this.save()]);
  }

  private scan(placesOf: () => FileRef[]): Promise<Scan> {
    const scan = this.lastScan.then(async () => {
      for (;;) {
        const { sources } = this;
        const listings = await this.list(sources, placesOf());
        if (this.closing.signal.aborted) return { done: Promise.resolve(), isEdit: false };
        if (sources === this.sources) return this.apply(listings);
      }
    });
    this.lastScan = scan.catch(() => {});
    return scan;
  }

  private async list(sources: Sources, places: FileRef[]): Promise<RootListing[]> {
    const listings: RootListing[] = [];
    for (const root of sources.roots) {
      const paths = new Set(places.filter((place) => place.root === root).map(({ path }) => path));
      if (paths.size === 0) continue;
      const listing: RootListing = { root, places: paths, parts: [] };
      const load = async (): Promise<RootListing['cached']> =>
        this.roots.has(root) ? undefined : this.parts.cache.load({ root, ...sources.keysOf(root) });
      // Another thread reads it while this one lists, unless the root is likely to be missing still.
      const loading = this.missingRoots.has(root) ? undefined : load();
      try {
        if (this.missingRoots.has(root)) paths.add('');
        for (const path of outermost(paths)) {
          await this.parts.beforeListing(sources, root, path);
          listing.parts.push(await sources.list(root, path, this.closing.signal));
        }
      } catch (error) {
        if (!(error instanceof GlossError)) throw error;
        listing.error = error;
      }
      listings.push({ ...listing, cached: listing.error ? undefined : await (loading ?? load()) });
    }
    return listings;
  }

  private apply(listings: RootListing[]): Scan {
    const differing = listings.flatMap((listing) => {
      const { root, error } = listing;
      if (error) {
        // Its cache stays as it is, since a drive that was unplugged comes back.
        this.missingRoots.set(root, error);
        this.dropRoot(root);
        return [];
      }
      this.missingRoots.delete(root);
      const files = this.roots.get(root) ?? this.openRoot(listing);
      return this.compare(files, listing).map((file) => ({ files, file }));
    });
    const isEdit = differing.length <= MOST_FILES_OF_AN_EDIT;
    this.parts.parser.expect(differing.reduce((sum, { file }) => sum + file.size, 0));
    const tasks = differing.map(({ files, file }) => this.enqueue(files, file, isEdit));
    this.noteProgress();
    return { done: Promise.all(tasks), isEdit };
  }

  /** Forgets the files that are gone, and returns those that must be read. */
  private compare(files: RootFiles, { root, places, parts }: RootListing): ListedFile[] {
    const listed = parts.flatMap((part) => part.files);
    const skipped = parts.flatMap((part) => part.skipped);
    const present = new Set([...listed, ...skipped].map(({ path }) => path));
    for (const path of files.pathsAt(places)) if (!present.has(path)) files.forget(path);
    for (const { path, reason } of skipped) {
      files.forget(path);
      files.update(path, { problem: reason });
    }
    return listed.filter((file) => {
      const stamp = files.slotOf(file.path)?.state.stamp;
      // A file that was itself reported is read whatever its stamp says: a network drive's may lag.
      return (
        !stamp || !sameStamp(stamp, file) || places.has(file.path) || this.queue.has(keyOf({ root, path: file.path }))
      );
    });
  }

  private enqueue(files: RootFiles, { path, size }: ListedFile, isEdit: boolean): Promise<void> {
    const file = { root: files.root, path };
    const slot = files.open(path);
    const lane = isEdit ? Lane.edit : this.laneOf(file, slot.state.hash !== undefined);
    return this.queue.add(keyOf(file), lane, weightOf(size), () =>
      this.fileIndexer.update(this.sources, files, path, () => {
        return !this.closing.signal.aborted && this.roots.get(file.root) === files && files.slotOf(path) === slot;
      }),
    );
  }

  /** What the index has wrong goes before what it lacks. */
  private laneOf(file: FileRef, isKnown: boolean): Lane {
    if (this.prioritized.has(keyOf(file))) return Lane.open;
    if (isKnown) return Lane.changed;
    return this.sources.isDocument(file) ? Lane.document : Lane.rest;
  }

  /** The snapshot enters the index only after the listing, so that no query sees a cached file that is gone. */
  private openRoot({ root, cached }: RootListing): RootFiles {
    const { index, mostPassages } = this.parts;
    const files = new RootFiles(root, index, this.sources.keysOf(root), () => this.revision++);
    this.roots.set(root, files);
    if (cached && index.passageCount + cached.index.passageCount <= mostPassages) {
      index.setRoot(cached.index);
      files.restore(cached.extra);
    }
    return files;
  }

  private dropRoot(root: string): void {
    const files = this.roots.get(root);
    if (!files) return;
    void this.parts.cache.save([files]);
    this.roots.delete(root);
    this.parts.index.removeRoot(root);
    this.revision++;
  }

  private noteProgress(): void {
    if (this.closing.signal.aborted) return;
    if (!this.writeTimer && [...this.roots.values()].some(isWorthWriting)) {
      this.writeTimer = setTimeout(() => void this.save(), WRITE_DELAY_MS);
    }
    this.parts.onProgress();
  }
}

interface RootListing {
  root: string;
  /** The listing replaces all that is at or under these. */
  places: Set<string>;
  parts: Listing[];
  error?: GlossError;
  /** For a root that is not open yet. */
  cached?: Snapshot<StoredStates>;
}

function keyOf({ root, path }: FileRef): string {
  return `${root}\0${path}`;
}

function outermost(paths: ReadonlySet<string>): string[] {
  return [...paths].filter((path) => path === '' || !isCovered(parentPath(path), paths));
}

function isWorthWriting(files: RootFiles): boolean {
  return files.unwritten > files.size * SHARE_WORTH_WRITING;
}
