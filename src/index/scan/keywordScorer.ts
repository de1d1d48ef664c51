import { halfFrequency, termScore, type Bm25Parameters } from '../bm25';
import { FIELD_NAMES, type FieldName } from '../fields';
import { countIn, COUNTS_MASK, Field, OWN_FIELDS, SLOT_SHIFT } from '../store/posting';
import type { Part } from '../store/part';
import { LONGEST } from '../store/rows';

/** With what a term counts for in each field. */
export type KeywordWeights = Bm25Parameters & Record<FieldName, number>;

export interface WeightedTerm {
  term: string;
  weight: number;
}

/** BM25 over a passage's fields, whose counts are weighted and summed before they level off. */
export class KeywordScorer {
  /** By a posting's counts. */
  private readonly frequencies: Float32Array;
  /** By a part's `lengths`. */
  private readonly halves = new Float32Array(LONGEST + 2);
  private meanLength = 0;

  constructor(private readonly weights: KeywordWeights) {
    this.frequencies = Float32Array.from({ length: COUNTS_MASK + 1 }, (_, counts) =>
      FIELD_NAMES.reduce((sum, name) => sum + weights[name] * countIn(counts, Field[name]), 0),
    );
  }

  /** Adds the score of each passage in the mask to its slot in `scores`, and returns the best. */
  score(part: Part, terms: WeightedTerm[], meanLength: number, mask: ArrayLike<number>, scores: Float32Array): number {
    const { frequencies } = this;
    const halves = this.halvesFor(meanLength);
    const lengths = part.rows.lengths;
    const [shift, countsMask] = [SLOT_SHIFT, COUNTS_MASK];
    let best = 0;
    for (const { term, weight } of terms) {
      const postings = part.terms.of(term);
      const most = weight * (this.weights.k1 + 1);
      for (let at = 0; at < postings.length; at++) {
        const slot = postings[at] >>> shift;
        if (!mask[slot]) continue;
        scores[slot] += termScore(most, frequencies[postings[at] & countsMask], halves[lengths[slot]]);
        if (scores[slot] > best) best = scores[slot];
      }
    }
    return best;
  }

  /** A passage that reaches the score has one of these terms. The others are the commonest, with the longest lists. */
  neededFor(score: number, terms: WeightedTerm[]): string[] {
    let most = 0;
    const rising = terms.toSorted((a, b) => a.weight - b.weight);
    return rising.filter(({ weight }) => (most += weight * (this.weights.k1 + 1)) >= score).map(({ term }) => term);
  }

  private halvesFor(meanLength: number): Float32Array {
    if (meanLength !== this.meanLength) {
      for (let length = 0; length <= LONGEST; length++)
        this.halves[length + 1] = halfFrequency(this.weights, length, meanLength);
      this.meanLength = meanLength;
    }
    return this.halves;
  }
}

/** Adds to each slot of `counts` how many of the keys its passage has in a field of its own. */
export function countKeys(part: Part, keys: string[], counts: Uint8Array): void {
  for (const key of keys) {
    const postings = part.terms.of(key);
    for (let at = 0; at < postings.length; at++) if (postings[at] & OWN_FIELDS) counts[postings[at] >>> SLOT_SHIFT]++;
  }
}
