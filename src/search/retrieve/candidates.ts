import { byPlace, type PassageRef } from '../../index/passageRef';
import type { Estimate, Scanner } from '../../index/scanner';
import type { Query } from '../query/query';
import { priorOf } from '../rank/priors';
import type { RankWeights } from '../rank/weights';
import { quotedMessages, type Quote } from './quotedMessages';
import type { Scope } from './scope';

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

/** The candidates that are sorted at first: a round, and room for the copies in it. */
const FIRST_SORTED = 100;
/** More than any two scores differ by. */
const EXACT_STEP = 1024;

/**
 * The passages in scope, scored without the matcher. With `keywordsOnly` the score is BM25 alone. Valid until the
 * scanner starts another query.
 */
export class Candidates {
  /** The messages that the query repeats. They go first, and the longest of them before the others. */
  readonly quoted: Quote[];
  private readonly estimate: Estimate;
  private readonly keywordWeight: number;
  private readonly bestBm25: number;

  constructor(
    private readonly scanner: Scanner,
    private readonly weights: RankWeights,
    query: Query,
    scope: Scope,
    keywordsOnly: boolean,
  ) {
    const { text, readable, keywords, exact, vector } = query;
    const perCosine = keywordsOnly ? 0 : readable;
    this.keywordWeight = keywordsOnly
      ? 1
      : readable * weights.candidateKeywords + (1 - readable) * weights.unreadableKeywords;
    this.bestBm25 = scanner.start(scope.passages, keywords, exact) || 1;
    this.quoted = quotedMessages(scanner, text);
    const longest = Math.max(...this.quoted.map(({ words }) => words));
    for (const { message, words } of this.quoted) scanner.pin(message, exact.length + (words === longest ? 2 : 1));
    this.estimate = {
      vector,
      perCosine,
      perKeyword: this.keywordWeight / this.bestBm25,
      prior: keywordsOnly ? () => 0 : (traits) => priorOf(traits, query, weights),
      // Without a vector to compare, a passage that merely exists is no hit.
      needsKeyword: !perCosine && !scope.byPhrase,
    };
  }

  of(passage: PassageRef): Candidate {
    const { scanner, estimate } = this;
    const bm25 = scanner.bm25Of(passage);
    const keywords = bm25 / this.bestBm25;
    const cosine = estimate.perCosine && passage.cosine(estimate.vector);
    const prior = estimate.prior(passage.traits);
    const score = estimate.perCosine * cosine + this.keywordWeight * keywords + prior;
    return { passage, exact: scanner.pinnedKeysOf(passage), score, bm25, keywords, cosine, prior };
  }

  /** Best first, and the same however many are taken. */
  *best(): Generator<Candidate> {
    const batches = this.scanner.batches(this.estimate, this.weights.shortlist);
    let pool: Candidate[] = [];
    for (let sorted = FIRST_SORTED; ; sorted *= 4) {
      const batch = batches.next();
      if (!batch.done) pool = pool.concat(batch.value.map((passage) => this.of(passage)));
      else if (!pool.length) return;
      const levels = new Float64Array(pool.length);
      pool.forEach(({ exact, score }, at) => (levels[at] = exact * EXACT_STEP + score));
      const cut = levels.toSorted()[Math.max(0, pool.length - sorted)];
      yield* pool.filter((_, at) => levels[at] >= cut).sort(byRank);
      pool = pool.filter((_, at) => levels[at] < cut);
    }
  }
}
