import { SketchScanner } from '../model/kernel/sketchScanner';
import type { PassageIndex } from './passageIndex';
import { byPlace, passageAt, type PassageRef } from './passageRef';
import { countKeys, KeywordScorer, type KeywordWeights, type WeightedTerm } from './scan/keywordScorer';
import { Shortlist } from './scan/shortlist';
import { cosineAtDistance, SKETCH_BITS, SKETCH_WORDS, writeSketch } from './scan/sketch';
import type { Selection } from './selection';
import type { Part } from './store/part';
import { SLOT_SHIFT } from './store/posting';
import { onceEach, TRAIT_COMBINATIONS, type Traits } from './traits';

/** A passage's estimate is `perCosine · its cosine with vector + perKeyword · its BM25 + prior(its traits)`. */
export interface Estimate {
  vector: Float32Array;
  perCosine: number;
  perKeyword: number;
  prior(traits: Traits): number;
  /** Leave out the passages that have none of the terms. */
  needsKeyword: boolean;
}

/** A number for each slot of a part. */
interface Tally {
  bm25: Float32Array;
  pinnedKeys: Uint8Array;
  /** Of `bm25`. */
  best: number;
}

const COSINES = Float32Array.from({ length: SKETCH_BITS + 1 }, (_, bits) => cosineAtDistance(bits));

/** Goes over all of an index for one query at a time. Its arrays serve again for the next. */
export class Scanner {
  private readonly keywordScorer: KeywordScorer;
  private readonly tallies = new WeakMap<Part, Tally>();
  private readonly sketchScanner = new SketchScanner(TRAIT_COMBINATIONS);
  private selection!: Selection;
  private terms: WeightedTerm[] = [];

  constructor(
    private readonly index: PassageIndex,
    weights: KeywordWeights,
  ) {
    this.keywordScorer = new KeywordScorer(weights);
  }

  /** Starts a query, which the other methods then speak of. Returns the best BM25 of a selected passage. */
  start(selection: Selection, terms: WeightedTerm[], pinnedKeys: string[]): number {
    this.selection = selection;
    this.terms = terms;
    const { meanLength } = this.index;
    let best = 0;
    for (const [part, mask] of selection.masks) {
      const tally = this.clearedTally(part);
      tally.best = this.keywordScorer.score(part, terms, meanLength, mask, tally.bm25);
      best = Math.max(best, tally.best);
      countKeys(part, pinnedKeys, tally.pinnedKeys);
    }
    return best;
  }

  bm25Of({ store, slot }: PassageRef): number {
    return this.tallies.get(store)!.bm25[slot];
  }

  /** How many of the pinned keys it has. */
  pinnedKeysOf({ store, slot }: PassageRef): number {
    return this.tallies.get(store)!.pinnedKeys[slot];
  }

  /** Counts a passage as if it had this many of the pinned keys. */
  pin({ store, slot }: PassageRef, keyCount: number): void {
    this.tallies.get(store)!.pinnedKeys[slot] = keyCount;
  }

  /** Of the selected passages with such traits, those with the best BM25. */
  bestByKeywords(test: (traits: Traits) => boolean, count: number): PassageRef[] {
    let best: PassageRef[] = [];
    let least = Number.MIN_VALUE;
    const passes = onceEach(test);
    const trim = (): void => {
      best = best.sort((a, b) => this.bm25Of(b) - this.bm25Of(a) || byPlace(a, b)).slice(0, count);
      if (best.length === count) least = this.bm25Of(best[count - 1]);
    };
    for (const part of this.selection.masks.keys()) {
      const { bm25, best: most } = this.tallies.get(part)!;
      const { traits } = part.rows;
      const taken = new Set<number>();
      for (const term of most >= least ? this.keywordScorer.neededFor(least, this.terms) : []) {
        const postings = part.terms.of(term);
        for (let at = 0; at < postings.length; at++) {
          const slot = postings[at] >>> SLOT_SHIFT;
          if (bm25[slot] < least || !passes(traits[slot]) || taken.has(slot)) continue;
          taken.add(slot);
          if (best.push(passageAt(part, slot)) > 4 * count) trim();
        }
      }
    }
    trim();
    return best;
  }

  /**
   * The selected passages in batches, by their pinned keys and then by their estimates, for which sketches stand in
   * for vectors. A batch is in no order, and is four times as large as the one before.
   */
  *batches(estimate: Estimate, firstSize: number): Generator<PassageRef[]> {
    for (let size = firstSize, floor: number | undefined; floor !== 0; size *= 4) {
      const shortlist = new Shortlist(size, floor);
      this.offer(estimate, shortlist);
      yield shortlist.passages();
      floor = shortlist.floor;
    }
  }

  private offer({ vector, perCosine, perKeyword, prior, needsKeyword }: Estimate, shortlist: Shortlist): void {
    const sketch = new Int32Array(SKETCH_WORDS);
    writeSketch(vector, sketch, 0);
    const byGroup = this.sketchScanner.start({
      sketch,
      byDistance: COSINES.map((cosine) => perCosine * cosine),
      perKeyword,
    });
    for (const [packed, traits] of this.index.distinctTraits) byGroup[packed] = prior(traits);
    for (const [part, mask] of this.selection.masks) {
      const { bm25, pinnedKeys } = this.tallies.get(part)!;
      const { sketches, traits } = part.rows;
      this.sketchScanner.scan(
        { count: part.slotCount, sketches, groups: traits, keywords: bm25, pinned: pinnedKeys },
        () => shortlist.leastScore,
        (slot, score) => {
          if (mask[slot] && (!needsKeyword || bm25[slot])) shortlist.offer(part, slot, pinnedKeys[slot], score);
        },
      );
    }
  }

  private clearedTally(part: Part): Tally {
    let tally = this.tallies.get(part);
    if (!tally || tally.bm25.length < part.slotCount) {
      const size = part.rows.lengths.length;
      tally = { bm25: new Float32Array(size), pinnedKeys: new Uint8Array(size), best: 0 };
      this.tallies.set(part, tally);
    }
    tally.bm25.fill(0, 0, part.slotCount);
    tally.pinnedKeys.fill(0, 0, part.slotCount);
    return tally;
  }
}
