import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../common/limits';
import { decode } from '../decode';
import { BINARY, isGone, NOT_REGULAR, tooLarge, unreadable } from '../skipReasons';
import type { ReadResult, Stamp } from '../fileTree';

/** Opening a pipe would otherwise wait for a writer. Windows has neither the flag nor the problem. */
const WITHOUT_BLOCKING = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

/** Reads a file of the disk as text. It never throws, and never waits on a pipe. */
export function readTextFile(absolutePath: string, encoding?: string): ReadResult {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolutePath, WITHOUT_BLOCKING);
    const stats = fstatSync(descriptor);
    if (stats.isDirectory()) return { kind: 'gone' };
    if (!stats.isFile()) return { kind: 'skipped', reason: NOT_REGULAR };
    const stamp = { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
    if (stamp.size > MAX_FILE_BYTES) return { kind: 'skipped', reason: tooLarge(stamp.size), stamp };
    return textOf(readFileSync(descriptor), stamp, encoding);
  } catch (error) {
    return isGone(error) ? { kind: 'gone' } : { kind: 'skipped', reason: unreadable(error) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function textOf(bytes: Uint8Array, stamp: Stamp, encoding?: string): ReadResult {
  const text = decode(bytes, encoding);
  return isBinary(text) ? { kind: 'skipped', reason: BINARY, stamp } : { kind: 'text', text, stamp };
}

const SAMPLE_LENGTH = 8000;
const MOST_CONTROL_SHARE = 0.01;

/** A NUL among many control characters. One stray NUL must not cost a text file. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (!sample.includes('\0')) return false;
  const controls = sample.match(/(?!\s)\p{Cc}/gu)?.length ?? 0;
  return controls > Math.max(1, sample.length * MOST_CONTROL_SHARE);
}
