import { setImmediate } from 'node:timers/promises';
import type { ListedFile } from '../../workspace/fileTree';
import type { Loaded } from '../cache/load';
import type { FileRow } from './fileState';
import { fingerprintOf, trustedStamp } from './fingerprint';
import type { Sources } from './sources';

const FILES_A_TURN = 32;

/**
 * Another root's cache files with only the rows of the files that read the same in this root, and with this root's
 * stamps. So no query and no cache file of this root ever has the other's text.
 */
export async function checkedAgainst(
  borrowed: Loaded[],
  { root, listed, sources, signal }: { root: string; listed: ListedFile[]; sources: Sources; signal: AbortSignal },
): Promise<Loaded[]> {
  const sizes = new Map(listed.map(({ path, size }) => [path, size]));
  const checked: Loaded[] = [];
  for (const loaded of borrowed) {
    const rows: FileRow[] = [];
    const likely = loaded.rows.filter(({ path, stamp }) => (stamp ? sizes.get(path) === stamp.size : sizes.has(path)));
    for (const [at, row] of likely.entries()) {
      if (at % FILES_A_TURN === 0) await setImmediate();
      if (signal.aborted) break;
      const readAtMs = Date.now();
      const read = await sources.read({ root, path: row.path });
      if (read.kind !== 'source' || read.isUnsaved) continue;
      const { hash, readAs } = fingerprintOf(read.file);
      if (hash === row.hash && readAs === row.readAs) rows.push({ ...row, stamp: trustedStamp(read.stamp, readAtMs) });
    }
    checked.push({ ...loaded, rows, readingKey: sources.keysOf(root).readingKey });
  }
  return checked;
}
