import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

/** Writes only what changed, and in one step, so that a build never disturbs a Gloss that is running from dist/. */
export async function writeOutput(path, contents) {
  const bytes = Buffer.from(contents);
  if ((await readFile(path).catch(() => undefined))?.equals(bytes)) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, bytes, { fsync: false, mode: bytes.subarray(0, 2).toString() === '#!' ? 0o755 : 0o644 });
}
