import { lengthOf, LONGEST } from '../../index/store/facts';
import type { PassageRef } from '../../index/passageRef';
import { countIn, COUNTS_MASK, Field, OWN_FIELDS, SLOT_SHIFT } from '../../index/store/posting';
import type { RootIndex } from '../../index/store/rootIndex';
import type { Keyword } from '../query/query';
import type { Weights } from '../rank/weights';

/** The shares of a query's keywords, by weight, that a passage has. */
export interface Coverage {
  all: number;
  /** Those that it has only where the model does not read. */
  unseen: number;
  title: number;
}

const FIELDS_READ = Field.body | Field.title | Field.fileName;

/** BM25 over a passage's fields, whose counts are weighted and summed before they level off. */
export class KeywordScorer {
  private readonly frequencies: Float32Array;
  private readonly norms = new Float32Array(LONGEST + 1);
  private meanLength = 0;

  constructor(private readonly weights: Weights) {
    const { title, example, fileName, context } = weights;
    const byField = Object.entries({ body: 1, title, example, fileName, context }) as [keyof typeof Field, number][];
    this.frequencies = Float32Array.from({ length: COUNTS_MASK + 1 }, (_, counts) =>
      byField.reduce((sum, [field, weight]) => sum + weight * countIn(counts, Field[field]), 0),
    );
  }

  /** Adds each allowed passage's score to its slot in `scores`, and returns the best. */
  score(
    root: RootIndex,
    keywords: Keyword[],
    meanLength: number,
    allowed: ArrayLike<number>,
    scores: Float32Array,
  ): number {
    const { frequencies } = this;
    const norms = this.normsFor(meanLength);
    const facts = root.facts.data;
    let best = 0;
    for (const { term, weight } of keywords) {
      const postings = root.terms.of(term);
      const most = weight * (this.weights.k1 + 1);
      for (let at = 0; at < postings.length; at++) {
        const slot = postings[at] >>> SLOT_SHIFT;
        if (!allowed[slot]) continue;
        const frequency = frequencies[postings[at] & COUNTS_MASK];
        scores[slot] += (most * frequency) / (frequency + norms[lengthOf(facts[slot])]);
        if (scores[slot] > best) best = scores[slot];
      }
    }
    return best;
  }

  private normsFor(meanLength: number): Float32Array {
    const { k1, b } = this.weights;
    if (meanLength !== this.meanLength) {
      for (let length = 0; length <= LONGEST; length++) this.norms[length] = k1 * (1 - b + (b * length) / meanLength);
      this.meanLength = meanLength;
    }
    return this.norms;
  }
}

/** Adds to each slot of `counts` how many of the keys its passage has. */
export function countExact(root: RootIndex, keys: string[], counts: Uint8Array): void {
  for (const key of keys)
    for (const posting of root.terms.of(key)) if (posting & OWN_FIELDS) counts[posting >>> SLOT_SHIFT]++;
}

export function coverageOf(keywords: Keyword[], passages: PassageRef[]): Coverage[] {
  const coverages = passages.map(() => ({ all: 0, unseen: 0, title: 0 }));
  const typed = keywords.filter((keyword) => !keyword.guessed);
  const total = typed.reduce((sum, keyword) => sum + keyword.weight, 0);
  for (const root of new Set(passages.map((passage) => passage.index))) {
    for (const { term, weight } of typed) {
      const postings = root.terms.of(term);
      passages.forEach((passage, at) => {
        const counts = passage.index === root ? countsAt(postings, passage.slot) : 0;
        if (counts) coverages[at].all += weight / total;
        if (counts & Field.title) coverages[at].title += weight / total;
        if (counts && !(counts & FIELDS_READ)) coverages[at].unseen += weight / total;
      });
    }
  }
  return coverages;
}

function countsAt(postings: Uint32Array, slot: number): number {
  for (let low = 0, high = postings.length; low < high;) {
    const middle = (low + high) >>> 1;
    const found = postings[middle] >>> SLOT_SHIFT;
    if (found === slot) return postings[middle] & COUNTS_MASK;
    if (found < slot) low = middle + 1;
    else high = middle;
  }
  return 0;
}
