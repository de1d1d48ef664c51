import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { valuesOf } from '../../../search/calibration';
import { isLiteralMatch, searchSignals } from '../../../search/results/weak';
import { Searcher } from '../../../search/searcher';
import { indexSet, type BenchSet } from '../../data/benchSet';
import { overlapsAny } from '../../evaluate/measure';
import { fitOdds, quantileOf, shifted, sumOf, type YesOrNo } from './fitChoices';

/** The share of the dev workspaces' right answers that the notice may stand above, among the cases. */
const RIGHT_BUT_WEAK = 0.12;
/** An answer counts as found among so many hits. */
const FIRST_HITS = 3;

/** What each sort of workspace counts for. The FAQs stand for small ones. */
const SHARES = { applications: 1, libraries: 0.7, faqs: 0.4 };
type Sort = keyof typeof SHARES;

/** Fits the weak notice, to tell searches that found their answer from those that have none. */
export function calibrateWeak(model: Model, matcher: Matcher, sets: Record<Sort, BenchSet[]>): Model['calibration'] {
  const sorts = (Object.keys(SHARES) as Sort[]).map((sort) => {
    const cases = sets[sort].flatMap((set) => casesOf(new Searcher(indexSet(set, model), model, matcher), set));
    // Found and unanswered weigh the same in each sort, so that no signal learns to tell the sorts apart.
    const [found, unanswered] = [true, false].map((right) =>
      cases.filter((one) => one.right === right).map((one, _, all) => ({ ...one, weight: SHARES[sort] / all.length })),
    );
    return { sort, found, unanswered };
  });
  const odds = fitOdds(
    sorts.flatMap(({ found, unanswered }) => [...found, ...unanswered]),
    0.003,
  );
  const inWorkspaces = sorts.flatMap(({ sort, found }) => (sort === 'faqs' ? [] : found));
  const searchAnswer = shifted(odds, quantileOf(odds, inWorkspaces, RIGHT_BUT_WEAK));

  const weak = (cases: YesOrNo[]): string =>
    `${cases.filter(({ signals }) => sumOf(searchAnswer, signals) < 0).length} of ${cases.length}`;
  for (const { sort, found, unanswered } of sorts)
    console.error(`Weak in ${sort}: ${weak(found)} right answers, ${weak(unanswered)} unanswered questions`);
  return { searchAnswer };
}

/** A search that missed its labelled answer may have found another, so it is no case. Nor is a literal match. */
function casesOf(searcher: Searcher, { queries }: BenchSet): Omit<YesOrNo, 'weight'>[] {
  return queries.flatMap(({ text, relevant, added = [] }) => {
    const { query, hits } = searcher.judged(text);
    const signals = searchSignals(query, hits);
    const right = hits
      .slice(0, FIRST_HITS)
      .some(({ passage }) => overlapsAny(passage.place(), [...relevant, ...added]));
    if (!signals || isLiteralMatch(query, hits) || (relevant.length && !right)) return [];
    return [{ signals: valuesOf('searchAnswer', signals), right }];
  });
}
