import { PRIOR_MASK } from '../index/facts';
import type { PassageIndex } from '../index/passageIndex';
import { byPlace, PassageRef } from '../index/passageRef';
import type { RootIndex } from '../index/rootIndex';
import { cosineAtDistance, SKETCH_BITS, SKETCH_WORDS, sketchDistances, writeSketch } from '../index/sketch';
import { countExact, KeywordScorer } from './keywordScorer';
import { priorTable } from './priors';
import type { Query } from './query';
import type { Scope } from './scope';
import type { Weights } from './weights';

export interface Candidate {
  passage: PassageRef;
  /** How many of the query's exact keys it has. More go first, whatever the score. */
  exact: number;
  score: number;
  bm25: number;
  /** BM25 over the query's best. */
  keywords: number;
  cosine: number;
  prior: number;
}

/** The order of every list. */
export function byRank(a: Candidate, b: Candidate): number {
  return b.exact - a.exact || b.score - a.score || byPlace(a.passage, b.passage);
}

/** What stays the same from query to query. Its arrays serve one `Candidates` at a time. */
export class CandidateTables {
  readonly keywordScorer: KeywordScorer;
  readonly priors: Float32Array;
  private readonly scratch = new WeakMap<RootIndex, Scratch>();

  constructor(readonly weights: Weights) {
    this.keywordScorer = new KeywordScorer(weights);
    this.priors = priorTable(weights);
  }

  clearedScratch(root: RootIndex): Scratch {
    let scratch = this.scratch.get(root);
    if (!scratch || scratch.bm25.length < root.slotCount) {
      const size = root.facts.data.length;
      scratch = { bm25: new Float32Array(size), exact: new Uint8Array(size), bins: new Uint16Array(size) };
      this.scratch.set(root, scratch);
    }
    scratch.bm25.fill(0, 0, root.slotCount);
    scratch.exact.fill(0, 0, root.slotCount);
    return scratch;
  }
}

/** A number for each slot. */
interface Scratch {
  bm25: Float32Array;
  exact: Uint8Array;
  /** Its estimated score in steps, from 1 up; 0 for a passage that is no candidate. */
  bins: Uint16Array;
}

const BINS_PER_UNIT = 256;
/** Scores lie between -2 and 2. */
const BINS_PER_TIER = 4 * BINS_PER_UNIT;
const TOP_TIER = 7;
const BIN_COUNT = (TOP_TIER + 1) * BINS_PER_TIER;
/** Estimates are rough, so the shortlist is kept this many times as long as what has been taken from it. */
const SHORTLIST_MARGIN = 8;
const NO_PRIORS = new Float32Array(PRIOR_MASK + 1);

/** The passages in scope, scored without the matcher. With `keywordsOnly` the score is BM25 alone. */
export class Candidates {
  private readonly scratch = new Map<RootIndex, Scratch>();
  private readonly cosineWeight: number;
  private readonly keywordWeight: number;
  private readonly priors: Float32Array;
  private readonly bestBm25: number;

  constructor(
    index: PassageIndex,
    private readonly tables: CandidateTables,
    private readonly query: Query,
    private readonly scope: Scope,
    keywordsOnly: boolean,
  ) {
    const { weights, keywordScorer } = tables;
    const { readable } = query;
    this.cosineWeight = keywordsOnly ? 0 : readable;
    this.keywordWeight = keywordsOnly
      ? 1
      : readable * weights.candidateKeywords + (1 - readable) * weights.unreadableKeywords;
    this.priors = keywordsOnly ? NO_PRIORS : tables.priors;
    let best = 0;
    for (const [root, allowed] of scope.allowed) {
      const scratch = tables.clearedScratch(root);
      best = Math.max(best, keywordScorer.score(root, query.keywords, index.meanLength, allowed, scratch.bm25));
      countExact(root, query.exact, scratch.exact);
      this.scratch.set(root, scratch);
    }
    this.bestBm25 = best || 1;
  }

  of(passage: PassageRef): Candidate {
    const { index: root, slot } = passage;
    const scratch = this.scratch.get(root)!;
    const bm25 = scratch.bm25[slot];
    const keywords = bm25 / this.bestBm25;
    const cosine = this.cosineWeight && root.cosine(slot, this.query.vector);
    const prior = this.priors[passage.facts & PRIOR_MASK];
    const score = this.cosineWeight * cosine + this.keywordWeight * keywords + prior;
    return { passage, exact: scratch.exact[slot], score, bm25, keywords, cosine, prior };
  }

  /** Best first, and the same however many are taken. Ties in the estimate are shortlisted together. */
  *best(): Generator<Candidate> {
    const histogram = this.estimate();
    let pool: Candidate[] = [];
    let [floor, listed, taken] = [BIN_COUNT, 0, 0];
    for (let batch = 256; ; batch *= 2) {
      const ceiling = floor;
      const wanted = Math.max(this.tables.weights.shortlist, SHORTLIST_MARGIN * (taken + batch));
      while (floor > 1 && listed < wanted) listed += histogram[--floor];
      if (floor < ceiling) this.collect(floor, ceiling, pool);
      if (!pool.length) return;

      const level = (candidate: Candidate): number => candidate.exact * 1024 + candidate.score;
      const cut = new Float64Array(pool.map(level)).sort()[Math.max(0, pool.length - batch)];
      const top = pool.filter((candidate) => level(candidate) >= cut);
      pool = pool.filter((candidate) => level(candidate) < cut);
      taken += top.length;
      yield* top.sort(byRank);
    }
  }

  /** Fills the bins, from sketches in place of vectors, and returns how many passages each has. */
  private estimate(): Uint32Array {
    const sketch = new Int32Array(SKETCH_WORDS);
    writeSketch(this.query.vector, sketch, 0);
    const cosines = Float32Array.from(
      { length: SKETCH_BITS + 1 },
      (_, bits) => this.cosineWeight * cosineAtDistance(bits),
    );
    const histogram = new Uint32Array(BIN_COUNT);
    for (const [root, { bins }] of this.scratch) {
      if (this.cosineWeight) sketchDistances(root.sketches.data, root.slotCount, sketch, bins);
      else bins.fill(0);
      this.fillBins(root, cosines, histogram);
    }
    return histogram;
  }

  private fillBins(root: RootIndex, cosines: Float32Array, histogram: Uint32Array): void {
    const { bm25, exact, bins } = this.scratch.get(root)!;
    const { priors } = this;
    const allowed = this.scope.allowed.get(root)!;
    const facts = root.facts.data;
    const perBm25 = this.keywordWeight / this.bestBm25;
    // Without a vector to compare, a passage that merely exists is no hit.
    const needsKeyword = !this.cosineWeight && !this.scope.byPhrase;
    for (let slot = 0, count = root.slotCount; slot < count; slot++) {
      if (!allowed[slot] || (needsKeyword && !bm25[slot])) {
        bins[slot] = 0;
        continue;
      }
      const score = cosines[bins[slot]] + perBm25 * bm25[slot] + priors[facts[slot] & PRIOR_MASK];
      const step = Math.max(1, Math.min(BINS_PER_TIER - 1, ((score + 2) * BINS_PER_UNIT) | 0));
      const bin = Math.min(exact[slot], TOP_TIER) * BINS_PER_TIER + step;
      bins[slot] = bin;
      histogram[bin]++;
    }
  }

  private collect(floor: number, ceiling: number, into: Candidate[]): void {
    for (const [root, { bins }] of this.scratch) {
      for (let slot = 0, count = root.slotCount; slot < count; slot++) {
        if (bins[slot] >= floor && bins[slot] < ceiling) into.push(this.of(new PassageRef(root, slot)));
      }
    }
  }
}
