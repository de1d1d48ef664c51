/** A task that runs a fixed time after it is asked for. No timer runs while nothing is asked. */
export class Timer {
  private handle?: NodeJS.Timeout;

  constructor(
    private readonly milliseconds: number,
    private readonly task: () => unknown,
  ) {}

  /** Runs the task once these calls pause. */
  restart(): void {
    this.cancel();
    this.start();
  }

  /** Runs the task soon, however many calls follow. */
  start(): void {
    this.handle ??= setTimeout(() => {
      this.handle = undefined;
      this.task();
    }, this.milliseconds);
  }

  cancel(): void {
    clearTimeout(this.handle);
    this.handle = undefined;
  }

  dispose(): void {
    this.cancel();
  }
}
