import type { Model } from '../model/model';
import type { Query } from './query/query';

/**
 * Each of these is a weighted sum of named signals. `npm run calibrate` fits the weights, and stores them with the model
 * in this order. Users keep model folders, so a signal never changes its meaning or place, and a new one goes last.
 */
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
    'point',
    'openingMatch',
    'form',
  ],
  /** The log odds that the best entry is right, shifted so that 0 is the threshold for an answer. */
  faqAnswer: [
    'bias',
    'fit',
    'share',
    'size',
    'covered',
    'subject',
    'parallel',
    'gap',
    'lead',
    'unasked',
    'echo',
    'crowd',
    'form',
  ],
  /** The log odds that two questions ask the same, shifted so that 0 is the threshold for a duplicate. */
  faqDuplicate: [
    'bias',
    'lesser',
    'greater',
    'cosine',
    'shared',
    'gap',
    'parallel',
    'rareCosine',
    'crowd',
    'mood',
    'size',
  ],
  /** The log odds that a search has found an answer, shifted so that results below 0 are weak. */
  searchAnswer: ['bias', 'evidence', 'match', 'unmatched', 'rarity', 'keywords', 'files'],
} as const;

/**
 * How far below 0 `faqAnswer` still offers the closest question, and `faqDuplicate` a likely pair. They are fitted too,
 * and these are for a model that has the formula alone.
 */
export const USUAL_MARGINS = { faqClosest: 2, faqLikely: 1 };

export type Formula = keyof typeof SIGNALS;
export type Signals<F extends Formula> = Record<(typeof SIGNALS)[F][number], number>;

/** Undefined for a model that was not calibrated, or was for signals that this version lacks. */
export function weightsOf(model: Model, formula: Formula): number[] | undefined {
  const weights = model.calibration[formula];
  return weights?.length && weights.length <= SIGNALS[formula].length ? weights : undefined;
}

/** The weights lean on the model's signals, so they do not hold for a query that it mostly cannot read. */
export function weightsFor(model: Model, formula: Formula, { readable }: Query): number[] | undefined {
  return readable > 0.5 ? weightsOf(model, formula) : undefined;
}

export function marginOf(model: Model, name: keyof typeof USUAL_MARGINS): number {
  return model.calibration[name]?.[0] ?? USUAL_MARGINS[name];
}

export function valuesOf<F extends Formula>(formula: F, signals: Signals<F>): number[] {
  return SIGNALS[formula].map((name: keyof Signals<F>) => signals[name]);
}

/** Signals that are newer than the weights count for nothing. */
export function weigh<F extends Formula>(formula: F, weights: number[], signals: Signals<F>): number {
  const values = valuesOf(formula, signals);
  return weights.reduce((sum, weight, at) => sum + weight * values[at], 0);
}
