import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { valuesOf } from '../../../search/calibration';
import { Collection, currentCollection } from '../../../search/faq/collection';
import { Duplicates } from '../../../search/faq/duplicates';
import type { PreparedEntry } from '../../../search/faq/entry';
import { indexSet, type BenchQuery, type BenchSet } from '../../data/benchSet';
import { isRightEntry, PLANTED, withPlanted } from '../../data/faqSets';
import { runsOf } from '../learn/runsOf';
import { fitOdds, outcomeOf, rescaled, shifted, thresholdFor, type YesOrNo } from './fitChoices';

/**
 * The share of the pairs that are to be right: of those that fail a build if their words agree too, and of all.
 * One entry in four has a planted repeat here. If each had one, the second would be .9.
 */
const PRECISION = { sure: 0.9, likely: 0.7 };

/** The labels change one word of a question far more often than a second author would. */
const ONE_WORD_CHANGED = 0.15;
/** A run of so many entries stands for a small FAQ. */
const SMALL = 8;

type Labels = Map<PreparedEntry, BenchQuery>;

/** A project's own entries count as all different. Its `repeat` and `unanswered` queries join them as new entries. */
export async function calibrateDuplicates(
  model: Model,
  matcher: Matcher,
  faqs: BenchSet[],
): Promise<Model['calibration']> {
  const [whole, small]: YesOrNo[][] = [[], []];
  for (const faq of faqs) {
    const planted = faq.queries.filter(({ kind }) => kind === 'repeat' || kind === 'unanswered');
    const collection = currentCollection(indexSet(await withPlanted(faq, planted), model))();
    const labels: Labels = new Map(
      collection.entries.filter(({ file }) => file.path === PLANTED).map((entry, at) => [entry, planted[at]]),
    );
    whole.push(...casesOf(collection, matcher, labels));
    small.push(...smallParts(collection, labels).flatMap((part) => casesOf(part, matcher, labels)));
  }
  const odds = rescaled(fitOdds([...whole, ...small], 0.01), whole);
  const [sure, likely] = [PRECISION.sure, PRECISION.likely].map((precision) => thresholdFor(odds, whole, precision));
  const { right, precision } = outcomeOf(odds, whole, likely);
  console.error(`Duplicates, with the likely: ${Math.round(right)} found at precision ${precision.toFixed(3)}`);
  return { faqDuplicate: shifted(odds, sure), faqLikely: [sure - likely] };
}

function casesOf(collection: Collection, matcher: Matcher, labels: Labels): YesOrNo[] {
  const duplicates = new Duplicates(collection, matcher);
  return duplicates.entries.flatMap((entry) =>
    duplicates
      .neighboursOf(entry)
      .filter((other) => !labels.has(other) && other.question.key !== entry.question.key)
      .map((other) => {
        const signals = duplicates.signals(entry, other);
        const right = repeats(labels.get(entry), other);
        // Two of the project's own entries are met from both sides.
        const weight = right && signals.parallel ? ONE_WORD_CHANGED : labels.has(entry) ? 1 : 0.5;
        return { signals: valuesOf('faqDuplicate', signals), right, weight };
      }),
  );
}

/** Each with the planted entries that repeat one of its own. */
function smallParts({ model, entries }: Collection, labels: Labels): Collection[] {
  const own = entries.filter((entry) => !labels.has(entry));
  return runsOf(own, SMALL).map((run) => {
    const planted = entries.filter((entry) => run.some((other) => repeats(labels.get(entry), other)));
    return new Collection(model, [...run, ...planted]);
  });
}

function repeats(label: BenchQuery | undefined, { file, source }: PreparedEntry): boolean {
  return label !== undefined && isRightEntry(label, file.path, source.startLine);
}
