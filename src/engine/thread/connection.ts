import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { GlossError, messageOf } from '../../common/errors';
import type { Engine, EngineHost, EngineSettings } from '../../protocol/engine';
import { UnsavedTexts } from '../../workspace/unsavedTexts';
import { cancelled, channelOver, closed, type HostFunctions, type WorkerFunctions, type WorkerStart } from './rpc';
import { EMPTY_STATUS } from '../status';
import { Watchdog } from './watchdog';

export interface ConnectionOptions {
  /** Default: the bundled worker. */
  workerPath?: string;
  /** How long the worker may be silent while a call waits. */
  hangMs?: number;
}

interface EngineThread {
  worker: Worker;
  rpc: BirpcReturn<WorkerFunctions, HostFunctions>;
}

const HANG_MS = 120_000;
/** A call that has seen this many workers end may be the cause, and is not sent again. */
const MOST_DEATHS = 2;
/** After this many ends without a finished refresh, only a new call starts another worker. */
const MOST_RESTARTS = 3;
/** A new worker starts with their effect, and an older call must not undo a newer one. */
const IN_SESSION: (keyof Engine)[] = ['configure', 'setUnsaved', 'setPaused'];
/** Each worker counts revisions from its own multiple of this, so that they rise across restarts. */
const REVISIONS_A_WORKER = 2 ** 36;

/** Dead buffers are freed sooner, and the allocator keeps less: 5 MB at rest, for 20 ms of a cold index of 6 s. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 12 };

/** Calls into the engine's worker, and replaces a worker that dies or hangs. */
export class Connection {
  /** What a restarted worker must be told again. */
  readonly session: { settings: EngineSettings; unsaved: UnsavedTexts; isPaused: boolean; wasRefreshed: boolean };
  private thread: EngineThread | undefined;
  private readonly watchdog: Watchdog;
  private callsUnderWay = 0;
  private nextSignalId = 0;
  private workersStarted = 0;
  private restarts = 0;
  private closing: Promise<void> | undefined;

  constructor(
    settings: EngineSettings,
    private readonly host: EngineHost,
    private readonly options: ConnectionOptions,
  ) {
    this.session = { settings, unsaved: new UnsavedTexts(), isPaused: false, wasRefreshed: false };
    this.watchdog = new Watchdog(
      options.hangMs ?? HANG_MS,
      () => this.thread && this.lost(this.thread, 'it stopped answering'),
      { onTick: () => void this.thread?.rpc.ping().catch(() => {}) },
    );
    this.start();
  }

  /** An `AbortSignal` among the arguments ends the wait at once, and reaches the worker too. */
  async call<T>(method: keyof Engine, args: unknown[]): Promise<T> {
    const signal = args.find((arg) => arg instanceof AbortSignal);
    if (this.closing) throw closed();
    if (!signal) return this.send(method, args);
    if (signal.aborted) throw cancelled();
    const signalId = this.nextSignalId++;
    return new Promise<T>((resolve, reject) => {
      const abort = (): void => {
        void this.thread?.rpc.abort.asEvent(signalId);
        reject(cancelled());
      };
      signal.addEventListener('abort', abort, { once: true });
      const sendable = args.map((arg) => (arg === signal ? { signalId } : arg));
      void this.send<T>(method, sendable)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private async send<T>(method: keyof Engine, args: unknown[]): Promise<T> {
    this.callsUnderWay++;
    try {
      for (let deaths = 1; ; deaths++) {
        const { rpc } = this.thread ?? this.start();
        this.watchdog.start();
        try {
          const value = await rpc.call(method, args);
          if (method === 'refresh') this.restarts = 0;
          return value as T;
        } catch (error) {
          const wasReplaced = rpc.$closed && this.thread !== undefined;
          if (wasReplaced && IN_SESSION.includes(method)) return undefined as T;
          if (!wasReplaced || deaths >= MOST_DEATHS) throw error;
        }
      }
    } finally {
      if (--this.callsUnderWay === 0) this.watchdog.stop();
    }
  }

  private async shutDown(): Promise<void> {
    // The cache is all that a failure here can cost.
    if (this.thread) await this.send('close', []).catch(() => {});
    const { thread } = this;
    this.thread = undefined;
    thread?.rpc.$close(closed());
    await thread?.worker.terminate();
  }

  private start(): EngineThread {
    const { settings, unsaved, isPaused, wasRefreshed } = this.session;
    const { virtualFiles, listedAhead } = this.host;
    const workerData: WorkerStart = {
      settings,
      unsaved: unsaved.all(),
      isPaused,
      hasVirtualFiles: virtualFiles !== undefined,
      listsAhead: listedAhead !== undefined,
      firstRevision: this.workersStarted++ * REVISIONS_A_WORKER,
    };
    const path = this.options.workerPath ?? require.resolve('#dist/engineWorker.js');
    // The host's flags, such as a loader or an inspector port, are not meant for the worker.
    const worker = new Worker(path, { workerData, execArgv: [], resourceLimits: SMALL_NURSERY });
    const functions: HostFunctions = {
      ...virtualFiles!,
      listedAhead: listedAhead!,
      onStatus: (status) => thread === this.thread && this.host.onStatus?.(status),
      onLog: (level, message) => this.host.onLog?.(level, message),
    };
    const channel = channelOver(worker, () => this.watchdog.feed());
    const thread = { worker, rpc: createBirpc<WorkerFunctions, HostFunctions>(functions, channel) };
    let cause = 'it exited';
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => this.lost(thread, cause));
    this.thread = thread;
    // Its failure reaches the host as a status.
    if (wasRefreshed) void this.send('refresh', []).catch(() => {});
    return thread;
  }

  private lost(thread: EngineThread, cause: string): void {
    if (thread !== this.thread) return;
    this.thread = undefined;
    void thread.worker.terminate();
    const message = `The search engine stopped: ${cause}. Try again; if it keeps happening, exclude large folders or rebuild the index.`;
    thread.rpc.$close(new GlossError('engine-stopped', message));
    if (this.closing) return;
    if (++this.restarts <= MOST_RESTARTS) {
      this.host.onLog?.('warning', `The search engine is being restarted: ${cause}.`);
      return void this.start();
    }
    this.host.onLog?.('error', message);
    const revision = this.workersStarted * REVISIONS_A_WORKER - 1;
    this.host.onStatus?.({ ...EMPTY_STATUS, state: 'failed', error: message, revision });
  }
}
