/** The model reads no more word pieces of a passage than this. */
export const MAX_PASSAGE_PIECES = 128;
/** Nor of a query. */
export const MAX_QUERY_PIECES = 64;

/** Runs the MV-LSTM. Every text given to it has at least one word piece. */
export interface Matcher {
  /** What it runs on, for the log and the status. */
  readonly backend: string;
  /** A result for each passage, in their order. No result depends on the other passages. */
  match(query: MatchQuery, passages: ArrayLike<number>[]): MatchResult[];
  /** The interactions, row-major with a row for each query position. Of several slices, the largest value. */
  interactions(query: MatchQuery, passage: ArrayLike<number>): Float32Array;
  dispose(): void;
}

export interface MatchQuery {
  ids: ArrayLike<number>;
  /** For each position, `pieceIdf` of its word piece among the passages searched. */
  idf: ArrayLike<number>;
}

export interface MatchResult {
  score: number;
  /** The cells of the interaction matrix that pooling kept, each once. */
  pooled: PooledCell[];
  /** Each query position's share of the score; they sum to 1. */
  weights: Float32Array;
}

export interface PooledCell {
  queryPosition: number;
  passagePosition: number;
  value: number;
}

/** How informative a word piece is, when `containing` of `total` passages have it. */
export function pieceIdf(containing: number, total: number): number {
  return Math.log(1 + (total - containing + 0.5) / (containing + 0.5));
}
