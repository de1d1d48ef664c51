import { PRIOR_MASK } from '../../index/store/facts';
import type { PassageIndex } from '../../index/passageIndex';
import { byPlace, type PassageRef } from '../../index/passageRef';
import type { RootIndex } from '../../index/store/rootIndex';
import { cosineAtDistance, SKETCH_BITS, SKETCH_WORDS, writeSketch } from '../../index/scan/sketch';
import { SketchScanner } from '../../model/kernel/sketchScanner';
import { countExact, KeywordScorer } from './keywordScorer';
import { priorTable } from '../rank/priors';
import type { Query } from '../query/query';
import type { Scope } from './scope';
import { Shortlist } from '../../index/scan/shortlist';
import type { Weights } from '../rank/weights';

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
  private scanner: SketchScanner | undefined;
  private readonly scratch = new WeakMap<RootIndex, Scratch>();

  constructor(readonly weights: Weights) {
    this.keywordScorer = new KeywordScorer(weights);
    this.priors = priorTable(weights);
  }

  /** A root's sketches move to a new array when they outgrow the old one, or are compacted. */
  scannerOf(index: PassageIndex): SketchScanner {
    const sketches = index.rootIndexes().map((root) => root.sketches.data);
    if (!this.scanner?.isFor(sketches)) this.scanner = new SketchScanner(sketches);
    return this.scanner;
  }

  clearedScratch(root: RootIndex): Scratch {
    let scratch = this.scratch.get(root);
    if (!scratch || scratch.bm25.length < root.slotCount) {
      const size = root.facts.data.length;
      scratch = { bm25: new Float32Array(size), exact: new Uint8Array(size) };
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
}

/** The candidates that are sorted at first: a round, and room for the copies in it. */
const FIRST_BATCH = 100;
const COSINES = Float32Array.from({ length: SKETCH_BITS + 1 }, (_, bits) => cosineAtDistance(bits));
const NO_PRIORS = new Float32Array(PRIOR_MASK + 1);

/** The passages in scope, scored without the matcher. With `keywordsOnly` the score is BM25 alone. */
export class Candidates {
  private readonly scratch = new Map<RootIndex, Scratch>();
  private readonly cosineWeight: number;
  private readonly keywordWeight: number;
  private readonly priors: Float32Array;
  private readonly bestBm25: number;

  constructor(
    private readonly index: PassageIndex,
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

  /** Best first, and the same however many are taken. */
  *best(): Generator<Candidate> {
    const sketch = new Int32Array(SKETCH_WORDS);
    writeSketch(this.query.vector, sketch, 0);
    const scanner = this.tables.scannerOf(this.index);
    let pool: Candidate[] = [];
    let floor: number | undefined;
    for (let batch = FIRST_BATCH, wanted = this.tables.weights.shortlist; ; batch *= 4, wanted *= 4) {
      if (floor !== 0) {
        const shortlist = new Shortlist(wanted, floor);
        for (const root of this.scratch.keys()) this.estimate(scanner, root, sketch, shortlist);
        pool = pool.concat(shortlist.passages().map((passage) => this.of(passage)));
        floor = shortlist.floor;
      }
      if (!pool.length && !floor) return;
      const levels = new Float64Array(pool.length);
      pool.forEach(({ exact, score }, at) => (levels[at] = exact * 1024 + score));
      const cut = levels.toSorted()[Math.max(0, pool.length - batch)];
      yield* pool.filter((_, at) => levels[at] >= cut).sort(byRank);
      pool = pool.filter((_, at) => levels[at] < cut);
    }
  }

  /** Offers the root's passages to the shortlist, scored with sketches in place of vectors. */
  private estimate(scanner: SketchScanner, root: RootIndex, sketch: Int32Array, shortlist: Shortlist): void {
    const { bm25, exact } = this.scratch.get(root)!;
    const allowed = this.scope.allowed.get(root)!;
    // Without a vector to compare, a passage that merely exists is no hit.
    const needsKeyword = !this.cosineWeight && !this.scope.byPhrase;
    const byDistance = COSINES.map((cosine) => this.cosineWeight * cosine);
    scanner.scan(
      { sketch, byDistance, perKeyword: this.keywordWeight / this.bestBm25, byFacts: this.priors },
      { count: root.slotCount, sketches: root.sketches.data, facts: root.facts.data, keywords: bm25, pinned: exact },
      () => shortlist.leastScore,
      (slot, score) => {
        if (allowed[slot] && (!needsKeyword || bm25[slot])) shortlist.offer(root, slot, exact[slot], score);
      },
    );
  }
}
