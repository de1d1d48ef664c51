import { coverageOf } from '../retrieve/coverage';
import type { Query } from '../query/query';
import type { Ranked } from '../rank/scoreRound';

/** The hits that are looked at. It does not depend on the limit, and so neither does the verdict. */
export const HITS_JUDGED = 5;

const LEAST_EVIDENCE = 0.75;

/** Whether none of the first hits matches well. */
export function isWeak(query: Query, hits: Ranked[]): boolean {
  const first = hits.slice(0, HITS_JUDGED);
  const coverages = coverageOf(
    query.keywords,
    first.map((hit) => hit.passage),
  );
  return !first.some(({ passage, exact }, at) => {
    const cosine = passage.cosine(query.vector);
    const { all } = coverages[at];
    return exact > 0 || all + query.readable * cosine + (1 - query.readable) * all >= LEAST_EVIDENCE;
  });
}
