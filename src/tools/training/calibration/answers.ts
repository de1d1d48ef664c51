import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { valuesOf, weigh } from '../../../search/calibration';
import { answerSignals } from '../../../search/faq/confidence';
import type { BenchQuery, BenchSet } from '../../data/benchSet';
import { trialsOf, type Trial } from './faqTrials';
import { fitChoices, fitOdds, logOdds, outcomeOf, rescaled, shifted, thresholdFor, type YesOrNo } from './fitChoices';

/** The share of the answers that are to be right, when the queries are put to their whole FAQs. */
const PRECISION = 0.9;
/** The least chance of being right at which an entry is offered as the closest question. */
const CLOSEST = 0.25;
/** So that a third of a whole FAQ's queries have no answer. */
const UNANSWERED = 1 / 3;

/** Fits the order of a FAQ's entries, and the confidence in the first. */
export function calibrateAnswers(model: Model, matcher: Matcher, faqs: BenchSet[]): Model['calibration'] {
  const trials = trialsOf(model, matcher, faqs);
  const faqRanking = fitRanking(trials);
  const labels = faqs.flatMap(({ queries }) => queries).filter(isAsked);
  const answered = labels.filter(({ relevant }) => relevant.length).length;
  const unansweredWeight = (UNANSWERED / (1 - UNANSWERED)) * (answered / (labels.length - answered));
  const cases = trials.map((trial) => ({
    ...answerCase(trial, faqRanking),
    weight: trial.label.relevant.length ? 1 : unansweredWeight,
  }));
  const whole = cases.filter((_, at) => trials[at].setting === 'whole' && isAsked(trials[at].label));
  const odds = rescaled(fitOdds(cases, 0.001), whole);
  const threshold = thresholdFor(odds, whole, PRECISION);
  const faqAnswer = shifted(odds, threshold);

  const { precision, right } = outcomeOf(faqAnswer, whole);
  const first = whole.filter((found) => found.right).length;
  console.error(
    `FAQ: first is right ${(first / answered).toFixed(3)}, coverage ${(right / answered).toFixed(3)} at precision ${precision.toFixed(3)}`,
  );
  return { faqRanking, faqAnswer, faqClosest: [Math.max(0, threshold - logOdds(CLOSEST))] };
}

/** A `repeat` is nearly always answered rightly, and would set the threshold too low for what users ask. */
function isAsked({ kind }: BenchQuery): boolean {
  return kind !== 'repeat';
}

function fitRanking(trials: Trial[]): number[] {
  const choices = trials.map(({ fits, isRightEntry }) => ({
    options: fits.map(({ signals }) => valuesOf('faqRanking', signals)),
    right: fits.map(({ entry }) => isRightEntry(entry)),
    weight: 1,
  }));
  return fitChoices(
    choices.filter(({ right }) => right.includes(true)),
    0.001,
  );
}

function answerCase({ collection, query, fits, isRightEntry }: Trial, ranking: number[]): Omit<YesOrNo, 'weight'> {
  const ranked = fits
    .map((fit) => ({ ...fit, score: weigh('faqRanking', ranking, fit.signals) }))
    .sort((a, b) => b.score - a.score);
  const signals = valuesOf('faqAnswer', answerSignals(collection, query, ranked));
  return { signals, right: isRightEntry(ranked[0].entry) };
}
