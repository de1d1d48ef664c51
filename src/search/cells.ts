import type { MatchResult } from '../model/matcher';

// Each of these takes the results of one query against several texts, and reads them as if they were one text.

/** Each query position's best cell, averaged by the positions' weights. */
export function meanBestCell(results: MatchResult[]): number {
  return bestCells(results).reduce((sum, value, at) => sum + value * results[0].weights[at], 0);
}

/** How badly the query's worst-matched word is matched: a question's point often lies in a single word. */
export function widestGap(results: MatchResult[]): number {
  const [{ weights }] = results;
  const heaviest = Math.max(...weights);
  return Math.max(...bestCells(results).map((value, at) => ((1 - value) * weights[at]) / heaviest));
}

/** What is left unmatched of the query's words, by their weights. It is squared, so a loose match leaves little. */
export function squaredGap(results: MatchResult[]): number {
  return bestCells(results).reduce((sum, value, at) => sum + (1 - value) ** 2 * results[0].weights[at], 0);
}

function bestCells(results: MatchResult[]): Float32Array {
  const best = new Float32Array(results[0].weights.length);
  for (const { pooled } of results)
    for (const { queryPosition, value } of pooled) best[queryPosition] = Math.max(best[queryPosition], value);
  return best;
}
