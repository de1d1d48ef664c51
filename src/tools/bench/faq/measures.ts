import { mean, ndcg } from '../../evaluate/metrics';
import type { BenchSet } from '../../data/benchSet';
import { isRightEntry } from '../../data/faqSets';
import { DEPTH } from '../../evaluate/measure';
import type { FaqRanker, FaqReply } from './rankers';

export interface FaqOutcome {
  answerable: boolean;
  /** For each of the first entries, whether it is right. */
  right: boolean[];
  confidence: FaqReply['confidence'];
}

/** The precision that a peer's threshold is set for, in hindsight. */
export const PEER_PRECISION = 0.85;

export async function outcomesOf(sets: BenchSet[], ranker: FaqRanker): Promise<FaqOutcome[]> {
  const outcomes: FaqOutcome[] = [];
  for (const set of sets) {
    const ask = await ranker(set);
    for (const query of set.queries) {
      const { places, confidence } = await ask(query.text);
      const right = places.map(({ path, startLine }) => isRightEntry(query, path, startLine));
      outcomes.push({ answerable: query.relevant.length > 0, right, confidence });
    }
  }
  return outcomes;
}

/** Over the answerable queries. One right entry is all that a query needs. */
export function rankingOf(outcomes: FaqOutcome[]): { first: number; inThree: number; ndcg: number } {
  const firstRight = outcomes
    .filter(({ answerable }) => answerable)
    .map(({ right }) => right.map((_, at) => at === right.indexOf(true)));
  return {
    first: mean(firstRight.map(([first]) => Number(first))),
    inThree: mean(firstRight.map((right) => Number(right.slice(0, 3).includes(true)))),
    ndcg: mean(firstRight.map((right) => ndcg(right, 1, DEPTH))),
  };
}

/** Precision is right answers over answers given, and coverage is right answers over answerable queries. */
export function answersOf(outcomes: FaqOutcome[]): { given: number; precision: number; coverage: number } {
  const given =
    typeof outcomes[0].confidence === 'boolean'
      ? outcomes.filter(({ confidence }) => confidence)
      : inHindsight(outcomes);
  const right = given.filter(({ right }) => right[0]).length;
  const answerable = outcomes.filter(({ answerable }) => answerable).length;
  return { given: given.length, precision: given.length && right / given.length, coverage: right / answerable };
}

function inHindsight(outcomes: FaqOutcome[]): FaqOutcome[] {
  const sorted = outcomes.toSorted((a, b) => Number(b.confidence) - Number(a.confidence));
  let [right, most] = [0, 0];
  sorted.forEach((outcome, at) => {
    if (outcome.right[0] && ++right / (at + 1) >= PEER_PRECISION) most = at + 1;
  });
  return sorted.slice(0, most);
}
