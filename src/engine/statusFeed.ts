import type { EngineStatus } from '../protocol/engine';

const PROGRESS_INTERVAL_MS = 100;

/** Tells a listener of each new status, but of mere progress only a few times a second. */
export class StatusFeed {
  private last = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly read: () => EngineStatus,
    private readonly tell: (status: EngineStatus) => void,
  ) {}

  now(): void {
    this.stop();
    const status = this.read();
    const json = JSON.stringify(status);
    if (json !== this.last) this.tell(status);
    this.last = json;
  }

  soon(): void {
    this.timer ??= setTimeout(() => this.now(), PROGRESS_INTERVAL_MS);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
