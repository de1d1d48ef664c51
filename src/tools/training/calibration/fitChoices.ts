import { mean } from '../../evaluate/metrics';

/** A choice among options, each a list of signals. Yes or no is the choice between the signals and zeros. */
export interface Choice {
  options: number[][];
  right: boolean[];
  weight: number;
}

/** A yes or a no. */
export interface YesOrNo {
  signals: number[];
  right: boolean;
  weight: number;
}

const STEPS = 300;
const RATE = 0.1;

/**
 * The weights under which a softmax of the options' weighted sums best picks a right one. Signals are scaled to a like
 * spread, so that `penalty` on the weights' squares holds them all alike. It spares a constant signal.
 */
export function fitChoices(choices: Choice[], penalty: number): number[] {
  const spreads = spreadsOf(choices);
  const total = choices.reduce((sum, { weight }) => sum + weight, 0);
  const weights = spreads.map(() => 0);
  const [means, squares] = [[...weights], [...weights]];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map(() => 0);
    for (const choice of choices) addGradient(gradient, choice, weights);
    spreads.forEach((spread, at) => {
      const slope = gradient[at] / total / (spread || 1) + penalty * weights[at] * spread;
      means[at] += 0.1 * (slope - means[at]);
      squares[at] += 0.01 * (slope ** 2 - squares[at]);
      const move = means[at] / (1 - 0.9 ** step) / (Math.sqrt(squares[at] / (1 - 0.99 ** step)) + 1e-9);
      weights[at] -= (RATE * (1 - step / STEPS) * move) / (spread || 1);
    });
  }
  return weights;
}

/** Log odds of yes. The first signal is the constant 1. */
export function fitOdds(cases: YesOrNo[], penalty: number): number[] {
  const means = cases[0].signals.map((_, at) => at && mean(cases.map(({ signals }) => signals[at])));
  const choices = cases.map(({ signals, right, weight }) => ({
    options: [signals.map((value, at) => value - means[at]), signals.map(() => 0)],
    right: [right, !right],
    weight,
  }));
  const weights = fitChoices(choices, penalty);
  return weights.with(0, weights[0] - sumOf(weights, means));
}

/** Log odds that were fitted to many sorts of case, stretched and moved to hold for one. */
export function rescaled(weights: number[], cases: YesOrNo[]): number[] {
  const sums = cases.map((one) => ({ ...one, signals: [1, sumOf(weights, one.signals)] }));
  const [constant, factor] = fitOdds(sums, 0);
  return weights.map((weight, at) => factor * weight + (at ? 0 : constant));
}

/** The log odds that as many cases as possible reach, while `precision` of those are expected to be right. */
export function thresholdFor(weights: number[], cases: YesOrNo[], precision: number): number {
  // The fitted odds are smoother than the labels, so a few cases near the threshold do not move it.
  const odds = cases.map(({ signals, weight }) => ({ odds: sumOf(weights, signals), weight }));
  odds.sort((a, b) => b.odds - a.odds);
  let [right, all, threshold] = [0, 0, logOdds(precision)];
  for (const next of odds) {
    right += next.weight / (1 + Math.exp(-next.odds));
    all += next.weight;
    if (right / all < precision) break;
    threshold = next.odds;
  }
  return threshold;
}

/** The log odds that `share` of the cases stay below, by their weights. */
export function quantileOf(weights: number[], cases: YesOrNo[], share: number): number {
  const odds = cases.map(({ signals, weight }) => ({ odds: sumOf(weights, signals), weight }));
  odds.sort((a, b) => a.odds - b.odds);
  let left = share * cases.reduce((sum, { weight }) => sum + weight, 0);
  return (odds.find(({ weight }) => (left -= weight) < 0) ?? odds.at(-1)!).odds;
}

/** Moves the constant of log odds, so that the threshold lies at 0. */
export function shifted(weights: number[], threshold: number): number[] {
  return weights.with(0, weights[0] - threshold);
}

export function logOdds(chance: number): number {
  return Math.log(chance / (1 - chance));
}

export function sumOf(weights: number[], signals: number[]): number {
  let sum = 0;
  for (let at = 0; at < signals.length; at++) sum += weights[at] * signals[at];
  return sum;
}

function addGradient(gradient: number[], { options, right, weight }: Choice, weights: number[]): void {
  const sums = options.map((signals) => sumOf(weights, signals));
  const top = Math.max(...sums);
  const odds = sums.map((sum) => Math.exp(sum - top) + 1e-30);
  const all = odds.reduce((sum, value) => sum + value, 0);
  const allRight = odds.reduce((sum, value, at) => sum + (right[at] ? value : 0), 0);
  options.forEach((signals, option) => {
    const excess = weight * (odds[option] / all - (right[option] ? odds[option] / allRight : 0));
    for (let at = 0; at < signals.length; at++) gradient[at] += excess * signals[at];
  });
}

function spreadsOf(choices: Choice[]): number[] {
  const firsts = choices.map(({ options }) => options[0]);
  return firsts[0].map((_, at) => {
    const centre = mean(firsts.map((signals) => signals[at]));
    return Math.sqrt(mean(firsts.map((signals) => (signals[at] - centre) ** 2)));
  });
}

/** Of the cases whose odds reach `threshold`, by weight: how many are right, and their share. */
export function outcomeOf(weights: number[], cases: YesOrNo[], threshold = 0): { right: number; precision: number } {
  const given = cases.filter(({ signals }) => sumOf(weights, signals) >= threshold);
  const right = given.reduce((sum, found) => sum + (found.right ? found.weight : 0), 0);
  return { right, precision: right && right / given.reduce((sum, { weight }) => sum + weight, 0) };
}
