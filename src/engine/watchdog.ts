const TICKS = 10;

/**
 * Calls `onSilence` when it has not been fed for a while. It counts ticks instead of reading the clock, so a laptop
 * that slept is not taken for a hang. A stopped watchdog holds no timer.
 */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;
  private silentTicks = 0;

  constructor(
    private readonly limitMs: number,
    private readonly onSilence: () => void,
    private readonly onTick?: () => void,
  ) {}

  /** Does nothing when it already runs. */
  start(): void {
    this.timer ??= setInterval(() => this.tick(), this.limitMs / TICKS);
  }

  feed(): void {
    this.silentTicks = 0;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.feed();
  }

  private tick(): void {
    if (++this.silentTicks <= TICKS) return this.onTick?.();
    this.stop();
    this.onSilence();
  }
}
