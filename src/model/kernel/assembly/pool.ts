// A key is a cell of the interaction matrix as one int32: its cosine in fixed point, above the complement of its query
// and passage positions. So keys sort as the graph's pooling does: by value and then the first cell first.
import { listPositions } from './encode';
import { embeddingSize, HEADER, MOST_POSITIONS, Position, POSITION_BITS, stateOffset, summaryOf } from './layout';
import { liftedQuery, queryLength, queryPositions, queryVectors } from './query';
import { moreProducts, products, rows } from './scratch';
import { addressAt, dot, fourInts, reserve, rounded, SHORT_RANGE } from './vectors';

const PLACE_BITS = 2 * POSITION_BITS;
/** A cosine of 1, in a key. One bit is to spare, since rounding may take a cosine just past 1. */
const KEY_UNIT: i32 = 1 << (30 - PLACE_BITS);

/** Every key, with a row of `MOST_POSITIONS` for each passage position. */
export const keys = reserve(4 * MOST_POSITIONS * MOST_POSITIONS);
/** Row j has each query position's jth largest key. */
export const positionKeys = reserve(4 * MOST_POSITIONS * MOST_POSITIONS);
/** The largest keys of all, in order. */
export const globalKeys = reserve(4 * MOST_POSITIONS * MOST_POSITIONS);

const ROW: i32 = 4 * MOST_POSITIONS;

/** Fills `keys` for the query and an encoded passage. */
export function interact(text: i32, length: i32): void {
  listPositions(text, length);
  queryPositions.multiply(rows, HEADER, length, products);
  liftedQuery.multiply(rows, stateOffset(), length, moreProducts);
  const stride = 4 * queryPositions.columns;
  const firstPlaces = i32x4.sub(i32x4.splat((1 << PLACE_BITS) - 1), i32x4.shl(i32x4(0, 1, 2, 3), POSITION_BITS));
  for (let at: i32 = 0; at < length; at++) {
    const position = changetype<Position>(addressAt(rows, at));
    const unit = position.inverseNorm * <f32>KEY_UNIT;
    const ownFactor = f32x4.splat(unit * position.scale * queryPositions.scale);
    const stateFactor = f32x4.splat((unit * liftedQuery.scale) / SHORT_RANGE);
    let places = i32x4.sub(firstPlaces, i32x4.splat(at));
    for (let column: i32 = 0; column < 4 * queryLength; column += 16) {
      const own = f32x4.mul(fourInts(products + at * stride + column), ownFactor);
      const value = f32x4.add(own, f32x4.mul(fourInts(moreProducts + at * stride + column), stateFactor));
      v128.store(keys + at * ROW + column, v128.or(i32x4.shl(rounded(value), PLACE_BITS), places));
      places = i32x4.sub(places, i32x4.splat(4 << POSITION_BITS));
    }
  }
}

/** Fills the first k rows of `positionKeys`, four query positions at a time. k is at most `length`. */
export function poolPositions(length: i32, k: i32): void {
  for (let column: i32 = 0; column < 4 * queryLength; column += 16) {
    const first = positionKeys + column;
    const end = first + k * ROW;
    for (let best = first; best < end; best += ROW) v128.store(best, i32x4.splat(i32.MIN_VALUE));
    for (let at: i32 = 0; at < length; at++) {
      let key = v128.load(keys + at * ROW + column);
      for (let best = first; best < end; best += ROW) {
        const held = v128.load(best);
        v128.store(best, i32x4.max_s(held, key));
        key = i32x4.min_s(held, key);
      }
    }
  }
}

/** Fills the first k of `globalKeys`. k is at most the number of cells. */
export function poolGlobally(length: i32, k: i32): void {
  if (!k) return;
  const last = globalKeys + 4 * (k - 1);
  for (let place = globalKeys; place <= last; place += 4) store<i32>(place, i32.MIN_VALUE);
  let least = i32.MIN_VALUE;
  for (let row = keys; row < keys + length * ROW; row += ROW) {
    for (let cell = row; cell < row + 4 * queryLength; cell += 4) {
      const key = load<i32>(cell);
      if (key < least) continue;
      let place = last;
      for (; place > globalKeys && load<i32>(place - 4) < key; place -= 4) store<i32>(place, load<i32>(place - 4));
      store<i32>(place, key);
      least = load<i32>(last);
    }
  }
}

export function meanCosine(text: i32): f32 {
  return dot(queryVectors, text, embeddingSize);
}

export function summaryCosine(text: i32): f32 {
  return dot(summaryOf(queryVectors), summaryOf(text), embeddingSize);
}
