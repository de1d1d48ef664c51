import { isRightEntry, PLANTED, withPlanted } from '../../data/faqSets';
import { indexSet, type BenchSet } from '../../data/benchSet';
import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { valuesOf } from '../../../search/faq/calibration';
import { currentCollection } from '../../../search/faq/collection';
import { Duplicates } from '../../../search/faq/duplicates';
import type { YesOrNo } from './fitChoices';

/** A project's own entries count as all different. Its `repeat` and `unanswered` queries join them as new entries. */
export async function duplicateCases(
  model: Model,
  matcher: Matcher,
  faq: BenchSet,
): Promise<(YesOrNo & { pair: string })[]> {
  const planted = faq.queries.filter(({ kind }) => kind === 'repeat' || kind === 'unanswered');
  const set = await withPlanted(faq, planted);
  const duplicates = new Duplicates(currentCollection(indexSet(set, model))(), matcher);
  const labels = new Map(
    duplicates.entries.filter(({ file }) => file.path === PLANTED).map((entry, at) => [entry, planted[at]]),
  );
  return duplicates.entries.flatMap((entry) =>
    duplicates
      .neighboursOf(entry)
      .filter((other) => !labels.has(other))
      .map((other) => ({
        signals: valuesOf('faqDuplicate', duplicates.signals(entry, other)),
        right: labels.has(entry) && isRightEntry(labels.get(entry)!, other.file.path, other.source.startLine),
        // Two of the project's own entries are met from both sides.
        weight: labels.has(entry) ? 1 : 0.5,
        pair: entry.source.question + ' | ' + other.source.question,
      })),
  );
}
