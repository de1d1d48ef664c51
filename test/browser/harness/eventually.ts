import { setTimeout as delay } from 'node:timers/promises';

/** Far more than anything takes, even on a busy machine. */
export const PATIENCE_MS = Number(process.env.GLOSS_TEST_PATIENCE_MS) || 120_000;

/** Repeats a check until it passes. When patience ends, its last failure is thrown. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(100);
    }
  }
}
