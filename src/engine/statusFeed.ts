import type { EngineStatus } from '../protocol/engine';

const PROGRESS_INTERVAL_MS = 100;

/** Tells a listener of each new status, but of mere progress only a few times a second. */
export class StatusFeed {
  /** The last that was told. */
  state: EngineStatus['state'] | undefined;
  private last = '';
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly read: () => EngineStatus,
    private readonly tell: (status: EngineStatus) => void,
  ) {}

  update(atOnce: boolean): void {
    if (this.isClosed) return;
    if (!atOnce) return void (this.timer ??= setTimeout(() => this.update(true), PROGRESS_INTERVAL_MS));
    clearTimeout(this.timer);
    this.timer = undefined;
    const status = this.read();
    const json = JSON.stringify(status);
    if (json !== this.last) this.tell(status);
    [this.last, this.state] = [json, status.state];
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }
}
