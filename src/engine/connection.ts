import { Worker } from 'node:worker_threads';
import type { EngineListener, EngineSettings, EngineStatus } from '../protocol/engine';
import { GlossError, messageOf } from '../common/errors';
import { cancelled, closed, fromPlainError, type Method, type Reply, type Request } from './messages';
import { Texts } from './texts';
import { Watchdog } from './watchdog';

export interface ConnectionOptions {
  /** Default: the bundled worker. */
  workerPath?: string;
  /** How long the worker may be silent while a call waits. */
  hangMs?: number;
}

/** What a restarted worker must be told again. */
interface Session {
  settings: EngineSettings;
  texts: Texts;
  paused: boolean;
  refreshed: boolean;
}

interface Call {
  request: Request & { type: 'call' };
  resolve(value: unknown): void;
  reject(error: Error): void;
  /** How many workers ended while it waited. */
  deaths: number;
}

const HANG_MS = 120_000;
/** A call that has seen this many workers end may be the cause, and is not sent again. */
const MOST_DEATHS = 2;
/** After this many ends without a finished refresh, only a new call starts another worker. */
const MOST_RESTARTS = 3;
/** The session already holds their effect, and an older call must not undo a newer one. */
const REPLAYED: Method[] = ['configure', 'setTexts', 'setPaused'];

/** Calls into the engine's worker, and replaces a worker that dies or hangs. */
export class Connection {
  readonly session: Session;
  private worker: Worker | undefined;
  private readonly calls = new Map<number, Call>();
  private readonly watchdog: Watchdog;
  private nextId = 0;
  private restarts = 0;
  private lastRevision = 0;
  private revisionBase = 0;
  private closing: Promise<void> | undefined;

  constructor(
    settings: EngineSettings,
    private readonly listener: EngineListener,
    private readonly options: ConnectionOptions,
  ) {
    this.session = { settings, texts: new Texts(), paused: false, refreshed: false };
    this.watchdog = new Watchdog(
      options.hangMs ?? HANG_MS,
      () => this.worker && this.lost(this.worker, 'it stopped answering'),
      () => this.post({ type: 'ping' }),
    );
    this.start(false);
  }

  call<T>(method: Method, args: unknown[], signal?: AbortSignal): Promise<T> {
    if (this.closing) return Promise.reject(closed());
    if (signal?.aborted) return Promise.reject(cancelled());
    const id = this.nextId++;
    const cancel = (): void => {
      this.post({ type: 'cancel', id });
      this.take(id)?.reject(cancelled());
    };
    signal?.addEventListener('abort', cancel, { once: true });
    return new Promise<T>((resolve, reject) => {
      if (!this.worker) this.start(method !== 'refresh');
      const request = { type: 'call', id, method, args, cancellable: signal !== undefined } as const;
      this.post(request);
      this.calls.set(id, { request, resolve, reject, deaths: 0 });
      this.watchdog.start();
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async shutDown(): Promise<void> {
    // The cache is all that a failure here can cost.
    if (this.worker) await this.call('close', []).catch(() => {});
    const { worker } = this;
    this.worker = undefined;
    for (const id of this.calls.keys()) this.take(id)?.reject(closed());
    await worker?.terminate();
  }

  private start(refresh: boolean): void {
    const { settings, texts, paused, refreshed } = this.session;
    const path = this.options.workerPath ?? require.resolve('#dist/engineWorker.js');
    // The host's flags, such as a loader or an inspector port, are not meant for the worker.
    const worker = new Worker(path, { workerData: settings, execArgv: [] });
    let cause = 'it exited';
    worker.on('message', (reply: Reply) => worker === this.worker && this.receive(reply));
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => this.lost(worker, cause));
    this.worker = worker;

    // Failures of these reach the listener as a status.
    const tell = (method: Method, ...args: unknown[]): void => void this.call(method, args).catch(() => {});
    if (paused) tell('setPaused', true);
    for (const text of texts.all()) tell('setTexts', [text]);
    if (refresh && refreshed) tell('refresh');
  }

  private receive(reply: Reply): void {
    this.watchdog.feed();
    if (reply.type === 'status') this.listener.onStatus?.(this.withRisingRevision(reply.status));
    else if (reply.type === 'log') this.listener.onLog?.(reply.level, reply.message);
    else if (reply.type === 'error') this.take(reply.id)?.reject(fromPlainError(reply.error));
    else if (reply.type === 'result') {
      const call = this.take(reply.id);
      const method = call?.request.method;
      if (method === 'refresh') this.restarts = 0;
      call?.resolve(method === 'status' ? this.withRisingRevision(reply.value as EngineStatus) : reply.value);
    }
  }

  private withRisingRevision(status: EngineStatus): EngineStatus {
    this.lastRevision = this.revisionBase + status.revision;
    return { ...status, revision: this.lastRevision };
  }

  private lost(worker: Worker, cause: string): void {
    if (worker !== this.worker) return;
    this.worker = undefined;
    void worker.terminate();
    this.revisionBase = this.lastRevision + 1;
    const again = !this.closing && ++this.restarts <= MOST_RESTARTS;
    const error = new GlossError(
      'engine-stopped',
      `The search engine stopped: ${cause}. Try again; if it keeps happening, exclude large folders or rebuild the index.`,
    );
    for (const [id, call] of this.calls) {
      if (again && REPLAYED.includes(call.request.method)) this.take(id)?.resolve(undefined);
      else if (!again || ++call.deaths >= MOST_DEATHS) this.take(id)?.reject(error);
    }
    if (this.closing) return;
    if (!again) return this.reportFailure(error);
    this.listener.onLog?.('warning', `The search engine is being restarted: ${cause}.`);
    const waiting = [...this.calls.values()].map(({ request }) => request);
    this.start(!waiting.some(({ method }) => method === 'refresh'));
    for (const request of waiting) this.post(request);
  }

  private reportFailure({ message }: GlossError): void {
    this.listener.onLog?.('error', message);
    this.listener.onStatus?.({
      state: 'failed',
      error: message,
      filesDone: 0,
      filesTotal: 0,
      passages: 0,
      faqEntries: 0,
      skipped: 0,
      languages: [],
      revision: this.revisionBase,
      backend: '',
      overPassageLimit: false,
    });
  }

  private take(id: number): Call | undefined {
    const call = this.calls.get(id);
    this.calls.delete(id);
    if (this.calls.size === 0) this.watchdog.stop();
    return call;
  }

  private post(request: Request): void {
    this.worker?.postMessage(request);
  }
}
