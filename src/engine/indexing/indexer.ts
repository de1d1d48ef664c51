import { GlossError, messageOf } from '../../common/errors';
import type { PassageIndex } from '../../index/passageIndex';
import { RootIndex } from '../../index/rootIndex';
import type { FileRef, IndexReport, SkippedFile, UnreadType } from '../../protocol/engine';
import { type ListedFile, sameStamp } from '../../workspace/fileTree';
import { isUri } from '../../workspace/paths';
import type { Cache } from '../cache/cache';
import { type Parser, weightOf } from '../parsing/parser';
import { applyListing } from './applyListing';
import type { FileWork } from './changeQueue';
import { Lane } from './lanes';
import { listNewRoot, listRoot, type RootListing } from './listRoot';
import { PassageLimit } from './passageLimit';
import { RootFiles, type RootListener } from './rootFiles';
import type { Sources } from './sources';
import { unreadTypes } from './unreadFiles';
import { updateFile } from './updateFile';

export interface IndexerParts extends RootListener {
  index: PassageIndex;
  parser: Parser;
  cache: Cache;
  mostPassages: number;
  /** New source files of more bytes than this get a quick pass first, if anyone can search meanwhile. */
  bytesForQuickPass: number;
  /** Has the queue update these files. */
  update(files: FileRef[]): Promise<void>;
}

interface Differing {
  files: RootFiles;
  file: ListedFile;
}

/** The two steps of indexing: compare a listing with the index, and update one file. The queue says when. */
export class Indexer {
  /** Roots that cannot be listed, and why. */
  readonly missingRoots = new Map<string, GlossError>();
  readonly roots = new Map<string, RootFiles>();
  readonly limit: PassageLimit;
  parsedCount = 0;
  /** The roots that were listed whole under the present settings. */
  private readonly listedRoots = new Set<string>();
  private readonly closing = new AbortController();

  constructor(
    public sources: Sources,
    readonly parts: IndexerParts,
  ) {
    this.limit = new PassageLimit(parts.mostPassages, parts.index, this.roots, parts.update);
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
    const files = [...this.roots.values()].reduce((sum, root) => sum + root.index.files.size, 0);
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
    this.limit.reconsider(true);
  }

  /** Forgets the files that are gone, and returns the work on those that may differ. Throws if no root is left. */
  async compare(places: FileRef[] | 'everything'): Promise<FileWork[]> {
    const { roots } = this.sources.workspace;
    const differing = await this.listAndApply(places);
    if (!differing) return [];
    if (roots.length > 0 && this.missingRoots.size === roots.length) throw this.missingRoots.get(roots[0]);
    if (places === 'everything') this.limit.reconsider(false);
    const unrefused = differing.filter(({ files, file }) => !this.refusesUnread(files, file.path));
    this.parts.parser.expect(unrefused.reduce((sum, { file }) => sum + file.size, 0));
    const work = unrefused.map(({ files, file }) => ({ files, file, lane: this.laneOf(files, file) }));
    const newBytes = work.reduce((sum, { file, lane }) => sum + (lane === Lane.rest ? file.size : 0), 0);
    const { watch, code = true } = this.sources.settings;
    const startsQuickly = watch !== undefined && code && newBytes > this.parts.bytesForQuickPass;
    return work.map(({ files, file, lane }) => this.workOn(files, file, lane, startsQuickly));
  }

  /** Resolves when the cache shows the index as it is now. */
  save(): Promise<void> {
    return this.parts.cache.save([...this.roots.values()], this.sources);
  }

  /** Has the cache written after a while, if the changes so far call for it. */
  planSave(isIdle: boolean): void {
    this.parts.cache.plan([...this.roots.values()], isIdle, () => void this.save());
  }

  /** Forgets the files whose part of the index could not be read, so that they are indexed again. False if none. */
  forgetDamaged(): boolean {
    return [...this.roots.values()].filter((files) => files.forgetDamaged()).length > 0;
  }

  /** What is indexed by now goes to the cache. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.parts.parser.close(), this.parts.cache.close([...this.roots.values()], this.sources)]);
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

  /** Undefined if the settings changed meanwhile, since new ones bring a comparison of their own. */
  private async listAndApply(places: FileRef[] | 'everything'): Promise<Differing[] | undefined> {
    const { sources } = this;
    const parts = { sources, cache: this.parts.cache, signal: this.closing.signal };
    const listings: [RootFiles, RootListing][] = [];
    const opened: RootFiles[] = [];
    try {
      for (const root of sources.workspace.roots) {
        const paths = places === 'everything' ? this.wholeOf(root) : this.placesIn(root, places);
        const known = this.roots.get(root);
        if (paths.size === 0) continue;
        if (known) {
          listings.push([known, await listRoot(root, paths, parts)]);
          continue;
        }
        // A root that is likely to be missing still does not have its cache read each time.
        const again = this.missingRoots.has(root) ? await listRoot(root, paths, parts) : undefined;
        const room = opened.reduce((left, { index }) => left - index.counts.passageCount, this.limit.room);
        const files = new RootFiles(new RootIndex(root, this.parts.index.model), sources.keysOf(root), this.parts);
        opened.push(files);
        listings.push([files, again?.error ? again : await listNewRoot(files, room, parts)]);
      }
      if (this.closing.signal.aborted || sources !== this.sources) return undefined;
      return listings.flatMap(([files, listing]) => this.apply(files, listing));
    } finally {
      for (const files of opened) if (this.roots.get(files.root) !== files) files.closeFiles();
    }
  }

  private apply(files: RootFiles, listing: RootListing): Differing[] {
    const { root, places, error } = listing;
    if (error) {
      // Its cache stays as it is, since a drive that was unplugged comes back.
      this.missingRoots.set(root, error);
      this.dropRoot(root);
      return [];
    }
    this.missingRoots.delete(root);
    if (places.has('')) this.listedRoots.add(root);
    if (!this.roots.has(root)) {
      this.roots.set(root, files);
      this.parts.index.setRoot(files.index);
      if (files.size > 0) this.parts.onIndexChange();
    }
    return applyListing(files, listing, () => this.limit.room).map((file) => ({ files, file }));
  }

  /** What the index has wrong goes before what it lacks, and names and messages go last. */
  private laneOf(files: RootFiles, file: ListedFile): Lane {
    const { hash, stamp, isQuick } = files.slotOf(file.path)?.state ?? {};
    if (hash) return isQuick && stamp && sameStamp(stamp, file) ? Lane.code : Lane.changed;
    return this.sources.isDocument({ root: files.root, path: file.path }) ? Lane.document : Lane.rest;
  }

  private workOn(files: RootFiles, { path, size }: ListedFile, lane: Lane, startsQuickly: boolean): FileWork {
    const file = { root: files.root, path };
    const slot = files.open(path);
    const isCurrent = (): boolean =>
      !this.closing.signal.aborted && this.roots.get(file.root) === files && files.slotOf(path) === slot;
    let wasParsed = false;
    const run = async (from: Lane): Promise<boolean> => {
      try {
        if (!isCurrent() || this.refusesUnread(files, path)) return false;
        const isQuick = startsQuickly && from === Lane.rest && !slot.state.hash;
        const parts = { sources: this.sources, parser: this.parts.parser, limit: this.limit };
        if ((await updateFile({ files, path, isQuick, isCurrent }, parts)) && !wasParsed) {
          wasParsed = true;
          this.parsedCount++;
        }
        return isCurrent() && Boolean(slot.state.isQuick);
      } catch (error) {
        if (error instanceof GlossError) {
          this.listedRoots.clear();
          throw error;
        }
        if (isCurrent()) files.replace(path, { problem: `It could not be indexed: ${messageOf(error)}` });
        return false;
      }
    };
    return { file, lane, weight: weightOf(size), run };
  }

  /** No stamp goes with a refusal, so a later comparison tries again. */
  private refusesUnread(files: RootFiles, path: string): boolean {
    const refuses = this.limit.isFull && !files.index.summaryOf(path);
    if (refuses) files.replace(path, { problem: this.limit.refused });
    return refuses;
  }

  private dropRoot(root: string): void {
    const files = this.roots.get(root);
    if (!files) return;
    this.parts.cache.release(files, this.sources);
    this.roots.delete(root);
    this.listedRoots.delete(root);
    this.parts.index.removeRoot(root);
    this.parts.onIndexChange();
  }
}
