import { isRightEntry, overlaps } from '../../data/faqSets';
import { indexSet, type BenchQuery, type BenchSet } from '../../data/benchSet';
import { underOneRoot } from '../../data/workspaces';
import type { Matcher } from '../../../model/matcher';
import type { Model } from '../../../model/model';
import { Collection, currentCollection } from '../../../search/faq/collection';
import type { PreparedEntry } from '../../../search/faq/entry';
import { rankEntries, type Fit } from '../../../search/faq/ranking';
import type { Query } from '../../../search/query/query';
import { Searcher } from '../../../search/searcher';
import { Random } from '../../data/random';

/** One query, put to one FAQ. */
export interface Trial {
  setting: 'whole' | 'half' | 'five' | 'pooled' | 'workspace';
  label: BenchQuery;
  collection: Collection;
  query: Query;
  fits: Fit[];
  isRightEntry(entry: PreparedEntry): boolean;
}

/**
 * Puts each query to its whole FAQ, to half of it, to five of its entries and to all FAQs as one, so that the
 * confidence meets every size, and questions whose entry is gone. The workspaces add searches that were not meant for
 * a FAQ.
 */
export function trialsOf(model: Model, matcher: Matcher, faqs: BenchSet[], workspaces: BenchSet[]): Trial[] {
  const random = new Random(1);
  const trials: Trial[] = [];
  const run = (set: BenchSet, settings: Trial['setting'][]): void => {
    const searcher = new Searcher(indexSet(set, model), model, matcher);
    const whole = currentCollection(searcher.index)();
    for (const label of whole.size ? set.queries : []) {
      const query = searcher.read(label.text);
      const answers = ({ file: { path }, source }: PreparedEntry): boolean =>
        settings.includes('workspace') ? overlaps(label, path, source) : isRightEntry(label, path, source.startLine);
      for (const setting of settings) {
        const size = setting === 'half' ? Math.ceil(whole.size / 2) : setting === 'five' ? 5 : undefined;
        const collection = size ? new Collection(model, sample(whole.entries, size, answers, random)) : whole;
        trials.push({
          setting,
          label,
          collection,
          query,
          fits: rankEntries(collection, matcher, query, 1),
          isRightEntry: answers,
        });
      }
    }
  };
  for (const faq of faqs) run(faq, ['whole', 'half', 'five']);
  run(underOneRoot(faqs), ['pooled']);
  for (const workspace of workspaces) run(workspace, ['workspace']);
  return trials;
}

/** Half of the samples hold the query's answer. */
function sample(
  entries: PreparedEntry[],
  size: number,
  answers: (entry: PreparedEntry) => boolean,
  random: Random,
): PreparedEntry[] {
  const kept = random.below(2) ? entries.filter(answers) : [];
  const others = random.shuffled(entries.filter((entry) => !answers(entry)));
  return random.shuffled([...kept, ...others].slice(0, size));
}
