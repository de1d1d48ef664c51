/** Work is taken from the first lane that has any. */
export const Lane = { edit: 0, open: 1, changed: 2, document: 3, rest: 4, code: 5 } as const;
export type Lane = (typeof Lane)[keyof typeof Lane];

/** Resolves to true if it has done only its first half, and is to run again in the last lane. It must not reject. */
export type Run = (lane: Lane) => Promise<boolean | void>;

interface Task {
  key: string;
  lane: Lane;
  weight: number;
  run: Run;
  /** What it has yet to add to the progress. */
  left: number;
  done: Promise<void>;
  finish(): void;
}

/**
 * Runs tasks by lane, with a bounded weight under way, and never two with one key at once. The `edit` lane waits
 * for no room.
 */
export class Lanes {
  /** Of the tasks outside the `edit` lane, since the last time that there were none. */
  readonly progress = { done: 0, total: 0 };
  private readonly waiting = new Map<string, Task>();
  private readonly running = new Map<string, Task>();
  /** A task that changed lanes, or whose key was running, is passed over here and listed anew. */
  private readonly lanes = Object.values(Lane).map(() => ({ tasks: [] as Task[], next: 0 }));
  private weightUnderWay = 0;
  private scheduled = false;
  private isCleared = false;

  constructor(
    /** The weight that may be under way. Call `schedule` when it has grown. */
    private readonly capacity: () => number,
    private readonly onProgress: () => void,
  ) {}

  /** Replaces a waiting task of the same key. Resolves once it has run or was dropped. */
  add(key: string, lane: Lane, weight: number, run: Run): Promise<void> {
    let task = this.waiting.get(key);
    if (task) {
      task.run = run;
      this.promote(key, lane);
      return task.done;
    }
    let finish!: () => void;
    const left = lane === Lane.edit ? 0 : 1;
    task = { key, lane, weight, run, left, done: new Promise((resolve) => (finish = resolve)), finish };
    this.waiting.set(key, task);
    this.progress.total += left;
    this.list(task);
    return task.done;
  }

  get isEmpty(): boolean {
    return this.waiting.size === 0 && this.running.size === 0;
  }

  promote(key: string, lane: Lane): void {
    const task = this.waiting.get(key);
    if (!task || task.lane <= lane) return;
    if (lane === Lane.edit) this.countDone(task, task.left);
    task.lane = lane;
    this.list(task);
  }

  /** Drops what waits, and lets go of whoever waits for what runs. No task may be added after it. */
  clear(): void {
    for (const task of [...this.waiting.values(), ...this.running.values()]) task.finish();
    this.waiting.clear();
    this.isCleared = true;
  }

  private list(task: Task): void {
    this.lanes[task.lane].tasks.push(task);
    this.schedule();
  }

  /** Starting tasks from the event loop lets queries in between them, and starts them in batches. */
  schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => {
      this.scheduled = false;
      for (let task; (task = this.take());) void this.start(task);
    });
  }

  private take(): Task | undefined {
    for (const [number, lane] of this.lanes.entries()) {
      if (number !== Lane.edit && this.weightUnderWay >= this.capacity()) return undefined;
      while (lane.next < lane.tasks.length) {
        const task = lane.tasks[lane.next++];
        if (this.waiting.get(task.key) === task && !this.running.has(task.key)) return task;
      }
      lane.tasks.length = lane.next = 0;
    }
    return undefined;
  }

  private async start(task: Task): Promise<void> {
    this.waiting.delete(task.key);
    this.running.set(task.key, task);
    this.weightUnderWay += task.weight;
    const isHalfDone = await task.run(task.lane);
    this.weightUnderWay -= task.weight;
    this.running.delete(task.key);
    const goesOn = isHalfDone && !this.waiting.has(task.key) && !this.isCleared;
    this.countDone(task, goesOn ? task.left / 2 : task.left);
    if (goesOn) this.waiting.set(task.key, Object.assign(task, { lane: Lane.code }));
    const successor = this.waiting.get(task.key);
    if (successor) this.list(successor);
    else this.schedule();
    this.onProgress();
    if (!goesOn) task.finish();
  }

  private countDone(task: Task, amount: number): void {
    task.left -= amount;
    if ((this.progress.done += amount) === this.progress.total) this.progress.done = this.progress.total = 0;
  }
}
