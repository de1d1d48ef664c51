import * as vscode from 'vscode';
import { startEngine } from '../../engine/client';
import { EMPTY_STATUS } from '../../engine/status';
import type { Engine, EngineStatus } from '../../protocol/engine';
import { GlossError, messageOf } from '../../common/errors';
import { folders } from '../roots';
import { FileFeed } from './fileFeed';
import { affectsEngine, readSettings } from './settings';
import { virtualFiles } from './virtualFiles';

const USED_KEY = 'used';

/** Owns the engine: starts it on first use, and keeps it in step with the settings and the folders. */
export class EngineRunner {
  readonly log = vscode.window.createOutputChannel('Gloss', { log: true });
  private readonly statusChanged = new vscode.EventEmitter<EngineStatus>();
  readonly onDidChangeStatus = this.statusChanged.event;
  status = EMPTY_STATUS;

  private running?: { engine: Engine; feed: FileFeed };
  private appliedSettings = '';

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      this.statusChanged,
      vscode.workspace.onDidChangeConfiguration((event) => affectsEngine(event) && this.applySettings()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.applySettings()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.applySettings()),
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
    feed.beforeQuery();
    return engine;
  }

  async rebuild(): Promise<void> {
    const engine = await this.use();
    await engine.setPaused(false);
    this.refresh({ rebuild: true });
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
      virtualFiles,
      onStatus: (status) => this.setStatus(status),
      onLog: (level, message) => this.running && this.log[level === 'warning' ? 'warn' : level](message),
    });
    this.running = { engine, feed: new FileFeed(engine, (error) => this.running && this.log.warn(messageOf(error))) };
    void this.context.workspaceState.update(USED_KEY, true);
    this.setStatus(EMPTY_STATUS);
    this.refresh();
    return this.running;
  }

  private applySettings(): void {
    const settings = readSettings();
    if (!this.running || JSON.stringify(settings) === this.appliedSettings) return;
    this.appliedSettings = JSON.stringify(settings);
    this.running.engine.configure(settings).catch(() => {});
    this.refresh();
  }

  /** The engine reports its failures through the status and the log. */
  private refresh(options?: { rebuild: boolean }): void {
    if (!this.running || folders().length === 0) return;
    this.running.feed.sendOpen();
    this.running.engine.refresh(options).catch(() => {});
  }

  private setStatus(status: EngineStatus): void {
    this.status = status;
    this.statusChanged.fire(status);
  }
}

/** Calls back when a query may have a new answer: the index changed, or indexing ended or failed. */
export function onDidChangeAnswers(runner: EngineRunner, listener: () => void): vscode.Disposable {
  const stamp = ({ revision, state, error, backend }: EngineStatus): string => [revision, state, error, backend].join();
  let last = stamp(runner.status);
  return runner.onDidChangeStatus((status) => {
    if (stamp(status) !== last) listener();
    last = stamp(status);
  });
}
