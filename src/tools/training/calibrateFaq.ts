import { resolve } from 'node:path';
import { loadFaqSets } from '../data/faqSets';
import { loadWorkspaces } from '../data/workspaces';
import { createMatcher } from '../../model/createMatcher';
import type { Model } from '../../model/model';
import { valuesOf, weigh } from '../../search/faq/calibration';
import { answerSignals } from '../../search/faq/confidence';
import { duplicateCases } from './faq/duplicateCases';
import { fitChoices, fitOdds, withPrecision, type YesOrNo } from './faq/fitChoices';
import { trialsOf, type Trial } from './faq/trials';

const FAQS = resolve(__dirname, '../../../bench/faq-calibration');
const WORKSPACES = resolve(__dirname, '../../../bench/dev');

/** The share of the answers, and of the duplicates reported, that are to be right on the calibration data. */
const ANSWER_PRECISION = 0.85;
const DUPLICATE_PRECISION = 0.95;

/** Fits the formulas of src/search/faq/calibration.ts to a model, on FAQs and queries that no benchmark has. */
export async function calibrateFaq(trained: Model): Promise<Model['calibration']> {
  const model = { ...trained, calibration: {} };
  const faqs = await loadFaqSets(FAQS);
  const matcher = await createMatcher(model);
  try {
    const trials = trialsOf(model, matcher, faqs, await loadWorkspaces(WORKSPACES));
    const faqRanking = fitRanking(trials);
    const answers = trials.map((trial) => answerCase(trial, faqRanking));
    const pairs = (await Promise.all(faqs.map((faq) => duplicateCases(model, matcher, faq)))).flat();
    return {
      faqRanking,
      faqAnswer: withPrecision(fitOdds(answers, 0.003), answers, ANSWER_PRECISION),
      faqDuplicate: pairs.length ? withPrecision(fitOdds(pairs, 0.003), pairs, DUPLICATE_PRECISION) : [],
    };
  } finally {
    matcher.dispose();
  }
}

export function fitRanking(trials: Trial[], penalty = 0.02): number[] {
  const choices = trials.map(({ fits, isRightEntry }) => ({
    options: fits.map(({ signals }) => valuesOf('faqRanking', signals)),
    right: fits.map(({ entry }) => isRightEntry(entry)),
    weight: 1,
  }));
  return fitChoices(
    choices.filter(({ right }) => right.includes(true)),
    penalty,
  );
}

export function answerCase({ collection, query, fits, isRightEntry }: Trial, ranking: number[]): YesOrNo {
  const ranked = fits
    .map((fit) => ({ ...fit, score: weigh('faqRanking', ranking, fit.signals) }))
    .sort((a, b) => b.score - a.score);
  const signals = valuesOf('faqAnswer', answerSignals(collection, query, ranked));
  return { signals, right: isRightEntry(ranked[0].entry), weight: 1 };
}
