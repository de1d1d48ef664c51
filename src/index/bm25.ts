// The one BM25. Passages and FAQ entries differ only in what their rarities and mean length are counted among.

export interface Bm25Parameters {
  /** How soon repeats of a term stop counting. */
  k1: number;
  /** How much a long text is marked down. */
  b: number;
}

/** The weight of a term that `containing` of `total` texts have. The matcher weighs word pieces in the same way. */
export { pieceIdf as idf } from '../model/matcher';

/** The frequency at which a term earns half of its most, in a text of this length. */
export function halfFrequency({ k1, b }: Bm25Parameters, length: number, meanLength: number): number {
  return k1 * (1 - b + (b * length) / meanLength);
}

/** What a term adds to a text's score. It nears `most` as the frequency rises. */
export function termScore(most: number, frequency: number, half: number): number {
  return (most * frequency) / (frequency + half);
}
