import { grouped } from '../../common/counted';
import { GlossError, messageOf } from '../../common/errors';
import type { PassageIndex } from '../../index/passageIndex';
import type { FileRef, IndexReport, SkippedFile, UnreadType } from '../../protocol/engine';
import { type ListedFile, sameStamp } from '../../workspace/fileTree';
import { isUri, outermost } from '../../workspace/paths';
import type { Cache } from '../cache/cache';
import type { CachedRoot } from '../cache/cacheFile';
import { type Parser, weightOf } from '../parsing/parser';
import type { FileWork } from './changeQueue';
import { fingerprintOf, trustedStamp } from './fingerprint';
import { Lane } from './lanes';
import { RootFiles } from './rootFiles';
import type { SourceListing, Sources } from './sources';
import { unreadTypes } from './unreadFiles';

export interface IndexerParts {
  index: PassageIndex;
  parser: Parser;
  cache: Cache;
  mostPassages: number;
  onIndexChange(): void;
}

interface RootListing {
  root: string;
  /** The listing replaces all that is at or under these. */
  places: Set<string>;
  parts: SourceListing[];
  error?: GlossError;
  /** For a root that is not open yet. */
  cached?: CachedRoot;
}

/** The two steps of indexing: compare a listing with the index, and update one file. The queue says when. */
export class Indexer {
  /** Roots that cannot be listed, and why. */
  readonly missingRoots = new Map<string, GlossError>();
  readonly roots = new Map<string, RootFiles>();
  readonly overLimit: string;
  parsedCount = 0;
  /** The number of passages when a file did not fit. Until there are fewer, new files are refused unread. */
  private fullAt: number | undefined;
  /** The roots that were listed whole under the present settings. */
  private readonly listedRoots = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    public sources: Sources,
    readonly parts: IndexerParts,
  ) {
    this.overLimit = `The index is at its limit of ${grouped(parts.mostPassages)} passages. Choose the folders to include, or exclude some.`;
  }

  get isFull(): boolean {
    return this.fullAt !== undefined;
  }

  get skippedCount(): number {
    return [...this.roots.values()].reduce((sum, { problems }) => sum + problems.size, this.missingRoots.size);
  }

  skipped(): SkippedFile[] {
    return this.sources.workspace.roots.flatMap((root) => {
      const missing = this.missingRoots.get(root);
      const problems = missing ? [['', missing.message]] : [...(this.roots.get(root)?.problems ?? [])];
      return problems.sort(([a], [b]) => (a < b ? -1 : 1)).map(([path, reason]) => ({ root, path, reason }));
    });
  }

  unread(): UnreadType[] {
    return unreadTypes([...this.roots.values()].map(({ unread }) => unread));
  }

  contents(): Omit<IndexReport, 'parsed' | 'tookMs'> {
    const { index } = this.parts;
    const files = [...this.roots.keys()].reduce((sum, root) => sum + index.paths(root).length, 0);
    return { files, passages: index.passageCount, skipped: this.skipped(), unread: this.unread() };
  }

  setSources(sources: Sources): void {
    for (const [root, files] of this.roots) {
      if (sources.workspace.roots.includes(root)) files.setKeys(sources.keysOf(root));
      else this.dropRoot(root);
    }
    this.sources = sources;
    this.missingRoots.clear();
    this.listedRoots.clear();
    this.fullAt = undefined;
  }

  /** Forgets the files that are gone, and returns the work on those that may differ. Throws if no root is left. */
  async compare(places: FileRef[] | 'everything'): Promise<FileWork[]> {
    const { sources } = this;
    const { roots } = sources.workspace;
    const listings: RootListing[] = [];
    for (const root of roots) {
      const paths = places === 'everything' ? this.wholeOf(root) : this.placesIn(root, places);
      if (paths.size > 0) listings.push(await this.list(sources, root, paths));
    }
    // New settings bring a comparison of their own.
    if (this.closing.signal.aborted || sources !== this.sources) return [];

    const differing = listings.flatMap((listing) => this.apply(listing));
    if (roots.length > 0 && this.missingRoots.size === roots.length) throw this.missingRoots.get(roots[0]);
    if (places === 'everything' && this.parts.index.passageCount < (this.fullAt ?? 0)) this.fullAt = undefined;
    const unrefused = differing.filter(({ files, file }) => !this.refusesUnread(files, file.path));
    this.parts.parser.expect(unrefused.reduce((sum, { file }) => sum + file.size, 0));
    return unrefused.map(({ files, file }) => this.workOn(files, file));
  }

  /** Resolves when the cache shows the index as it is now. */
  save(): Promise<void> {
    return this.parts.cache.save(this.roots.values(), this.sources);
  }

  /** Has the cache written after a while, if the changes so far call for it. */
  planSave(): void {
    this.parts.cache.plan(this.roots.values(), () => void this.save());
  }

  /** What is indexed by now goes to the cache. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.parts.parser.close(), this.parts.cache.close(this.roots.values(), this.sources)]);
  }

  /** A root that is not on disk is listed once: reading all of it again may mean fetching it. */
  private wholeOf(root: string): Set<string> {
    return new Set(isUri(root) && this.listedRoots.has(root) ? [] : ['']);
  }

  /** A root that no comparison of everything has met yet is left to the first. */
  private placesIn(root: string, places: FileRef[]): Set<string> {
    const paths = places.filter((place) => place.root === root).map(({ path }) => path);
    if (this.roots.has(root)) return new Set(paths);
    return new Set(this.missingRoots.has(root) && paths.length > 0 ? [''] : []);
  }

  private async list(sources: Sources, root: string, places: Set<string>): Promise<RootListing> {
    const load = async (): Promise<CachedRoot | undefined> =>
      this.roots.has(root) ? undefined : this.parts.cache.load(root, sources.keysOf(root).snapshotKey);
    // Another thread reads it while this one lists, unless the root is likely to be missing still.
    const loading = this.missingRoots.has(root) ? undefined : load();
    const parts: SourceListing[] = [];
    try {
      for (const path of outermost(places)) parts.push(await sources.list(root, path, this.closing.signal));
    } catch (error) {
      if (error instanceof GlossError) return { root, places, parts, error };
      throw error;
    }
    return { root, places, parts, cached: await (loading ?? load()) };
  }

  private apply(listing: RootListing): { files: RootFiles; file: ListedFile }[] {
    const { root, places, parts, error } = listing;
    if (error) {
      // Its cache stays as it is, since a drive that was unplugged comes back.
      this.missingRoots.set(root, error);
      this.dropRoot(root);
      return [];
    }
    this.missingRoots.delete(root);
    if (places.has('')) this.listedRoots.add(root);
    const files = this.roots.get(root) ?? this.openRoot(listing);
    const listed = parts.flatMap((part) => part.files);
    const skipped = parts.flatMap((part) => part.skipped);
    const unread = parts.flatMap((part) => part.unread);
    const present = new Set([...unread, ...[...listed, ...skipped].map(({ path }) => path)]);
    for (const path of files.pathsAt(places)) if (!present.has(path)) files.forget(path);
    for (const { path, reason } of skipped) {
      files.forget(path);
      files.update(path, { problem: reason });
    }
    for (const path of unread) {
      if (files.slotOf(path)?.state.isUnread) continue;
      files.forget(path);
      files.update(path, { isUnread: true });
    }
    return listed.flatMap((file) => {
      const stamp = files.slotOf(file.path)?.state.stamp;
      // A file that was itself reported is read whatever its stamp says: a network drive's may lag.
      return stamp && sameStamp(stamp, file) && !places.has(file.path) ? [] : [{ files, file }];
    });
  }

  private workOn(files: RootFiles, { path, size }: ListedFile): FileWork {
    const file = { root: files.root, path };
    const slot = files.open(path);
    const isCurrent = (): boolean =>
      !this.closing.signal.aborted && this.roots.get(file.root) === files && files.slotOf(path) === slot;
    // What the index has wrong goes before what it lacks.
    const lane = slot.state.hash ? Lane.changed : this.sources.isDocument(file) ? Lane.document : Lane.rest;
    const run = async (): Promise<void> => {
      try {
        if (isCurrent() && !this.refusesUnread(files, path)) await this.update(files, path, isCurrent);
      } catch (error) {
        if (error instanceof GlossError) {
          this.listedRoots.clear();
          throw error;
        }
        if (isCurrent()) files.replace(path, { problem: `It could not be indexed: ${messageOf(error)}` });
      }
    };
    return { file, lane, weight: weightOf(size), run };
  }

  /** Reads a file, and parses it only if its text differs. `isCurrent` turns false when it is dropped meanwhile. */
  private async update(files: RootFiles, path: string, isCurrent: () => boolean): Promise<void> {
    const { index, parser, mostPassages } = this.parts;
    const readAtMs = Date.now();
    const read = await this.sources.read({ root: files.root, path });
    if (!isCurrent()) return;
    if (read.kind === 'gone') return files.forget(path);
    const stamp = trustedStamp(read.stamp, readAtMs);
    if (read.kind === 'skipped') return files.replace(path, { stamp, problem: read.reason, isUnread: read.isUnread });

    const state = { stamp, ...fingerprintOf(read.file), isUnsaved: read.isUnsaved };
    const known = files.slotOf(path)!.state;
    if (known.hash === state.hash && known.readAs === state.readAs) {
      // An unsaved text that equals the saved one is no secret, and one that was saved since is none any more.
      return files.update(path, read.isUnsaved ? known : { ...known, ...state });
    }

    const { prepared, ...outcome } = await parser.parse(read.file);
    if (!isCurrent()) return;
    this.parsedCount++;
    const others = index.passageCount - index.passageCountOf(files.root, path);
    if (others + (prepared?.passageCount ?? 0) <= mostPassages) {
      return files.replace(path, { ...state, ...outcome }, prepared);
    }
    this.fullAt = others;
    files.replace(path, { problem: this.overLimit });
  }

  /** No stamp goes with a refusal, so a later comparison tries again. */
  private refusesUnread(files: RootFiles, path: string): boolean {
    const refuses = this.isFull && !this.parts.index.has(files.root, path);
    if (refuses) files.replace(path, { problem: this.overLimit });
    return refuses;
  }

  /** The snapshot enters the index only after the listing, so that no query sees a cached file that is gone. */
  private openRoot({ root, cached }: RootListing): RootFiles {
    const { index, mostPassages, onIndexChange } = this.parts;
    const files = new RootFiles(root, index, this.sources.keysOf(root), onIndexChange);
    this.roots.set(root, files);
    if (cached && index.passageCount + cached.index.passageCount <= mostPassages) {
      index.setRoot(cached.index);
      files.restore(cached.rows, cached.readingKey);
    }
    return files;
  }

  private dropRoot(root: string): void {
    const files = this.roots.get(root);
    if (!files) return;
    this.parts.cache.write(files);
    this.roots.delete(root);
    this.listedRoots.delete(root);
    this.parts.index.removeRoot(root);
    this.parts.onIndexChange();
  }
}
