import { messageOf } from '../common/errors';
import { MAX_PASSAGES } from '../common/limits';
import { loadModel, type Model } from '../model/model';
import type { AffectedRequest, AffectedResponse } from '../protocol/affected';
import type * as api from '../protocol/engine';
import type { EngineSettings, EngineStatus, FileRef, Freshness, Log } from '../protocol/engine';
import type { FaqDuplicate, FaqHit, FaqRequest, FaqResponse, QuestionAdvice } from '../protocol/faq';
import type {
  Cursor,
  ExplainRequest,
  Explanation,
  Filters,
  Place,
  RelatedResponse,
  SearchRequest,
  SearchResponse,
} from '../protocol/search';
import { DiskTree } from '../workspace/disk/diskTree';
import type { FileTree } from '../workspace/fileTree';
import { UnsavedTexts } from '../workspace/unsavedTexts';
import { Workspace } from '../workspace/workspace';
import { affectedBy } from './affected/affected';
import { readDiff } from './affected/diff';
import { Answering } from './answering';
import { FULL_SEGMENT } from './cache/shelves';
import { withGaps } from './gaps';
import { ChangeQueue } from './indexing/changeQueue';
import type { Indexer } from './indexing/indexer';
import { Sources } from './indexing/sources';
import { Loader } from './loader';
import { ParsePool } from './parsing/parsePool';
import type { Parser } from './parsing/parser';
import { type Answerers, checkQuery } from './queries';
import { closed } from './thread/rpc';
import { statusOf } from './status';
import { StatusFeed } from './statusFeed';

/** What the engine is built from. Tests replace some of it. */
const DEFAULT_PARTS = {
  openTree: (settings: EngineSettings): FileTree => new DiskTree(settings),
  loadModel,
  startParser: (model: Model, log: Log): Parser => new ParsePool(model, log),
  mostPassages: MAX_PASSAGES,
  fullSegment: FULL_SEGMENT,
  /** Less takes a second or two in all, which a second pass would only lengthen. */
  bytesForQuickPass: 4 * 2 ** 20,
  /** Events can be late or lost, so a query starts a comparison with the disk when the last is older than this. */
  trustEventsForMs: 10_000,
  /** No edit holds back a person's query for longer. */
  waitForEditsMs: 1500,
  firstRevision: 0,
};

/** The engine, in the caller's thread. A host runs it in a worker, through `startEngine`. */
export class LocalEngine implements api.Engine {
  private readonly parts: typeof DEFAULT_PARTS;
  private readonly log: Log;
  private readonly feed: StatusFeed;
  private readonly queue: ChangeQueue;
  private readonly loader: Loader;
  private readonly answering: Answering;
  private readonly unsaved = new UnsavedTexts();
  /** Replaced with the settings. */
  private sources: Sources | undefined;
  private revision: number;
  private isClosed = false;

  constructor(
    private settings: EngineSettings,
    private readonly host: api.EngineHost = {},
    parts: Partial<typeof DEFAULT_PARTS> = {},
  ) {
    this.parts = { ...DEFAULT_PARTS, ...parts };
    this.revision = this.parts.firstRevision;
    this.log = (level, message) => this.isClosed || host.onLog?.(level, message);
    this.feed = new StatusFeed(
      () => this.statusNow(),
      (status) => host.onStatus?.(status),
    );
    this.loader = new Loader({
      ...this.parts,
      log: this.log,
      sources: () => this.currentSources(),
      onIndexChange: () => this.revision++,
      onDamage: () => {
        this.log('info', 'A part of the cached index is damaged, so it is built anew.');
        if (!this.isClosed) void this.queue.refresh();
      },
      update: (files) => this.queue.add(files),
      onUnload: () => (this.revision++, this.queue.dropFiles()),
    });
    this.queue = new ChangeQueue({
      compare: async (places) => {
        const indexer = await this.loader.load();
        // A path that does not load is better reported before the indexing than after it.
        if (this.settings.tensorflowDir) await this.loader.answerersOf(indexer);
        return indexer.compare(places);
      },
      capacity: () => this.loader.indexer?.parts.parser.capacity ?? 1,
      onProgress: (isIdle) => {
        if (this.isClosed) return;
        this.loader.indexer?.planSave(isIdle);
        this.feed.update(isIdle || this.queue.state !== this.feed.state);
      },
      onFailure: (error) => this.log('error', messageOf(error)),
    });
    this.answering = new Answering({
      ...this.parts,
      queue: this.queue,
      loader: this.loader,
      feed: this.feed,
      settings: () => this.settings,
      workspace: () => this.currentSources().workspace,
      filesChanged: (files) => this.filesChanged(files),
      isClosed: () => this.isClosed,
    });
  }

  async configure(settings: EngineSettings): Promise<void> {
    this.settings = settings;
    this.sources?.workspace.close();
    this.sources = undefined;
    this.queue.reset();
    try {
      this.loader.offer(this.currentSources());
    } catch (error) {
      this.queue.fail(error);
      throw error;
    }
    this.feed.update(true);
  }

  async refresh({ rebuild = false } = {}): Promise<api.IndexReport> {
    const start = performance.now();
    // A failure to load is the comparison's failure too.
    if (rebuild) void this.loader.load(true).catch(() => {});
    const parsedBefore = rebuild ? 0 : (this.loader.indexer?.parsedCount ?? 0);
    await this.queue.refresh();
    // The other roots go on being indexed.
    for (const error of this.loader.indexer?.missingRoots.values() ?? []) throw error;
    const indexer = await this.settled();
    const { leftOut } = indexer.limit;
    if (leftOut) this.log('warning', leftOut.warning);
    this.feed.update(true);
    const parsed = Math.max(0, indexer.parsedCount - parsedBefore);
    return { ...indexer.contents(), parsed, tookMs: Math.round(performance.now() - start) };
  }

  async filesChanged(files: FileRef[]): Promise<void> {
    await this.sources?.workspace.report(files);
  }

  async lostTrack(): Promise<void> {
    this.queue.lostTrack();
  }

  async setUnsaved(texts: api.UnsavedText[]): Promise<void> {
    for (const text of texts) this.unsaved.set(text);
    await this.sources?.workspace.noteUnsaved();
  }

  async prioritize(files: FileRef[]): Promise<void> {
    this.queue.prioritize(files.map((file) => this.identify(file)));
  }

  async setPaused(isPaused: boolean): Promise<void> {
    this.queue.setPaused(isPaused);
  }

  async status(): Promise<EngineStatus> {
    return this.statusNow();
  }

  async skipped(): Promise<api.SkippedFile[]> {
    return this.loader.indexer?.skipped() ?? [];
  }

  async search(request: SearchRequest, signal?: AbortSignal, waitMs?: number): Promise<SearchResponse & Freshness> {
    checkQuery(request.query);
    const ask = ({ searcher }: Answerers, indexer: Indexer): SearchResponse & Freshness => ({
      ...withGaps(searcher.search(request), request, indexer, this.queue.state === 'ready'),
      ...this.answering.freshness(),
    });
    await this.answering.catchUp(signal, waitMs);
    return this.answering.answerWithHits(ask, signal);
  }

  async explain(request: ExplainRequest, hit: Place & { text: string }): Promise<Explanation> {
    if (!request.relatedTo) checkQuery(request.query);
    return this.answering.answer(({ searcher }) => searcher.explain(request, hit));
  }

  async related(at: Cursor, limit?: number, filters?: Filters): Promise<RelatedResponse | null> {
    await this.answering.catchUp();
    return this.answering.answerWithHits(({ searcher }) =>
      searcher.related({ ...at, ...this.identify(at) }, limit, filters),
    );
  }

  async affected(
    request: AffectedRequest,
    signal?: AbortSignal,
    waitMs?: number,
  ): Promise<AffectedResponse & Freshness> {
    const diffs = readDiff(request.diff);
    await this.answering.catchUp(signal, waitMs);
    return this.answering.answer(
      async ({ searcher }, indexer) => ({
        ...this.answering.freshness(),
        ...(await affectedBy(diffs, request, indexer, searcher)),
      }),
      signal,
    );
  }

  async askFaq(
    { query, limit, filters }: FaqRequest,
    signal?: AbortSignal,
    waitMs?: number,
  ): Promise<FaqResponse & Freshness> {
    checkQuery(query);
    await this.answering.catchUp(signal, waitMs);
    return this.answering.answer(
      ({ faq }) => ({ ...faq.ask(query, limit, filters), ...this.answering.freshness() }),
      signal,
    );
  }

  async faqEntries(): Promise<FaqHit[]> {
    await this.answering.catchUp();
    return this.answering.answer(({ faq }) => faq.entries());
  }

  async faqDuplicates(): Promise<FaqDuplicate[]> {
    await this.answering.catchUp();
    return this.answering.answer(({ faq }) => faq.duplicates());
  }

  /** One question a turn, so that a search never waits for a long document's advice. */
  async adviseOnQuestions(file: FileRef, signal?: AbortSignal): Promise<QuestionAdvice[]> {
    await this.queue.waitForAll(Infinity, signal);
    const adviser = await this.answering.answer(({ faq }) => faq, signal);
    const steps = adviser.advise(this.identify(file));
    const advice: QuestionAdvice[] = [];
    for (;;) {
      // It is asked again only after it met damage, and that has ended the steps.
      let asked = 0;
      const step = await this.answering.answer(({ faq }) => faq === adviser && asked++ === 0 && steps.next(), signal);
      if (!step) return this.adviseOnQuestions(file, signal);
      if (step.done) return advice;
      if (step.value) advice.push(step.value);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.feed.close();
    this.sources?.workspace.close();
    await this.loader.close();
  }

  /** Waits until all is indexed and saved. */
  private async settled(): Promise<Indexer> {
    for (;;) {
      await this.queue.drained();
      if (this.queue.failure) throw this.queue.failure;
      const indexer = await this.loader.load();
      await Promise.all([indexer.save(), this.settings.preloadMatcher && this.loader.answerersOf(indexer)]);
      // Saving may have found damage, and making room at the limit may take several rounds.
      if (this.queue.isIdle) return indexer;
    }
  }

  private statusNow(): EngineStatus {
    return statusOf(this.queue, this.loader, this.revision);
  }

  private identify(file: FileRef): FileRef {
    return this.sources?.workspace.identify(file) ?? file;
  }

  /** Throws if the settings are malformed. */
  private currentSources(): Sources {
    if (this.isClosed) throw closed();
    if (this.sources) return this.sources;
    const parts = {
      saved: this.parts.openTree(this.settings),
      virtualFiles: this.host.virtualFiles,
      unsaved: this.unsaved,
    };
    const workspace = new Workspace(this.settings, parts, {
      onChanges: (places) => this.queue.add(places),
      onLostTrack: () => this.queue.lostTrack(),
      onWarning: (message) => this.log('warning', message),
    });
    return (this.sources = new Sources(this.settings, workspace, this.log, this.host.listedAhead));
  }
}
