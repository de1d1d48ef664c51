import type { Model } from '../../model/model';
import type { Query } from '../query/query';

/** Each of these is a weighted sum of named signals. Training fits the weights, and stores them in this order. */
export const SIGNALS = {
  /** How well an entry fits a query. */
  faqRanking: [
    'question',
    'reverse',
    'passage',
    'whole',
    'questionCosine',
    'entryCosine',
    'keywords',
    'asked',
    'opening',
    'length',
  ],
  /** The log odds that the best entry is right, shifted so that 0 is the threshold for an answer. */
  faqAnswer: ['bias', 'fit', 'share', 'size', 'covered'],
  /** The log odds that two questions ask the same, shifted so that 0 is the threshold for a report. */
  faqDuplicate: ['bias', 'lesser', 'greater', 'cosine', 'shared', 'gap', 'parallel'],
} as const;

export type Formula = keyof typeof SIGNALS;
export type Signals<F extends Formula> = Record<(typeof SIGNALS)[F][number], number>;

/** Undefined for a model that was not calibrated, or was for other signals. */
export function weightsOf(model: Model, formula: Formula): number[] | undefined {
  const weights = model.calibration[formula];
  return weights?.length === SIGNALS[formula].length ? weights : undefined;
}

/** The weights lean on the model's signals, so they do not hold for a query that it mostly cannot read. */
export function weightsFor(model: Model, formula: Formula, { readable }: Query): number[] | undefined {
  return readable > 0.5 ? weightsOf(model, formula) : undefined;
}

export function valuesOf<F extends Formula>(formula: F, signals: Signals<F>): number[] {
  return SIGNALS[formula].map((name: keyof Signals<F>) => signals[name]);
}

export function weigh<F extends Formula>(formula: F, weights: number[], signals: Signals<F>): number {
  return valuesOf(formula, signals).reduce((sum, value, at) => sum + value * weights[at], 0);
}
