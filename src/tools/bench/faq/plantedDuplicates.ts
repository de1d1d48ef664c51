import type { Faq } from '../../../search/faq/faq';
import type { BenchQuery, BenchSet } from '../../data/benchSet';
import { isRightEntry, lineOfEntry, PLANTED, withPlanted } from '../../data/faqSets';

export interface DuplicateCounts {
  reported: number;
  right: number;
}

/**
 * Plants each query as an entry, one for each of the FAQ's entries at a time. Any other pair that is reported is wrong.
 * `all` counts the likely pairs too.
 */
export async function plantDuplicates(
  set: BenchSet,
  faqOf: (set: BenchSet) => Faq,
): Promise<Record<'sure' | 'all', DuplicateCounts>> {
  const [sure, all] = [0, 1].map(() => ({ reported: 0, right: 0 }));
  for (const round of roundsOf(set.queries)) {
    const queries = new Map(round.map((query, at) => [lineOfEntry(at), query]));
    for (const { entries, likely } of faqOf(await withPlanted(set, round)).duplicates()) {
      const [own, planted] = entries;
      const query = planted.path === PLANTED ? queries.get(planted.startLine) : undefined;
      for (const counts of likely ? [all] : [sure, all]) {
        counts.reported++;
        if (query && isRightEntry(query, own.path, own.startLine)) counts.right++;
      }
    }
  }
  return { sure, all };
}

function roundsOf(queries: BenchQuery[]): BenchQuery[][] {
  const rounds: BenchQuery[][] = [];
  const seen = new Map<number, number>();
  for (const query of queries) {
    const [{ start }] = query.relevant;
    const round = seen.get(start) ?? 0;
    seen.set(start, round + 1);
    (rounds[round] ??= []).push(query);
  }
  return rounds;
}
