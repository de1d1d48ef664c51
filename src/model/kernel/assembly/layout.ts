// The model's sizes, and where things lie in the kernel's two kinds of record.

/** A pooling key has this many bits for a query position, and as many for a passage position. */
export const POSITION_BITS: i32 = 7;
export const MOST_POSITIONS: i32 = 1 << POSITION_BITS;
/** So many texts go through the LSTM side by side. */
export const BATCH: i32 = 8;

export let embeddingSize: i32 = 0;
export let units: i32 = 0;
export let directions: i32 = 0;
export let stateSize: i32 = 0;

export function setSizes(embedding: i32, lstmUnits: i32, lstmDirections: i32): void {
  embeddingSize = embedding;
  units = lstmUnits;
  directions = lstmDirections;
  stateSize = units * directions;
}

/**
 * What depends on a word piece alone. The caller writes the first two fields and the embedding e, as shorts at
 * `HEADER`. Then come the shorts of W e, where W projects states to positions, and of each direction's gate inputs.
 */
@unmanaged
export class Token {
  scale: f32;
  weight: f32;
  liftScale: f32;
  gateScale: f32;
}

/**
 * One position p = u + h W of an encoded text, where u = e + g s. The shorts of u lie at `HEADER`, and those of the
 * LSTM's state h follow. p itself is never formed for a passage, since that would cost as much as the LSTM.
 */
@unmanaged
export class Position {
  /** What restores the shorts of u. */
  scale: f32;
  /** 1 / |p| */
  inverseNorm: f32;
}

export const HEADER: i32 = 16;

/** Where W e lies in a token's record, and h in a position's. */
export function stateOffset(): i32 {
  return HEADER + 2 * embeddingSize;
}

export function positionBytes(): i32 {
  return stateOffset() + 2 * stateSize;
}

export function gatesOffset(): i32 {
  return positionBytes();
}

export function tokenBytes(): i32 {
  return gatesOffset() + 8 * stateSize;
}

/** An encoded text begins with the floats of its mean and of its summary, at unit length. Its positions follow. */
export function summaryOf(text: i32): i32 {
  return text + 4 * embeddingSize;
}

export function positionOf(text: i32, at: i32): i32 {
  return text + textBytes(at);
}

export function textBytes(length: i32): i32 {
  return 8 * embeddingSize + length * positionBytes();
}
