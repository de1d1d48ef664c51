import { closeSync, mkdirSync, openSync, readSync, renameSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';

/** One read or write moves at most 2 GB, and the teacher's states are larger. */
const CHUNK_BYTES = 2 ** 30;

/** Writes the arrays end to end. The file appears only once it is whole. */
export function writeArrays(path: string, arrays: ArrayBufferView[]): void {
  mkdirSync(dirname(path), { recursive: true });
  transfer(`${path}.partial`, 'w', arrays, writeSync);
  renameSync(`${path}.partial`, path);
}

/** Fills arrays of the sizes that `writeArrays` was given. */
export function readArrays(path: string, into: ArrayBufferView[]): void {
  transfer(path, 'r', into, readSync);
}

function transfer(
  path: string,
  flags: string,
  arrays: ArrayBufferView[],
  move: (file: number, bytes: Uint8Array) => number,
): void {
  const file = openSync(path, flags);
  try {
    for (const { buffer, byteOffset, byteLength } of arrays) {
      for (let done = 0; done < byteLength;) {
        const moved = move(file, new Uint8Array(buffer, byteOffset + done, Math.min(CHUNK_BYTES, byteLength - done)));
        if (!moved) throw new Error(`${path} is cut short. Delete it and run again.`);
        done += moved;
      }
    }
  } finally {
    closeSync(file);
  }
}
