const TICKS = 10;

export interface WatchdogOptions {
  onTick?(): void;
  /** How much of the tick that has just ended counts, from 0 to 1. Default: all of it. */
  shareOfTick?(tickMs: number): number;
}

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
    private readonly options: WatchdogOptions = {},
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
    this.silentTicks += this.options.shareOfTick?.(this.limitMs / TICKS) ?? 1;
    if (this.silentTicks <= TICKS) return this.options.onTick?.();
    this.stop();
    this.onSilence();
  }
}
