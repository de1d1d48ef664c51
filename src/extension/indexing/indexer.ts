import * as vscode from 'vscode';
import { startEngine } from '../../engine/client';
import type { Engine, EngineStatus } from '../../protocol/engine';
import { GlossError, messageOf } from '../../common/errors';
import { folders, isOnDisk } from '../roots';
import { FileFeed } from './fileFeed';
import { affectsEngine, readSettings } from './settings';

const USED_KEY = 'used';

const STARTING: EngineStatus = {
  state: 'indexing',
  filesDone: 0,
  filesTotal: 0,
  passages: 0,
  faqEntries: 0,
  skipped: 0,
  languages: [],
  revision: 0,
  backend: '',
  overPassageLimit: false,
};

/** Owns the engine: starts it on first use, and keeps it in step with the settings and the folders. */
export class Indexer {
  readonly log = vscode.window.createOutputChannel('Gloss', { log: true });
  private readonly statusChanged = new vscode.EventEmitter<EngineStatus>();
  readonly onDidChangeStatus = this.statusChanged.event;
  status = STARTING;

  private running?: { engine: Engine; feed: FileFeed };
  private appliedSettings = '';
  private refreshed: Promise<unknown> = Promise.resolve();
  private wasAway = false;
  private engineStatus = STARTING;
  /** How many readings of folders that are not on disk are under way. The engine cannot know of them. */
  private virtualReads = 0;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.statusChanged,
      vscode.workspace.onDidChangeConfiguration((event) => affectsEngine(event) && this.applySettings()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.applySettings()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.applySettings()),
      vscode.window.onDidChangeWindowState(({ focused }) => (this.wasAway ||= !focused)),
    );
  }

  get started(): boolean {
    return this.running !== undefined;
  }

  startIfUsedBefore(): void {
    if (this.context.workspaceState.get(USED_KEY) && folders().length > 0) this.start();
  }

  /** The engine, for a query on what is indexed so far. */
  async use(): Promise<Engine> {
    if (folders().length === 0) {
      throw new GlossError('no-folder', 'No folder is open. Open one, and Gloss searches its comments and docs.');
    }
    const { engine, feed } = this.running ?? this.start();
    // The editor's watcher misses some changes, such as those under `files.watcherExclude`.
    if (this.wasAway && this.status.state === 'ready') this.track(engine.refresh());
    this.wasAway = false;
    void feed.flush();
    return engine;
  }

  /** The engine, once it has caught up with the files, or indexing is paused, or the signal aborts. */
  async useWhenCurrent(signal?: AbortSignal): Promise<Engine> {
    const engine = await this.use();
    if (this.status.state === 'paused' || signal?.aborted) return engine;
    let subscription: vscode.Disposable | undefined;
    await new Promise<unknown>((resolve) => {
      subscription = this.onDidChangeStatus(({ state }) => state === 'paused' && resolve(state));
      signal?.addEventListener('abort', resolve, { once: true });
      void Promise.all([this.refreshed, this.running?.feed.flush()]).then(resolve);
    });
    subscription?.dispose();
    return engine;
  }

  async rebuild(): Promise<void> {
    const engine = await this.use();
    await engine.setPaused(false);
    this.track(this.refresh({ rebuild: true }));
  }

  async close(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    running?.feed.dispose();
    await running?.engine.close();
  }

  private start(): { engine: Engine; feed: FileFeed } {
    const settings = readSettings();
    this.appliedSettings = JSON.stringify(settings);
    const engine = startEngine(settings, {
      onStatus: (status) => this.setStatus(status),
      onLog: (level, message) => this.running && this.log[level === 'warning' ? 'warn' : level](message),
    });
    this.running = { engine, feed: new FileFeed(engine, (error) => this.running && this.log.warn(messageOf(error))) };
    void this.context.workspaceState.update(USED_KEY, true);
    this.setStatus(STARTING);
    this.track(this.refresh());
    return this.running;
  }

  private applySettings(): void {
    const settings = readSettings();
    if (!this.running || JSON.stringify(settings) === this.appliedSettings) return;
    this.appliedSettings = JSON.stringify(settings);
    this.track(this.running.engine.configure(settings).then(() => this.refresh()));
  }

  private async refresh(options?: { rebuild: boolean }): Promise<void> {
    if (!this.running || folders().length === 0) return;
    const { engine, feed } = this.running;
    const reads = Number(folders().some(({ uri }) => !isOnDisk(uri)));
    this.virtualReads += reads;
    const sent = feed.sendAll().finally(() => {
      this.virtualReads -= reads;
      if (reads > 0) this.setStatus(this.engineStatus);
    });
    await Promise.all([sent, engine.refresh(options)]);
  }

  /** The engine reports its failures through the status and the log. */
  private track(work: Promise<unknown>): void {
    this.refreshed = work.catch(() => undefined);
  }

  private setStatus(status: EngineStatus): void {
    this.engineStatus = status;
    this.status = status.state === 'ready' && this.virtualReads > 0 ? { ...status, state: 'indexing' } : status;
    this.statusChanged.fire(this.status);
  }
}

/** Calls back when a query may have a new answer: the index changed, or indexing ended or failed. */
export function onDidChangeAnswers(indexer: Indexer, listener: () => void): vscode.Disposable {
  const stamp = ({ revision, state, error, backend }: EngineStatus): string => [revision, state, error, backend].join();
  let last = stamp(indexer.status);
  return indexer.onDidChangeStatus((status) => {
    if (stamp(status) !== last) listener();
    last = stamp(status);
  });
}
