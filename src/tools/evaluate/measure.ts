import type { Place, Ranker } from '../../protocol/search';
import type { Searcher } from '../../search/searcher';
import { ndcg, reciprocalRank } from './metrics';
import { BENCH_ROOT, type BenchQuery, type BenchSet } from '../data/benchSet';

/** The first `DEPTH` places for a query. */
export type Rank = (query: BenchQuery) => Place[] | Promise<Place[]>;

/** How one ranker did on one query. */
export interface Outcome {
  query: BenchQuery;
  places: Place[];
  mrr: number;
  hit: number;
  /** Only for ready-made passages: in a workspace, several hits can overlap one answer. */
  ndcg: number;
}

export const DEPTH = 10;
/** Or one hit that spans its whole file would always be right. */
const MOST_LINES = 60;

export async function measure(queries: BenchQuery[], rank: Rank): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const query of queries) {
    const places = (await rank(query)).slice(0, DEPTH);
    const right = places.map((place) => isRight(place, query));
    const [mrr, hit] = [reciprocalRank(right), Number(right.includes(true))];
    outcomes.push({ query, places, mrr, hit, ndcg: ndcg(right, query.relevant.length, DEPTH) });
  }
  return outcomes;
}

export function isRight({ path, startLine, endLine }: Place, { relevant }: BenchQuery): boolean {
  const overlaps = relevant.some((range) => range.path === path && startLine <= range.end && range.start <= endLine);
  return overlaps && endLine - startLine < MOST_LINES;
}

/** Searches a workspace as the editor does. Ready-made passages share one file, so they skip folding and crowding. */
export function glossRank(set: BenchSet, searcher: Searcher, ranker?: Ranker): Rank {
  if (!set.readyMade) return ({ text }) => searcher.search({ query: text, ranker, limit: DEPTH }).hits;
  const passages = searcher.index.passagesOf(BENCH_ROOT, '');
  return ({ text, among }) =>
    searcher
      .rank(text, { ranker, limit: DEPTH, among: among?.map((at) => passages[at]) })
      .map(({ passage }) => passage.place());
}
