import { Random } from '../data/random';
import { mean } from './metrics';

/** A mean and its 95% interval. */
export interface Interval {
  mean: number;
  low: number;
  high: number;
}

const RESAMPLES = 10_000;

/** How far `a` is above `b`, where both hold one figure for each of the same queries. */
export function pairedDifference(a: number[], b: number[]): Interval {
  if (a.length !== b.length) throw new Error(`A paired difference needs the same queries: ${a.length}, ${b.length}.`);
  const differences = a.map((value, at) => value - b[at]);
  const random = new Random(1);
  const means = Float64Array.from({ length: RESAMPLES }, () => {
    let sum = 0;
    for (let draw = 0; draw < differences.length; draw++) sum += random.pick(differences);
    return sum / differences.length;
  }).sort();
  return { mean: mean(differences), low: means[0.025 * RESAMPLES], high: means[0.975 * RESAMPLES - 1] };
}
