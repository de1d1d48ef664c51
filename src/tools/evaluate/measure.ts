import type { Place, Ranker } from '../../protocol/search';
import type { Searcher } from '../../search/searcher';
import { ndcg, reciprocalRank } from './metrics';
import { BENCH_ROOT, type BenchQuery, type BenchSet, type LineRange } from '../data/benchSet';

/** The first `limit` places for a query. Only Gloss says whether they are a weak match. */
export type Rank = (query: BenchQuery, limit: number) => RankedPlaces | Promise<RankedPlaces>;

export interface RankedPlaces {
  hits: Place[];
  /** One for each hit. Only for ready-made passages. */
  scores?: number[];
  weak?: boolean;
}

/** How one ranker did on one query. */
export interface Outcome {
  query: BenchQuery;
  places: Place[];
  weak?: boolean;
  mrr: number;
  /** The query's added labels count too. */
  mrrWithAdded: number;
  hit: number;
  /** Only for ready-made passages: in a workspace, several hits can overlap one answer. */
  ndcg: number;
}

export const DEPTH = 10;
/** A longer hit counts as wrong. Otherwise one that spans its whole file would always be right. */
const MOST_LINES = 60;

export async function measure(queries: BenchQuery[], rank: Rank): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const query of queries) {
    const { hits, weak } = await rank(query, DEPTH);
    const places = hits.slice(0, DEPTH);
    const { relevant, added = [] } = query;
    const right = places.map((place) => isRight(place, relevant));
    outcomes.push({
      query,
      places,
      weak,
      mrr: reciprocalRank(right),
      mrrWithAdded: reciprocalRank(places.map((place) => isRight(place, [...relevant, ...added]))),
      hit: Number(right.includes(true)),
      ndcg: ndcg(right, relevant.length, DEPTH),
    });
  }
  return outcomes;
}

export function overlapsAny({ path, startLine, endLine }: Place, ranges: LineRange[]): boolean {
  return ranges.some((range) => range.path === path && startLine <= range.end && range.start <= endLine);
}

function isRight(place: Place, answers: LineRange[]): boolean {
  return overlapsAny(place, answers) && place.endLine - place.startLine < MOST_LINES;
}

/** Searches a workspace as the editor does. Ready-made passages share one file, so they skip folding and crowding. */
export function glossRank(set: BenchSet, searcher: Searcher, ranker?: Ranker): Rank {
  if (!set.readyMade) return ({ text }, limit) => searcher.search({ query: text, ranker, limit });
  const passages = searcher.index.passagesOf(BENCH_ROOT, '');
  return ({ text, among }, limit) => {
    const ranked = searcher.rank(text, { ranker, limit, among: among?.map((at) => passages[at]) });
    return { hits: ranked.map(({ passage }) => passage.place()), scores: ranked.map(({ score }) => score) };
  };
}
