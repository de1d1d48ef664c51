import type { Faq } from '../../../search/faq/faq';
import type { BenchQuery, BenchSet } from '../../data/benchSet';
import { isRightEntry, lineOfEntry, PLANTED, withPlanted } from '../../data/faqSets';

export interface DuplicateCounts {
  planted: number;
  reported: number;
  right: number;
}

/** Plants each query as an entry, one for each of the FAQ's entries at a time. Any other pair that is reported is wrong. */
export async function plantDuplicates(set: BenchSet, faqOf: (set: BenchSet) => Faq): Promise<DuplicateCounts> {
  const counts = { planted: set.queries.length, reported: 0, right: 0 };
  for (const round of roundsOf(set.queries)) {
    const queries = new Map(round.map((query, at) => [lineOfEntry(at), query]));
    for (const { entries } of faqOf(await withPlanted(set, round)).duplicates()) {
      const [own, planted] = entries;
      const query = planted.path === PLANTED ? queries.get(planted.startLine) : undefined;
      counts.reported++;
      if (query && isRightEntry(query, own.path, own.startLine)) counts.right++;
    }
  }
  return counts;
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
