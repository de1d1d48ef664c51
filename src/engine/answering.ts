import { setImmediate } from 'node:timers/promises';
import { SegmentError } from '../index/segment';
import type { EngineSettings, FileRef, Freshness } from '../protocol/engine';
import type { SearchResponse } from '../protocol/search';
import type { Workspace } from '../workspace/workspace';
import { withContexts } from './hitContext';
import type { ChangeQueue } from './indexing/changeQueue';
import type { Indexer } from './indexing/indexer';
import type { Loader } from './loader';
import { type Answerers, noFolder } from './queries';
import type { StatusFeed } from './statusFeed';
import { cancelled } from './thread/rpc';

type Ask<T> = (answerers: Answerers, indexer: Indexer) => T;

interface AnsweringParts {
  queue: ChangeQueue;
  loader: Loader;
  feed: StatusFeed;
  settings(): EngineSettings;
  /** Throws if the settings are malformed, or the engine is closed. */
  workspace(): Workspace;
  filesChanged(files: FileRef[]): Promise<void>;
  isClosed(): boolean;
  trustEventsForMs: number;
  waitForEditsMs: number;
}

/** When a query is answered: after the changes that it should see, and from the index that is current by then. */
export class Answering {
  constructor(private readonly parts: AnsweringParts) {}

  /** Lets changes reach the index before a query. */
  async catchUp(signal?: AbortSignal, waitMs?: number): Promise<void> {
    const { queue, settings, workspace, isClosed, trustEventsForMs, waitForEditsMs } = this.parts;
    await workspace().flush();
    const compare = (): unknown => settings().watch && !isClosed() && queue.compareIfDue(trustEventsForMs);
    if (waitMs === undefined) {
      await queue.waitForEdits(waitForEditsMs);
      // After the answer, which the walk would slow down.
      return void setTimeout(compare);
    }
    const deadline = performance.now() + waitMs;
    await queue.waitForAll(waitMs, signal);
    compare();
    await queue.waitForAll(deadline - performance.now(), signal);
  }

  /** If a part of the index turns out to be damaged, it is built anew and the question is asked again. */
  async answer<T>(ask: Ask<T>, signal?: AbortSignal): Promise<T> {
    const { queue, loader, feed, settings } = this.parts;
    for (;;) {
      if (settings().roots.length === 0) throw noFolder();
      const indexer = await loader.load();
      const answerers = await loader.answerersOf(indexer);
      // Cancellations that came in behind this query, while an earlier one was scored, get here first.
      await setImmediate();
      if (signal?.aborted) throw cancelled();
      // The matcher may have loaded just now.
      feed.update(false);
      if (queue.failure) throw queue.failure;
      if (indexer !== loader.indexer) continue;
      try {
        return await ask(answerers, indexer);
      } catch (error) {
        if (!(error instanceof SegmentError) || (indexer === loader.indexer && !indexer.forgetDamaged())) throw error;
        await queue.waitForAll(Infinity, signal);
      }
    }
  }

  /** A hit's file is read for its code. If that shows a change whose event has not come, the query is asked again. */
  async answerWithHits<T extends SearchResponse | null>(ask: Ask<T>, signal?: AbortSignal): Promise<T> {
    const { queue, filesChanged, waitForEditsMs } = this.parts;
    for (let isRepeat = false; ; isRepeat = true) {
      const [response, indexer] = await this.answer((answerers, of) => [ask(answerers, of), of] as const, signal);
      if (!response) return response;
      const { hits, changed } = await withContexts(response.hits, indexer);
      if (changed.length === 0 || isRepeat) return { ...response, hits };
      void filesChanged(changed);
      await queue.waitForEdits(waitForEditsMs);
    }
  }

  freshness(): Freshness {
    const { state } = this.parts.queue;
    return state === 'indexing' || state === 'paused' ? { behind: state } : {};
  }
}
