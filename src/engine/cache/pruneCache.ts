import { lstatSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt } from './load';
import { byFamily, namesIn } from './names';

const HOUR_MS = 3_600_000;
const MOST_UNUSED_MS = 30 * 24 * HOUR_MS;
/** One root has a family for each model, build and settings, such as the editor's and the command line's. */
const MOST_FAMILIES_OF_A_ROOT = 4;

/** Removes long-unused indexes, and what a killed process left half written. */
export async function pruneCache(folder: string): Promise<void> {
  const found = namesIn(folder).flatMap((name) => {
    const stats = attempt(() => lstatSync(join(folder, name.name)));
    return stats?.isFile() ? [{ ...name, age: Date.now() - stats.mtimeMs }] : [];
  });
  const stale = found.filter(({ writer, age }) => writer && (age > HOUR_MS || !isRunning(writer)));
  const counts = new Map<string, number>();
  // A family is as old as its youngest file.
  for (const family of byFamily(found.filter(({ writer }) => !writer).sort((a, b) => a.age - b.age))) {
    const [{ root, age }] = family;
    counts.set(root, (counts.get(root) ?? 0) + 1);
    if (age > MOST_UNUSED_MS || counts.get(root)! > MOST_FAMILIES_OF_A_ROOT) stale.push(...family);
  }
  for (const { name } of stale) await unlink(join(folder, name)).catch(() => {});
}

export function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
