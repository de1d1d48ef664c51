// Working memory, shared by every step.
import { BATCH, embeddingSize, MOST_POSITIONS, stateSize } from './layout';
import { reserve } from './vectors';

/** The texts to encode, longest first: each one's record, its length, and `MOST_POSITIONS` places for its tokens. */
export const batchTexts = reserve(4 * BATCH);
export const batchLengths = reserve(4 * BATCH);
export const batchTokens = reserve(4 * BATCH * MOST_POSITIONS);

/** Addresses of the rows to multiply or to sum, and a weight for each. */
export const rows = reserve(4 * MOST_POSITIONS);
export const rowWeights = reserve(4 * MOST_POSITIONS);

/** Each has room for `MOST_POSITIONS` rows of four-byte numbers, of any size that the model has. */
export let products: i32 = 0;
export let moreProducts: i32 = 0;
export let floats: i32 = 0;
export let moreFloats: i32 = 0;

export function reserveScratch(): void {
  const bytes = 4 * MOST_POSITIONS * max(max(embeddingSize, stateSize), MOST_POSITIONS);
  products = reserve(bytes);
  moreProducts = reserve(bytes);
  floats = reserve(bytes);
  moreFloats = reserve(bytes);
}

export function tokensOf(text: i32): i32 {
  return batchTokens + 4 * MOST_POSITIONS * text;
}
