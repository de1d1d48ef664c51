import { resolve } from 'node:path';
import { createMatcher } from '../../../model/createMatcher';
import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import type { BenchSet } from '../../data/benchSet';
import { loadFaqSets } from '../../data/faqSets';
import { calibrateAnswers } from './answers';
import { loadDevSets } from './devSets';
import { calibrateDuplicates } from './duplicates';
import { calibrateWeak } from './weak';

type Calibration = Model['calibration'];
type Step = (model: Model, matcher: Matcher, faqs: BenchSet[]) => Calibration | Promise<Calibration>;

const FAQS = resolve(__dirname, '../../../../bench/faq-calibration');

/** Fits the formulas of src/search/calibration.ts to a model, on labels that no benchmark has. */
export async function calibrate(trained: Model): Promise<Calibration> {
  const devSets = await loadDevSets();
  const weak: Step = (model, matcher, faqs) => calibrateWeak(model, matcher, { ...devSets, faqs });
  return fit(trained, [calibrateAnswers, calibrateDuplicates, weak]);
}

/**
 * Fits the FAQ's formulas alone. The weak notice's would take 27 workspaces, and fine-tuning keeps the scale of the
 * scores, so that of `start` stays.
 */
export async function calibrateTuned(tuned: Model, start: Model): Promise<Calibration> {
  const { searchAnswer } = start.calibration;
  return { ...(await fit(tuned, [calibrateAnswers, calibrateDuplicates])), ...(searchAnswer && { searchAnswer }) };
}

async function fit(trained: Model, steps: Step[]): Promise<Calibration> {
  const model = { ...trained, calibration: {} };
  const faqs = await loadFaqSets(FAQS);
  const matcher = await createMatcher(model);
  try {
    const calibration: Calibration = {};
    for (const step of steps) Object.assign(calibration, await step(model, matcher, faqs));
    return calibration;
  } finally {
    matcher.dispose();
  }
}
