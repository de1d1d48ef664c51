import { loadModel, type Model } from '../model/model';
import type {
  EngineListener,
  EngineSettings,
  EngineStatus,
  FileRef,
  FileText,
  IndexReport,
  SkippedFile,
} from '../protocol/engine';
import { GlossError, messageOf } from '../common/errors';
import { MAX_PASSAGES } from '../common/limits';
import { DiskTree } from '../workspace/disk/diskTree';
import { isUri } from '../workspace/paths';
import type { FileTree } from '../workspace/fileTree';
import { LoadedIndex } from './loadedIndex';
import { closed, type Log } from './messages';
import { ParsePool } from './parsing/parsePool';
import type { Parser } from './parsing/parser';
import { noFolder } from './queries';
import { RecentChanges } from './recentChanges';
import { Sources } from './sources';
import { StatusFeed } from './statusFeed';
import { Texts } from './texts';
import { Watcher } from './watcher';

/** What the engine is built from. Tests replace some of it. */
export interface EngineParts {
  openWorkspace(settings: EngineSettings): FileTree;
  loadModel(dir?: string): Promise<Model>;
  startParser(model: Model, log: Log): Parser;
  mostPassages: number;
}

const DEFAULT_PARTS: EngineParts = {
  openWorkspace: (settings) => new DiskTree(settings),
  loadModel,
  startParser: (model, log) => new ParsePool(model, log),
  mostPassages: MAX_PASSAGES,
};

/** Keeps an index true to the settings, the files and the host's texts, and says how it stands. */
export class LiveIndex {
  private readonly parts: EngineParts;
  private readonly log: Log;
  private readonly feed: StatusFeed;
  private readonly watcher: Watcher;
  private readonly texts = new Texts();
  private readonly recent = new RecentChanges();
  private sources: Sources | undefined;
  private loaded: LoadedIndex | undefined;
  private lastLoad: Promise<unknown> = Promise.resolve();
  /** Why the last settings or the last refresh failed. */
  private failure: unknown;
  private prioritized: FileRef[] = [];
  private paused = false;
  private refreshes = 0;
  /** Of the indexes that were replaced. */
  private earlierRevisions = 0;
  private isClosed = false;

  constructor(
    private settings: EngineSettings,
    listener: EngineListener,
    parts: Partial<EngineParts>,
  ) {
    this.parts = { ...DEFAULT_PARTS, ...parts };
    this.log = (level, message) => listener.onLog?.(level, message);
    this.feed = new StatusFeed(
      () => this.status(),
      (status) => this.isClosed || listener.onStatus?.(status),
    );
    this.watcher = new Watcher((files) => void this.filesChanged(files).catch((error) => this.fail(error)), this.log);
  }

  configure(settings: EngineSettings): void {
    this.settings = settings;
    this.sources = this.failure = undefined;
    this.watcher.close();
    try {
      const sources = this.currentSources();
      if (this.loaded?.suits(settings)) this.loaded.indexer.setSources(sources);
      this.feed.now();
    } catch (error) {
      throw this.fail(error);
    }
  }

  async refresh(rebuild: boolean): Promise<IndexReport> {
    const start = performance.now();
    this.failure = undefined;
    try {
      const { loaded, parsed } = await this.indexAll(rebuild);
      const { indexer, index } = loaded;
      if (indexer.fileIndexer.failure) throw indexer.fileIndexer.failure;
      if (indexer.fileIndexer.isFull) this.log('warning', indexer.fileIndexer.overLimit);
      await Promise.all([indexer.save(), this.settings.preloadMatcher && loaded.answerers()]);
      const tookMs = Math.round(performance.now() - start);
      return { files: indexer.fileCount, parsed, passages: index.passageCount, skipped: indexer.skipped(), tookMs };
    } catch (error) {
      throw this.fail(error);
    }
  }

  filesChanged(files: FileRef[]): Promise<void> {
    return this.update(files.map((file) => ({ root: file.root, path: this.sources?.noteChange(file) ?? file.path })));
  }

  setTexts(texts: FileText[]): Promise<void> {
    const places = texts.map((text) => {
      this.texts.set(text);
      this.sources?.keepRules(text);
      // On disk, ignore rules count once they are saved.
      return { root: text.root, path: (isUri(text.root) ? this.sources?.noteChange(text) : undefined) ?? text.path };
    });
    return this.update(places);
  }

  wanted(root: string, paths: string[]): string[] {
    return paths.filter((path) => this.currentSources().counts({ root, path }));
  }

  prioritize(files: FileRef[]): void {
    this.prioritized = files;
    this.loaded?.indexer.prioritize(files);
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.loaded?.indexer.queue.setPaused(paused);
    this.feed.now();
  }

  skipped(): SkippedFile[] {
    return this.loaded?.indexer.skipped() ?? [];
  }

  status(): EngineStatus {
    const { index, indexer, backend = '' } = this.loaded ?? {};
    const failure = this.currentFailure();
    return {
      state: failure ? 'failed' : this.paused ? 'paused' : this.isIndexing() ? 'indexing' : 'ready',
      filesDone: indexer?.queue.progress.done ?? 0,
      filesTotal: indexer?.queue.progress.total ?? 0,
      passages: index?.passageCount ?? 0,
      faqEntries: index?.faqEntryCount ?? 0,
      skipped: indexer?.skippedCount ?? 0,
      languages: index?.languages() ?? [],
      revision: this.earlierRevisions + (indexer?.revision ?? 0),
      backend,
      overPassageLimit: indexer?.fileIndexer.isFull ?? false,
      ...(failure ? { error: messageOf(failure) } : {}),
    };
  }

  /** Lets recent changes reach the index, and throws if there is nothing to search. */
  async readyForQuery(): Promise<LoadedIndex> {
    const { roots } = this.currentSources();
    if (roots.length === 0) throw noFolder();
    await this.watcher.flush();
    await this.recent.settled();
    const loaded = await this.load(false);
    if (loaded.index.passageCount > 0) return loaded;
    const failure = this.currentFailure();
    if (failure) throw failure;
    return loaded;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.watcher.close();
    await this.lastLoad;
    await this.loaded?.close();
    this.feed.stop();
  }

  private async indexAll(rebuild: boolean): Promise<{ loaded: LoadedIndex; parsed: number }> {
    this.refreshes++;
    this.feed.now();
    try {
      const loading = this.load(rebuild);
      const scanning = loading.then((loaded) => loaded.scanAll());
      this.recent.add(scanning);
      const { done } = await scanning;
      const loaded = await loading;
      const { fileIndexer, missingRoots } = loaded.indexer;
      const parsedBefore = fileIndexer.parsedCount;
      // The other roots go on being indexed.
      for (const error of missingRoots.values()) throw error;
      await done;
      return loaded.isClosed ? await this.indexAll(false) : { loaded, parsed: fileIndexer.parsedCount - parsedBefore };
    } finally {
      this.refreshes--;
      this.feed.now();
    }
  }

  private async update(places: FileRef[]): Promise<void> {
    if (!this.loaded || !this.sources) return;
    const scanning = this.loaded.indexer.scanPlaces(places);
    this.recent.add(scanning);
    await (
      await scanning
    ).done;
    this.feed.now();
  }

  /** Loads the model, unless it is loaded and suits the settings. */
  private load(rebuild: boolean): Promise<LoadedIndex> {
    const loading = this.lastLoad.then(async () => {
      for (;;) {
        if (this.isClosed) throw closed();
        const sources = this.currentSources();
        if (this.loaded?.suits(sources.settings) && !rebuild) return this.loaded;
        await this.unload();
        const model = await this.parts.loadModel(sources.settings.modelDir);
        if (sources === this.sources) return (this.loaded = this.assemble(model, sources, !rebuild));
      }
    });
    this.lastLoad = loading.catch(() => {});
    return loading;
  }

  private async unload(): Promise<void> {
    const { loaded } = this;
    if (!loaded) return;
    this.loaded = undefined;
    this.earlierRevisions += loaded.indexer.revision + 1;
    await loaded.close();
  }

  private assemble(model: Model, sources: Sources, trustCache: boolean): LoadedIndex {
    const loaded = new LoadedIndex(model, sources, {
      trustCache,
      log: this.log,
      parser: this.parts.startParser(model, this.log),
      mostPassages: this.parts.mostPassages,
      beforeListing: async (from, root, under) => {
        if (from.settings.watch && from === this.sources) await this.watcher.cover(from.workspace, root, under);
      },
      onProgress: () => this.feed.soon(),
    });
    loaded.indexer.prioritize(this.prioritized);
    loaded.indexer.queue.setPaused(this.paused);
    return loaded;
  }

  /** Throws if the settings are malformed. */
  currentSources(): Sources {
    if (this.sources) return this.sources;
    this.sources = new Sources(this.settings, this.parts.openWorkspace(this.settings), this.texts);
    for (const glob of this.sources.malformedExcludes) {
      this.log(
        'warning',
        `The exclude "${glob}" is malformed, and may leave out nothing. Check that each [ and { is closed.`,
      );
    }
    return this.sources;
  }

  private isIndexing(): boolean {
    return !this.loaded?.hasScanned || this.refreshes > 0 || this.loaded.indexer.queue.progress.total > 0;
  }

  /** A missing root is a failure only when no other is left. */
  private currentFailure(): unknown {
    const indexer = this.loaded?.indexer;
    const missing = [...(indexer?.missingRoots.values() ?? [])];
    const allMissing = missing.length === this.sources?.roots.length;
    return this.failure ?? indexer?.fileIndexer.failure ?? (allMissing ? missing[0] : undefined);
  }

  private fail(error: unknown): unknown {
    if (this.isClosed) return error;
    if (!(error instanceof GlossError && error.code === 'missing-root')) this.failure = error;
    this.log('error', messageOf(error));
    this.feed.now();
    return error;
  }
}
