import type { DirectionSet } from '../data/directionSets';
import type { Rank } from './measure';

/** Scores closer than this differ only by rounding. */
const TIE = 1e-6;

/** For each query: 1 if its right passage outranks its wrong one, 0 if not, and a half for a tie. */
export async function directionWins({ queries }: DirectionSet, rank: Rank): Promise<number[]> {
  const wins: number[] = [];
  for (const query of queries) {
    const { hits, scores } = await rank(query, query.among!.length);
    const scoreOf = (passage: number): number => scores![hits.findIndex(({ startLine }) => startLine === passage + 1)];
    const lead = scoreOf(query.right) - scoreOf(query.wrong);
    wins.push(Math.abs(lead) < TIE ? 0.5 : Number(lead > 0));
  }
  return wins;
}
