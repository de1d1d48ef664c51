export async function timeOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One after another, so that no run disturbs the next. */
export async function inTurn<T, R>(items: T[], run: (item: T, at: number) => R | Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [at, item] of items.entries()) results.push(await run(item, at));
  return results;
}

export function repeated<R>(times: number, run: () => R | Promise<R>): Promise<R[]> {
  return inTurn(Array.from({ length: times }), run);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes the timings in turn, round after round, so that a slow spell of the machine meets them all. */
export async function mediansOf(rounds: number, timings: (() => Promise<{ ms: number }>)[]): Promise<number[]> {
  const times = await repeated(rounds, () => inTurn(timings, async (time) => (await time()).ms));
  return timings.map((_, at) => median(times.map((round) => round[at])));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function everyNth<T>(items: T[], n: number): T[] {
  return items.filter((_, at) => at % n === 0);
}
