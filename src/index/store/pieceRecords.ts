// A passage's record is its 16-bit word piece ids, after the float that brings their weighted sum to unit length. That
// gives its exact cosine with any vector, in a sixth of the room that an int8 vector takes.
import type { Records } from './rows';

const FIRST_ID = 2;
/** In bytes. */
export const IDS_START = 2 * FIRST_ID;

const float = new Float32Array(1);
const halves = new Uint16Array(float.buffer);
const quarters = new Uint8Array(float.buffer);

export function packPieces(passages: { ids: number[]; scale: number }[]): Records {
  const all = new Uint16Array(passages.reduce((sum, { ids }) => sum + FIRST_ID + ids.length, 0));
  const bounds = new Uint32Array(passages.length + 1);
  let to = 0;
  passages.forEach(({ ids, scale }, at) => {
    float[0] = scale;
    all[to++] = halves[0];
    all[to++] = halves[1];
    for (const id of ids) all[to++] = id;
    bounds[at + 1] = 2 * to;
  });
  return { bytes: new Uint8Array(all.buffer), bounds };
}

export function scaleOf(record: Uint8Array): number {
  for (let at = 0; at < IDS_START; at++) quarters[at] = record[at];
  return float[0];
}

export function idsOf({ buffer, byteOffset, length }: Uint8Array): Uint16Array {
  return new Uint16Array(buffer, byteOffset + IDS_START, length / 2 - FIRST_ID).slice();
}

const seen = new Uint8Array(2 ** 16);

/** Calls `count` once for each distinct word piece of each passage. */
export function countPieces({ bytes, bounds }: Records, count: (id: number) => void): void {
  const ids = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  for (let passage = 1; passage < bounds.length; passage++) {
    const start = bounds[passage - 1] / 2 + FIRST_ID;
    const end = bounds[passage] / 2;
    for (let at = start; at < end; at++) {
      if (!seen[ids[at]]) count(ids[at]);
      seen[ids[at]] = 1;
    }
    for (let at = start; at < end; at++) seen[ids[at]] = 0;
  }
}
