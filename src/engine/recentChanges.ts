import type { Scan } from './indexer';

/** No change holds queries back for longer than this. */
const LONGEST_WAIT_MS = 1500;

/** Lets a query wait for the edits that were reported before it, but not for indexing in bulk. */
export class RecentChanges {
  private readonly pending = new Set<Promise<void>>();

  add(scanning: Promise<Scan>): void {
    const settled = new Promise<void>((resolve) => {
      const settle = (): void => {
        clearTimeout(timer);
        this.pending.delete(settled);
        resolve();
      };
      const timer = setTimeout(settle, LONGEST_WAIT_MS);
      scanning.then(({ isEdit, done }) => isEdit && done).then(settle, settle);
    });
    this.pending.add(settled);
  }

  async settled(): Promise<void> {
    await Promise.all(this.pending);
  }
}
