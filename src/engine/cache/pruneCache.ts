import { lstat, readdir, unlink } from 'node:fs/promises';
import { join } from 'node:path';

const HOUR_MS = 3_600_000;
const MOST_UNUSED_MS = 30 * 24 * HOUR_MS;
/** One root has a snapshot for each model, build and settings, such as the editor's and the command line's. */
const MOST_SNAPSHOTS_OF_A_ROOT = 4;
/** The folder is the user's choice and may hold anything else. */
const OWN_FILE = /^(?<root>[\da-f]{24})(?:-[\da-f]{24})+\.gloss-index(?:\.(?<writer>\d+)\.[\da-f]{8}\.tmp)?$/;

/** Removes long-unused snapshots, and what a killed process left half written. It never rejects. */
export async function pruneCache(folder: string): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  const found = await Promise.all(
    names.map(async (name) => {
      const parts = OWN_FILE.exec(name)?.groups;
      const stats = parts && (await lstat(join(folder, name)).catch(() => undefined));
      return stats?.isFile()
        ? [{ name, root: parts!.root, writer: parts!.writer, age: Date.now() - stats.mtimeMs }]
        : [];
    }),
  );
  const counts = new Map<string, number>();
  for (const { name, root, writer, age } of found.flat().sort((a, b) => a.age - b.age)) {
    if (!writer) counts.set(root, (counts.get(root) ?? 0) + 1);
    const isStale = writer
      ? age > HOUR_MS || !isRunning(Number(writer))
      : age > MOST_UNUSED_MS || counts.get(root)! > MOST_SNAPSHOTS_OF_A_ROOT;
    if (isStale) await unlink(join(folder, name)).catch(() => {});
  }
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
