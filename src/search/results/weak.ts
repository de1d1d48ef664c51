import type { Model } from '../../model/model';
import { weigh, weightsFor, type Signals } from '../calibration';
import { squaredGap } from '../cells';
import type { Query } from '../query/query';
import type { Ranked } from '../rank/scoreRound';
import { coverageOf } from '../retrieve/coverage';

/** The hits that are looked at. It does not depend on the limit, and so neither does the verdict. */
export const HITS_JUDGED = 5;

/** Where no calibration holds. */
const LEAST_EVIDENCE = 0.75;
/** The calibration meets few longer queries, so length earns no more allowance past this. */
const MOST_KEYWORDS = 12;

/** Whether the first hits are unlikely to hold an answer. */
export function isWeak(model: Model, query: Query, hits: Ranked[]): boolean {
  const first = hits.slice(0, HITS_JUDGED);
  if (isLiteralMatch(query, first)) return false;
  const weights = weightsFor(model, 'searchAnswer', query);
  const signals = weights && searchSignals(query, first);
  return signals ? weigh('searchAnswer', weights, signals) < 0 : evidenceOf(query, first) < LEAST_EVIDENCE;
}

/** Whether one of the first hits has an exact term, or every keyword. That is a match, whatever the model makes of it. */
export function isLiteralMatch({ keywords }: Query, hits: Ranked[]): boolean {
  const first = hits.slice(0, HITS_JUDGED);
  const passages = first.map(({ passage }) => passage);
  return first.some(({ exact }) => exact > 0) || coverageOf(keywords, passages).some(({ all }) => all > 1 - 1e-6);
}

/** Undefined where the matcher read none of the first hits. */
export function searchSignals(query: Query, hits: Ranked[]): Signals<'searchAnswer'> | undefined {
  const first = hits.slice(0, HITS_JUDGED);
  const matches = first.flatMap(({ match }) => match ?? []);
  if (!matches.length) return undefined;
  const gains = first.map(({ passage }) => passage.cosine(query.vector) - passage.cosine(query.plainVector));
  return {
    bias: 1,
    evidence: evidenceOf(query, first),
    match: Math.max(...matches.map(({ score }) => score)),
    // What is missing from a workspace is often one word of the query, which no hit has anything like.
    unmatched: squaredGap(matches),
    rarity: gains.reduce((sum, gain) => sum + gain, 0) / gains.length,
    // A right answer has less of a long query than of a short one.
    keywords: Math.log1p(Math.min(MOST_KEYWORDS, query.keywords.filter(({ guessed }) => !guessed).length)),
    // Hits on the subject gather in few files, and chance hits scatter.
    files: new Set(first.map(({ passage }) => passage.file)).size,
  };
}

/** The most that one hit has of the query's keywords and cosine together. */
function evidenceOf({ keywords, vector, readable }: Query, hits: Ranked[]): number {
  const passages = hits.map(({ passage }) => passage);
  return Math.max(
    ...coverageOf(keywords, passages).map(
      ({ all }, at) => all + readable * passages[at].cosine(vector) + (1 - readable) * all,
    ),
  );
}
