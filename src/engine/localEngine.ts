import { setImmediate } from 'node:timers/promises';
import type {
  Engine,
  EngineListener,
  EngineSettings,
  EngineStatus,
  FileRef,
  FileText,
  IndexReport,
  SkippedFile,
} from '../protocol/engine';
import type { FaqDuplicate, FaqHit, FaqResponse, QuestionAdvice } from '../protocol/faq';
import type { Explanation, Place, SearchRequest, SearchResponse } from '../protocol/search';
import { type EngineParts, LiveIndex } from './liveIndex';
import { cancelled } from './messages';
import { type Answerers, checkQuery, noPassages } from './queries';

/** The engine, in the caller's thread. A host runs it in a worker, through `startEngine`. */
export class LocalEngine implements Engine {
  private readonly live: LiveIndex;

  constructor(settings: EngineSettings, listener: EngineListener = {}, parts: Partial<EngineParts> = {}) {
    this.live = new LiveIndex(settings, listener, parts);
  }

  async configure(settings: EngineSettings): Promise<void> {
    this.live.configure(settings);
  }

  refresh({ rebuild = false } = {}): Promise<IndexReport> {
    return this.live.refresh(rebuild);
  }

  filesChanged(files: FileRef[]): Promise<void> {
    return this.live.filesChanged(files);
  }

  setTexts(texts: FileText[]): Promise<void> {
    return this.live.setTexts(texts);
  }

  async wanted(root: string, paths: string[]): Promise<string[]> {
    return this.live.wanted(root, paths);
  }

  async prioritize(files: FileRef[]): Promise<void> {
    this.live.prioritize(files);
  }

  async setPaused(paused: boolean): Promise<void> {
    this.live.setPaused(paused);
  }

  async status(): Promise<EngineStatus> {
    return this.live.status();
  }

  async skipped(): Promise<SkippedFile[]> {
    return this.live.skipped();
  }

  async search(request: SearchRequest, signal?: AbortSignal): Promise<SearchResponse> {
    checkQuery(request.query);
    const response = await this.answer(({ searcher }) => searcher.search(request), signal);
    const { state, passages, skipped } = this.live.status();
    if (state === 'ready' && !passages) response.noPassages = noPassages(this.live.currentSources().roots, skipped);
    return response;
  }

  async explain(request: SearchRequest, hit: Place & { text: string }): Promise<Explanation> {
    checkQuery(request.query);
    return this.answer(({ searcher }) => searcher.explain(request, hit));
  }

  related(at: FileRef & { line: number; cell?: number }, limit?: number): Promise<SearchResponse | null> {
    return this.answer(({ searcher }) => searcher.related(at, limit));
  }

  async askFaq(question: string, limit?: number, signal?: AbortSignal): Promise<FaqResponse> {
    checkQuery(question);
    return this.answer(({ faq }) => faq.ask(question, limit), signal);
  }

  faqEntries(): Promise<FaqHit[]> {
    return this.answer(({ faq }) => faq.entries());
  }

  faqDuplicates(): Promise<FaqDuplicate[]> {
    return this.answer(({ faq }) => faq.duplicates());
  }

  /** One question a turn, so that a search never waits for a long document's advice. */
  async adviseOnQuestions(file: FileRef, signal?: AbortSignal): Promise<QuestionAdvice[]> {
    const adviser = await this.answer(({ faq }) => faq, signal);
    const steps = adviser.advise(file);
    const advice: QuestionAdvice[] = [];
    for (;;) {
      const step = await this.answer(({ faq }) => (faq === adviser ? steps.next() : undefined), signal);
      if (!step) return this.adviseOnQuestions(file, signal);
      if (step.done) return advice;
      if (step.value) advice.push(step.value);
    }
  }

  close(): Promise<void> {
    return this.live.close();
  }

  private async answer<T>(ask: (answerers: Answerers) => T, signal?: AbortSignal): Promise<T> {
    for (;;) {
      const loaded = await this.live.readyForQuery();
      const answerers = await loaded.answerers();
      // Cancellations that came in behind this query, while an earlier one was scored, get here first.
      await setImmediate();
      if (signal?.aborted) throw cancelled();
      if (!loaded.isClosed) return ask(answerers);
    }
  }
}
