import { createHash } from 'node:crypto';
import type { SourceFile } from '../../passages/read';
import type { Stamp } from '../../workspace/fileTree';

/** A file system's clock may stand still for this long; FAT's, which knows only whole seconds, for two of them. */
const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2100;

/** The stamp, unless the file was read so soon after a write that a second write could leave the stamp as it is. */
export function trustedStamp(stamp: Stamp | undefined, readAtMs: number): Stamp | undefined {
  if (!stamp) return undefined;
  const isSettled = (time: number): boolean =>
    Math.abs(readAtMs - time) > (time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
  return isSettled(stamp.mtimeMs) && isSettled(stamp.ctimeMs) ? stamp : undefined;
}

/** Both are equal for files at one path that give the same passages. */
export function fingerprintOf({ text, language, faq, code = true }: SourceFile): { hash: string; readAs: string } {
  return { hash: shortHash(text), readAs: `${language}${faq ? ' faq' : ''}${code ? '' : ' prose'}` };
}

/** 96 bits, in letters that every file system keeps apart. It guards against accidents, not forgery. */
export function shortHash(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha1');
  for (const part of parts) hash.update(part);
  return hash.digest().toString('hex', 0, 12);
}
