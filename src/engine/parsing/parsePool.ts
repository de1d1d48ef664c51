import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Model } from '../../model/model';
import type { SourceFile } from '../../passages/read';
import { GlossError, messageOf } from '../../common/errors';
import { MAX_PARSE_SECONDS } from '../../common/limits';
import type { Log } from '../../protocol/engine';
import { type Parser, type ParseReply, type ParseResult, type PlainModel, weightOf, WORKER_SHARE } from './parser';
import { Watchdog } from '../thread/watchdog';

const CORES = availableParallelism();

const POOL_DEFAULTS = {
  /** One core is left to the editor, unless that would halve the speed. */
  size: Math.min(8, CORES <= 2 ? CORES : CORES - 1),
  /** V8 optimizes the readers anew for each worker, on other threads. On two cores that fills the second for a while. */
  bytesForAnother: (CORES <= 2 ? 3 : 1) * 2 ** 20,
  deadlineMs: MAX_PARSE_SECONDS * 1000,
  /** Tree-sitter never returns memory, so a worker that has grown past this is replaced. */
  mostMemory: 384 * 2 ** 20,
  /** A worker that has only seen a few edits is small, and the next edit should not wait for a new one. */
  idleMsAfterEdits: 20_000,
  idleMsAfterBulk: 500,
};

export type PoolOptions = Partial<typeof POOL_DEFAULTS> & { workerPath?: string };

interface Job {
  file: SourceFile;
  resolve(result: ParseResult): void;
  reject(error: Error): void;
  /** How many workers died while it was their next file. */
  deaths: number;
}

interface Thread {
  worker: Worker;
  /** In the order of their answers. */
  jobs: Job[];
  ready: boolean;
  isRoomy: boolean;
  /** It was once given far more than an edit. */
  didBulk: boolean;
  watchdog: Watchdog;
  idleTimer?: NodeJS.Timeout;
}

/**
 * Electron gives all threads of a process 4 GB of heap together. So one worker has room for the largest file, and the
 * others share a smaller sum.
 */
const HEAP_MB = { roomy: 1536, othersTogether: 1024 };
/** A generous guess at what reading takes. */
const HEAP_BYTES_A_CHARACTER = 200;
/** A worker that gets no processor time at all is given up after this many times its deadline. */
const LONGEST_STARVATION = 10;

export function heapLimitMb(isRoomy: boolean, poolSize: number): number {
  return isRoomy ? HEAP_MB.roomy : Math.floor(HEAP_MB.othersTogether / Math.max(1, poolSize - 1));
}

/** Parse workers, started as the work needs them. One that dies or hangs costs only the file that it was at. */
export class ParsePool implements Parser {
  private readonly options: typeof POOL_DEFAULTS & PoolOptions;
  private readonly threads = new Set<Thread>();
  /** How many workers the work at hand repays. */
  private worthwhile = 1;
  private closed = false;

  constructor(
    private readonly model: Model,
    private readonly log: Log,
    options: PoolOptions = {},
  ) {
    this.options = { ...POOL_DEFAULTS, ...options };
  }

  get capacity(): number {
    return this.worthwhile * WORKER_SHARE;
  }

  get workerCount(): number {
    return this.threads.size;
  }

  expect(bytes: number): void {
    const { size, bytesForAnother } = this.options;
    this.worthwhile = Math.max(this.worthwhile, Math.min(size, 1 + Math.floor(bytes / bytesForAnother)));
  }

  parse(file: SourceFile): Promise<ParseResult> {
    return new Promise((resolve, reject) => this.assign({ file, resolve, reject, deaths: 0 }));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.threads].map((thread) => this.end(thread)));
  }

  private assign(job: Job): void {
    if (this.closed) return;
    const [least] = [...this.threads].sort((a, b) => loadOf(a) - loadOf(b));
    // A worker with more than its share is at a huge file, which an edit should not wait for.
    const most = least && loadOf(least) > 4 * WORKER_SHARE ? this.options.size : this.worthwhile;
    const needsAnother = !least || (loadOf(least) >= WORKER_SHARE / 4 && this.threads.size < most);
    const smallHeap = heapLimitMb(false, this.options.size) * 2 ** 20;
    const needsRoom = job.deaths > 0 || job.file.text.length * HEAP_BYTES_A_CHARACTER > smallHeap;
    const thread = needsRoom ? (this.roomyThread() ?? this.startThread()) : needsAnother ? this.startThread() : least;
    clearTimeout(thread.idleTimer);
    thread.jobs.push(job);
    thread.didBulk ||= loadOf(thread) >= WORKER_SHARE / 2;
    thread.watchdog.start();
    thread.worker.postMessage(job.file);
  }

  private roomyThread(): Thread | undefined {
    return [...this.threads].find(({ isRoomy }) => isRoomy);
  }

  /**
   * Counts a worker's own time, so that a busy machine costs no file. Node 20 cannot tell one thread's processor time,
   * so the busy workers each take an equal part of the process's.
   */
  private ownTimeMeter(): (tickMs: number) => number {
    let last = process.cpuUsage();
    return (tickMs) => {
      const { user, system } = process.cpuUsage(last);
      last = process.cpuUsage();
      const busy = [...this.threads].filter(({ jobs }) => jobs.length > 0).length;
      return Math.min(1, Math.max(1 / LONGEST_STARVATION, (user + system) / 1000 / busy / tickMs));
    };
  }

  private startThread(): Thread {
    const { pieces, ...rest } = this.model;
    const workerData: PlainModel = { ...rest, vocabulary: pieces.lines };
    const path = this.options.workerPath ?? require.resolve('#dist/parseWorker.js');
    const isRoomy = !this.roomyThread();
    const resourceLimits = { maxOldGenerationSizeMb: heapLimitMb(isRoomy, this.options.size) };
    const worker = new Worker(path, { workerData, execArgv: [], resourceLimits });
    const shareOfTick = this.ownTimeMeter();
    const watchdog = new Watchdog(this.options.deadlineMs, () => this.lost(thread), { shareOfTick });
    const thread: Thread = { worker, jobs: [], ready: false, isRoomy, didBulk: false, watchdog };
    let cause = 'it exited';
    worker.on('message', (reply: ParseReply) => this.receive(thread, reply));
    worker.on('error', (error) => (cause = messageOf(error)));
    worker.on('exit', () => this.lost(thread, cause));
    this.threads.add(thread);
    return thread;
  }

  private receive(thread: Thread, reply: ParseReply): void {
    if (!this.threads.has(thread)) return;
    thread.watchdog.feed();
    thread.ready = true;
    if (reply.type === 'ready') return;
    thread.jobs.shift()?.resolve(reply.result);
    if (reply.memory > this.options.mostMemory) return this.replace(thread);
    if (thread.jobs.length > 0) return;
    thread.watchdog.stop();
    const idleMs = thread.didBulk ? this.options.idleMsAfterBulk : this.options.idleMsAfterEdits;
    thread.idleTimer = setTimeout(() => {
      void this.end(thread);
      if (this.threads.size === 0) this.worthwhile = 1;
    }, idleMs);
  }

  /** Without a cause, it ran out of time. */
  private lost(thread: Thread, cause?: string): void {
    if (!this.threads.has(thread)) return;
    const [job] = thread.jobs;
    // A first death may be the fault of the files before this one.
    if (job && (cause === undefined || ++job.deaths > 1)) {
      if (thread.ready) this.blame(thread.jobs.shift()!, cause);
      else for (const waiting of thread.jobs.splice(0)) waiting.reject(cannotStart(cause));
    }
    this.replace(thread);
  }

  private blame(job: Job, cause?: string): void {
    const problem =
      cause === undefined
        ? `Reading it took longer than the time limit of ${this.options.deadlineMs / 1000} seconds for one file.`
        : `Reading it crashed the parser: ${cause}.`;
    this.log('warning', `Skipped ${job.file.path}. ${problem}`);
    job.resolve({ problem, isTransient: cause === undefined });
  }

  private replace(thread: Thread): void {
    void this.end(thread);
    for (const job of thread.jobs.splice(0)) this.assign(job);
  }

  private async end(thread: Thread): Promise<void> {
    this.threads.delete(thread);
    thread.watchdog.stop();
    clearTimeout(thread.idleTimer);
    await thread.worker.terminate();
  }
}

function loadOf({ jobs }: Thread): number {
  return jobs.reduce((sum, { file }) => sum + Math.max(file.text.length, weightOf(file.text.length)), 0);
}

function cannotStart(cause = 'it did not answer'): GlossError {
  return new GlossError('engine-stopped', `The parser could not be started: ${cause}. Try again, or reinstall Gloss.`);
}
