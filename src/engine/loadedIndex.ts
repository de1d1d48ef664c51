import { PassageIndex } from '../index/passageIndex';
import type { Model } from '../model/model';
import type { EngineSettings } from '../protocol/engine';
import { Cache } from './cache/cache';
import { Indexer, type IndexerParts, type Scan } from './indexer';
import type { Log } from './messages';
import { type Answerers, loadAnswerers } from './queries';
import type { Sources } from './sources';

/** All that depends on the model. Another model, backend or cache folder, or a rebuild, replaces it whole. */
export class LoadedIndex {
  readonly index: PassageIndex;
  readonly indexer: Indexer;
  backend = '';
  hasScanned = false;
  isClosed = false;
  private loading: Promise<Answerers> | undefined;

  constructor(
    model: Model,
    private readonly sources: Sources,
    private readonly parts: Omit<IndexerParts, 'index' | 'cache'> & { log: Log; trustCache: boolean },
  ) {
    this.index = new PassageIndex(model);
    const cache = new Cache(sources.settings.cacheDir, model, parts.log, parts.trustCache);
    this.indexer = new Indexer(sources, { ...parts, index: this.index, cache });
  }

  suits(settings: EngineSettings): boolean {
    return loadKey(settings) === loadKey(this.sources.settings);
  }

  async scanAll(): Promise<Scan> {
    // A path that does not load is better reported before the indexing than after it.
    if (this.sources.settings.tensorflowDir) await this.answerers();
    const scan = await this.indexer.scanAll();
    this.hasScanned = true;
    return scan;
  }

  answerers(): Promise<Answerers> {
    return (this.loading ??= this.load());
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.indexer.close();
    (await this.loading?.catch(() => undefined))?.matcher.dispose();
  }

  private async load(): Promise<Answerers> {
    try {
      const answerers = await loadAnswerers(this.index, this.sources.settings.tensorflowDir);
      this.backend = answerers.matcher.backend;
      this.parts.log('info', `The matcher runs on ${this.backend}.`);
      this.parts.onProgress();
      return answerers;
    } catch (error) {
      this.loading = undefined;
      throw error;
    }
  }
}

function loadKey({ modelDir, tensorflowDir, cacheDir }: EngineSettings): string {
  return [modelDir, tensorflowDir, cacheDir].join('\0');
}
