import { SketchScanner } from '../model/kernel/sketchScanner';
import type { PassageIndex } from './passageIndex';
import { byPlace, passageAt, type PassageRef } from './passageRef';
import { countKeys, KeywordScorer, type KeywordWeights, type WeightedTerm } from './scan/keywordScorer';
import { Shortlist } from './scan/shortlist';
import { cosineAtDistance, SKETCH_BITS, SKETCH_WORDS, writeSketch } from './scan/sketch';
import type { Selection } from './selection';
import type { RootIndex } from './store/rootIndex';
import type { Traits } from './traits';

/** A passage's estimate is `perCosine · its cosine with vector + perKeyword · its BM25 + prior(its traits)`. */
export interface Estimate {
  vector: Float32Array;
  perCosine: number;
  perKeyword: number;
  prior(traits: Traits): number;
  /** Leave out the passages that have none of the terms. */
  needsKeyword: boolean;
}

/** A number for each slot of a root. */
interface Tally {
  bm25: Float32Array;
  pinnedKeys: Uint8Array;
}

const COSINES = Float32Array.from({ length: SKETCH_BITS + 1 }, (_, bits) => cosineAtDistance(bits));

/** Goes over all of an index for one query at a time. Its arrays serve again for the next. */
export class Scanner {
  private readonly keywordScorer: KeywordScorer;
  private readonly tallies = new WeakMap<RootIndex, Tally>();
  private sketchScanner: SketchScanner | undefined;
  private selection!: Selection;

  constructor(
    private readonly index: PassageIndex,
    weights: KeywordWeights,
  ) {
    this.keywordScorer = new KeywordScorer(weights);
  }

  /** Starts a query, which the other methods then speak of. Returns the best BM25 of a selected passage. */
  start(selection: Selection, terms: WeightedTerm[], pinnedKeys: string[]): number {
    this.selection = selection;
    let best = 0;
    for (const [root, mask] of selection.masks) {
      const tally = this.clearedTally(root);
      best = Math.max(best, this.keywordScorer.score(root, terms, this.index.meanLength, mask, tally.bm25));
      countKeys(root, pinnedKeys, tally.pinnedKeys);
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
    const trim = (): void => {
      best = best.sort((a, b) => this.bm25Of(b) - this.bm25Of(a) || byPlace(a, b)).slice(0, count);
      if (best.length === count) least = this.bm25Of(best[count - 1]);
    };
    for (const root of this.selection.masks.keys()) {
      const { bm25 } = this.tallies.get(root)!;
      const { distinct, ids } = root.traitTable.all();
      const passes = distinct.map(test);
      if (!passes.includes(true)) continue;
      for (let slot = 0, end = root.slotCount; slot < end; slot++)
        if (bm25[slot] >= least && passes[ids[slot]] && best.push(passageAt(root, slot)) > 4 * count) trim();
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
      for (const root of this.selection.masks.keys()) this.offer(root, estimate, shortlist);
      yield shortlist.passages();
      floor = shortlist.floor;
    }
  }

  private offer(root: RootIndex, estimate: Estimate, shortlist: Shortlist): void {
    const { bm25, pinnedKeys } = this.tallies.get(root)!;
    const mask = this.selection.masks.get(root)!;
    const { distinct, ids } = root.traitTable.all();
    const { vector, perCosine, perKeyword, prior, needsKeyword } = estimate;
    const sketch = new Int32Array(SKETCH_WORDS);
    writeSketch(vector, sketch, 0);
    this.currentSketchScanner().scan(
      { sketch, byDistance: COSINES.map((cosine) => perCosine * cosine), perKeyword, byGroup: distinct.map(prior) },
      { count: root.slotCount, sketches: root.sketches.data, groups: ids, keywords: bm25, pinned: pinnedKeys },
      () => shortlist.leastScore,
      (slot, score) => {
        if (mask[slot] && (!needsKeyword || bm25[slot])) shortlist.offer(root, slot, pinnedKeys[slot], score);
      },
    );
  }

  /** A root's sketches move to a new array when they outgrow the old one, or are compacted. */
  private currentSketchScanner(): SketchScanner {
    const sketches = this.index.rootIndexes().map((root) => root.sketches.data);
    if (!this.sketchScanner?.isFor(sketches)) this.sketchScanner = new SketchScanner(sketches);
    return this.sketchScanner;
  }

  private clearedTally(root: RootIndex): Tally {
    let tally = this.tallies.get(root);
    if (!tally || tally.bm25.length < root.slotCount) {
      const size = root.lengths.data.length;
      tally = { bm25: new Float32Array(size), pinnedKeys: new Uint8Array(size) };
      this.tallies.set(root, tally);
    }
    tally.bm25.fill(0, 0, root.slotCount);
    tally.pinnedKeys.fill(0, 0, root.slotCount);
    return tally;
  }
}
