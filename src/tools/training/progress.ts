const SECONDS_BETWEEN_LINES = 20;

/** Prints how far a long step is, and how long it has left, to stderr. */
export class StepProgress {
  private readonly startedAt = Date.now();
  private printedAt = this.startedAt;
  private done: number;

  constructor(
    private readonly label: string,
    private readonly total: number,
    private readonly resumedAt = 0,
  ) {
    this.done = resumedAt;
    console.error(`${label}: ${resumedAt ? `resuming at ${resumedAt} of ` : ''}${total}`);
  }

  /** `detail` is called only when a line is due. */
  advance(amount = 1, detail?: () => string): void {
    this.done += amount;
    const now = Date.now();
    if (this.done < this.total && now - this.printedAt < SECONDS_BETWEEN_LINES * 1000) return;
    this.printedAt = now;
    const minutes = (now - this.startedAt) / 60_000;
    const left = (minutes * (this.total - this.done)) / (this.done - this.resumedAt);
    const time = this.done < this.total ? `${left.toFixed(1)} min left` : `took ${minutes.toFixed(1)} min`;
    console.error(`${this.label}: ${this.done} of ${this.total}, ${time}${detail ? `, ${detail()}` : ''}`);
  }
}
