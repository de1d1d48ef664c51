// Each measure takes a ranking as whether each of its places, in order, holds a right answer.

export function reciprocalRank(right: boolean[]): number {
  const first = right.indexOf(true);
  return first < 0 ? 0 : 1 / (first + 1);
}

/** For a ranking that holds every right answer. */
export function averagePrecision(right: boolean[]): number {
  const places = right.flatMap((isRight, at) => (isRight ? [at + 1] : []));
  return places.length ? mean(places.map((place, before) => (before + 1) / place)) : 0;
}

/** With binary gains, over the first `depth` places, for a query that has `answerCount` right answers in all. */
export function ndcg(right: boolean[], answerCount: number, depth: number): number {
  const gain = (places: boolean[]): number =>
    places.slice(0, depth).reduce((sum, isRight, at) => sum + Number(isRight) / Math.log2(at + 2), 0);
  return answerCount ? gain(right) / gain(new Array<boolean>(answerCount).fill(true)) : 0;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
