import { messageOf } from '../../common/errors';
import type { FileRef } from '../../protocol/engine';
import { fileKey } from '../../workspace/paths';
import { Lane, Lanes } from './lanes';

/** What the queue drives. */
export interface IndexingSteps {
  /** Lists these places, or everything, and returns the work on the files that differ from the index. */
  compare(places: FileRef[] | 'everything'): Promise<FileWork[]>;
  /** How much weight of work keeps the parser busy. */
  capacity(): number;
  /** The queue's state or progress may differ. */
  onProgress(isIdle: boolean): void;
  onFailure(error: unknown): void;
}

export interface FileWork {
  file: FileRef;
  lane: Lane;
  weight: number;
  /** True if it is to run again after all other work. Rejects only when no file at all can be indexed. */
  run(lane: Lane): Promise<boolean>;
}

/** One comparison, and the work that it finds. */
interface Round {
  /** It only checks that no change was missed, so a person's query does not wait for it. */
  isCheck: boolean;
  /** Never rejects. */
  listed: Promise<FoundWork>;
}

interface FoundWork {
  isEdit: boolean;
  done: Promise<unknown>;
}

/** This few files go ahead of all others, even during a pause, and queries wait for them. */
const MOST_FILES_OF_AN_EDIT = 20;

/** All that the index does not show yet. It alone knows what is pending, paused or failed. */
export class ChangeQueue {
  /** Why indexing cannot go on. The next comparison takes in everything, and tries again. */
  failure: unknown;
  private isPaused = false;
  private lanes = this.newLanes();
  private prioritized = new Set<string>();
  /** The rounds that are being listed or wait for that, and those whose edit is being indexed. */
  private readonly rounds = new Set<Round>();
  private lastListing: Promise<unknown> = Promise.resolve();
  /** The status says "indexing" until all is done, even if no files are counted. */
  private isAnnounced = false;
  /** Under the present settings. */
  private hasCompared = false;
  /** When the last comparison of everything ended. Undefined when events may have been lost since. */
  private comparedAt: number | undefined;
  private readonly waiters = new Set<() => void>();

  constructor(private readonly steps: IndexingSteps) {}

  get state(): 'indexing' | 'paused' | 'ready' | 'failed' {
    if (this.failure) return 'failed';
    if (this.isPaused) return 'paused';
    return this.isAnnounced || !this.hasCompared || this.progress.total > 0 ? 'indexing' : 'ready';
  }

  get progress(): { done: number; total: number } {
    return this.lanes.progress;
  }

  /** Resolves once the index shows these files and folders as they are, or indexing has failed. */
  async add(places: FileRef[]): Promise<void> {
    await (
      await this.startRound(places).listed
    ).done;
  }

  /** Compares everything, and says so in the status. Resolves when the listing is done. */
  async refresh(): Promise<void> {
    this.announce();
    await this.startRound('everything').listed;
  }

  /** Changes may have gone unreported. */
  lostTrack(): void {
    this.comparedAt = undefined;
  }

  /** Compares everything if track was lost, or the last comparison is too old. Only what it finds shows in the status. */
  compareIfDue(mostAgeMs: number): void {
    const isDue = this.comparedAt === undefined || Date.now() - this.comparedAt >= mostAgeMs;
    // Work that the status shows ends with a new status, and so with another query.
    const isBusy = this.isAnnounced || this.progress.total > 0 || [...this.rounds].some(({ isCheck }) => isCheck);
    if (!isDue || isBusy) return;
    if (this.hasCompared) this.startRound('everything', true);
    else void this.refresh();
  }

  /** Waits for the edits that were reported so far, but not for work in bulk. */
  async waitForEdits(mostMs: number): Promise<void> {
    const edits = [...this.rounds].filter(({ isCheck }) => !isCheck);
    await this.waitUntil(() => edits.every((round) => !this.rounds.has(round)), mostMs);
  }

  /** Waits until nothing is pending, or the rest is paused. */
  async waitForAll(mostMs = Infinity, signal?: AbortSignal): Promise<void> {
    await this.waitUntil(() => this.isIdle || (this.isPaused && this.rounds.size === 0), mostMs, signal);
  }

  /** Waits until nothing is pending, through any pause. */
  async drained(): Promise<void> {
    await this.waitUntil(() => this.isIdle, Infinity);
  }

  prioritize(files: FileRef[]): void {
    this.prioritized = new Set(files.map(fileKey));
    for (const key of this.prioritized) this.lanes.promote(key, Lane.open);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.lanes.schedule();
    this.noteProgress();
  }

  fail(error: unknown): void {
    if (!this.failure || messageOf(error) !== messageOf(this.failure)) this.steps.onFailure(error);
    this.failure = error;
    this.dropFiles();
  }

  /** For new settings: nothing is known until the next comparison. */
  reset(): void {
    this.failure = this.comparedAt = undefined;
    this.hasCompared = false;
  }

  /** Lets go of the work on files, and of whoever waits for it. */
  dropFiles(): void {
    this.lanes.clear();
    this.lanes = this.newLanes();
    this.noteProgress();
  }

  get isIdle(): boolean {
    return this.rounds.size === 0 && this.lanes.isEmpty;
  }

  /** Listings run one at a time, so that an older one never overrules a newer. */
  private startRound(places: FileRef[] | 'everything', isCheck = false): Round {
    const listed = this.lastListing.then(() => this.list(this.failure ? 'everything' : places));
    const round = { isCheck, listed };
    this.lastListing = listed;
    this.rounds.add(round);
    void listed.then(async ({ isEdit, done }) => {
      if (isEdit) await done;
      this.rounds.delete(round);
      this.noteProgress();
    });
    return round;
  }

  private async list(places: FileRef[] | 'everything'): Promise<FoundWork> {
    if (places === 'everything') [this.hasCompared, this.comparedAt] = [true, Date.now()];
    const work = await this.steps.compare(places).catch((error) => this.fail(error));
    // Track may have been lost meanwhile.
    if (places === 'everything') this.comparedAt &&= Date.now();
    if (!work) return { isEdit: false, done: Promise.resolve() };
    if (places === 'everything') this.failure = undefined;
    const isEdit = work.length <= MOST_FILES_OF_AN_EDIT;
    const tasks = work.map(({ file, lane, weight, run }) => {
      const key = fileKey(file);
      const first = isEdit ? Lane.edit : this.prioritized.has(key) ? Lane.open : lane;
      return this.lanes.add(key, first, weight, (from) => run(from).catch((error) => this.fail(error)));
    });
    return { isEdit, done: Promise.all(tasks) };
  }

  /** Whoever stops waiting gets an answer that is behind, so the status must then say that work is under way. */
  private async waitUntil(holds: () => boolean, mostMs: number, signal?: AbortSignal): Promise<void> {
    if (holds() || signal?.aborted) return;
    let stop!: () => void;
    const stopped = new Promise<void>((resolve) => (stop = resolve));
    const waiter = (): unknown => holds() && stop();
    const timer = Number.isFinite(mostMs) ? setTimeout(() => (this.announce(), stop()), mostMs) : undefined;
    this.waiters.add(waiter);
    signal?.addEventListener('abort', stop);
    await stopped;
    signal?.removeEventListener('abort', stop);
    this.waiters.delete(waiter);
    clearTimeout(timer);
  }

  private announce(): void {
    this.isAnnounced = true;
    this.steps.onProgress(false);
  }

  private noteProgress(): void {
    if (this.isIdle) this.isAnnounced = false;
    this.steps.onProgress(this.isIdle);
    for (const waiter of this.waiters) waiter();
  }

  private newLanes(): Lanes {
    return new Lanes(
      () => (this.isPaused ? 0 : this.steps.capacity()),
      () => this.noteProgress(),
    );
  }
}
