import { PassageIndex } from '../index/passageIndex';
import type { Model } from '../model/model';
import type { EngineSettings, Log } from '../protocol/engine';
import { Cache } from './cache/cache';
import { Indexer, type IndexerParts } from './indexing/indexer';
import type { Sources } from './indexing/sources';
import type { Parser } from './parsing/parser';
import { type Answerers, loadAnswerers } from './queries';

export interface LoaderParts extends Omit<IndexerParts, 'index' | 'parser' | 'cache'> {
  loadModel(dir?: string): Promise<Model>;
  startParser(model: Model, log: Log): Parser;
  fullSegment: number;
  log: Log;
  /** Throws if the settings are malformed, or the engine is closed. */
  sources(): Sources;
  onUnload(): void;
}

/** Makes all that depends on the model. Another model, backend or cache folder, or a rebuild, replaces it whole. */
export class Loader {
  indexer: Indexer | undefined;
  /** What runs the matcher; empty until a query has needed it. */
  backend = '';
  private readonly answerers = new WeakMap<Indexer, Promise<Answerers>>();
  private lastLoad: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: LoaderParts) {}

  /** Hands new settings to the indexer, unless they need another. */
  offer(sources: Sources): void {
    if (this.suits(sources.settings)) this.indexer?.setSources(sources);
  }

  /** The indexer for the present settings. A new one has an empty index. */
  load(rebuild = false): Promise<Indexer> {
    const { loadModel, startParser, fullSegment, log } = this.parts;
    const loading = this.lastLoad.then(async () => {
      for (;;) {
        const sources = this.parts.sources();
        if (this.suits(sources.settings) && !rebuild) return this.indexer!;
        await this.unload();
        const model = await loadModel(sources.settings.modelDir);
        if (sources !== this.parts.sources()) continue;
        const cache = new Cache({ folder: sources.settings.cacheDir, model, log, isTrusted: !rebuild, fullSegment });
        const [index, parser] = [new PassageIndex(model), startParser(model, log)];
        return (this.indexer = new Indexer(sources, { ...this.parts, index, parser, cache }));
      }
    });
    this.lastLoad = loading.catch(() => {});
    return loading;
  }

  /** Loads the matcher on first use. Indexing does not need it. */
  async answerersOf(indexer: Indexer): Promise<Answerers> {
    const known = this.answerers.get(indexer);
    if (known) return known;
    const loading = loadAnswerers(indexer.parts.index, indexer.sources.settings.tensorflowDir);
    this.answerers.set(indexer, loading);
    loading.catch(() => this.answerers.delete(indexer));
    const { backend } = (await loading).matcher;
    if (indexer === this.indexer) this.backend = backend;
    this.parts.log('info', `The matcher runs on ${backend}.`);
    return loading;
  }

  async close(): Promise<void> {
    await this.lastLoad;
    await this.unload();
  }

  private suits({ modelDir, tensorflowDir, cacheDir }: EngineSettings): boolean {
    const loaded = this.indexer?.sources.settings;
    return (
      !!loaded && loaded.modelDir === modelDir && loaded.tensorflowDir === tensorflowDir && loaded.cacheDir === cacheDir
    );
  }

  private async unload(): Promise<void> {
    const { indexer } = this;
    if (!indexer) return;
    this.indexer = undefined;
    this.backend = '';
    const closing = indexer.close();
    this.parts.onUnload();
    await closing;
    (await this.answerers.get(indexer)?.catch(() => undefined))?.matcher.dispose();
  }
}
