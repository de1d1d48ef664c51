import { counted, grouped } from '../common/counted';
import type { EngineStatus } from '../protocol/engine';

/** A quick run shows nothing. A terminal then gets one line that is redrawn, and a log a new line now and then. */
const ON_TERMINAL = { firstAfterMs: 300, everyMs: 100 };
const IN_LOG = { firstAfterMs: 1000, everyMs: 5000 };
const CLEAR_LINE = '\r\x1b[K';

/** Shows on stderr how far indexing has come. */
export class Progress {
  private readonly redraws = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private readonly pace = this.redraws ? ON_TERMINAL : IN_LOG;
  private nextAt = Date.now() + this.pace.firstAfterMs;
  private drawn = false;

  show({ state, filesDone, filesTotal }: EngineStatus): void {
    if (state !== 'indexing' || filesTotal === 0 || Date.now() < this.nextAt) return;
    this.nextAt = Date.now() + this.pace.everyMs;
    const line = `Indexing: ${grouped(filesDone)} of ${counted(filesTotal, 'file')}`;
    process.stderr.write(this.redraws ? `${CLEAR_LINE}${line}` : `${line}\n`);
    this.drawn = this.redraws;
  }

  /** Makes room for another message. */
  clear(): void {
    if (this.drawn) process.stderr.write(CLEAR_LINE);
    this.drawn = false;
  }

  end(): void {
    this.clear();
    this.nextAt = Infinity;
  }
}
