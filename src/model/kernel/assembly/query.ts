import { listPositions } from './encode';
import { embeddingSize, HEADER, MOST_POSITIONS, Position, stateOffset, stateSize } from './layout';
import { Matrix } from './matrix';
import { floats, moreFloats, products, rows, rowWeights } from './scratch';
import {
  addInts,
  addressAt,
  dot,
  floatAt,
  normalize,
  quantize,
  reserve,
  setAddress,
  setFloat,
  SHORT_RANGE,
  weightedSum,
} from './vectors';
import { lift, projection } from './weights';

export let queryLength: i32 = 0;
/** A column for each query position q at unit length, and for each W q. So q . p = q . u + (W q) . h */
export let queryPositions: Matrix = new Matrix(0, 0);
export let liftedQuery: Matrix = queryPositions;
/** The floats of the query's mean and summary. */
export let queryVectors: i32 = 0;
/** Each position's product with the gate. */
export const queryGates = reserve(4 * MOST_POSITIONS);

export function reserveQuery(): void {
  queryPositions = new Matrix(embeddingSize, MOST_POSITIONS);
  liftedQuery = new Matrix(stateSize, MOST_POSITIONS);
  queryVectors = reserve(8 * embeddingSize);
}

/** Makes an encoded text the one that passages are matched with. Its record is not needed afterwards. */
export function setQuery(text: i32, length: i32, gate: i32): void {
  queryLength = length;
  memory.copy(queryVectors, text, 8 * embeddingSize);
  listPositions(text, length);
  projection.multiply(rows, stateOffset(), length, products);
  for (let at: i32 = 0; at < length; at++) {
    const position = floats + 4 * embeddingSize * at;
    setFloat(rowWeights, at, changetype<Position>(addressAt(rows, at)).scale);
    weightedSum(rows + 4 * at, HEADER, rowWeights + 4 * at, 1, embeddingSize, position);
    addInts(position, products + 4 * embeddingSize * at, projection.scale / SHORT_RANGE, embeddingSize, position);
    setFloat(queryGates, at, dot(position, gate, embeddingSize));
    normalize(position, embeddingSize);
    setAddress(rows, at, moreFloats + 2 * embeddingSize * at);
    setFloat(rowWeights, at, quantize(position, embeddingSize, addressAt(rows, at)));
  }
  queryPositions.pack(floats, length, 1, embeddingSize);

  lift.multiply(rows, 0, length, products);
  memory.fill(floats, 0, 4 * stateSize * length);
  for (let at: i32 = 0; at < length; at++) {
    const lifted = floats + 4 * stateSize * at;
    addInts(lifted, products + 4 * stateSize * at, floatAt(rowWeights, at) * lift.scale, stateSize, lifted);
  }
  liftedQuery.pack(floats, length, 1, stateSize);
}
