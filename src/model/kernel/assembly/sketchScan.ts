// ../sketchScanner.ts says what these hold.
import { addressAt, floatAt, reserve, setAddress, setFloat } from './vectors';

export const WINDOW: i32 = 1024;
export const query = reserve(32);
export const byDistance = reserve(4 * 257);
export const sketches = reserve(32 * WINDOW);
export const groups = reserve(4 * WINDOW);
export const keywords = reserve(4 * WINDOW);
export const pinned = reserve(WINDOW);
export const places = reserve(4 * WINDOW);
export const scores = reserve(4 * WINDOW);

/** Lists in `places` and `scores` the rows of the window that are pinned or reach `least`, and returns how many. */
export function select(count: i32, byGroup: i32, perKeyword: f32, least: f32): i32 {
  const a = load<u64>(query);
  const b = load<u64>(query, 8);
  const c = load<u64>(query, 16);
  const d = load<u64>(query, 24);
  let found: i32 = 0;
  for (let row: i32 = 0, sketch = sketches; row < count; row++, sketch += 32) {
    const low = popcnt(load<u64>(sketch) ^ a) + popcnt(load<u64>(sketch, 8) ^ b);
    const high = popcnt(load<u64>(sketch, 16) ^ c) + popcnt(load<u64>(sketch, 24) ^ d);
    const prior = floatAt(byGroup, addressAt(groups, row));
    const score = floatAt(byDistance, <i32>(low + high)) + perKeyword * floatAt(keywords, row) + prior;
    if (score < least && !load<u8>(pinned + row)) continue;
    setAddress(places, found, row);
    setFloat(scores, found++, score);
  }
  return found;
}
