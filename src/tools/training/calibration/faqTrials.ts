import { isRightEntry } from '../../data/faqSets';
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
  setting: 'whole' | 'pooled' | keyof typeof SAMPLES;
  label: BenchQuery;
  collection: Collection;
  query: Query;
  fits: Fit[];
  isRightEntry(entry: PreparedEntry): boolean;
}

/** Parts of a FAQ: how many of its entries, and the chance that the query's answer is among them. */
const SAMPLES = {
  half: { size: (whole: number) => Math.ceil(whole / 2), answered: 1 / 2 },
  five: { size: () => 5, answered: 1 / 2 },
  /** A heading or two that ask, in a workspace without a FAQ. Few searches are meant for them. */
  stray: { size: (_: number, random: Random) => 1 + random.below(2), answered: 1 / 8 },
};

/**
 * Puts each query to its whole FAQ and to parts of it, and some to all FAQs as one, so that the confidence meets every
 * size, and questions whose entry is gone.
 */
export function trialsOf(model: Model, matcher: Matcher, faqs: BenchSet[]): Trial[] {
  const random = new Random(1);
  const run = (set: BenchSet, settings: Trial['setting'][]): Trial[] => {
    const searcher = new Searcher(indexSet(set, model), model, matcher);
    const whole = currentCollection(searcher.index)();
    return set.queries.flatMap((label) => {
      const query = searcher.read(label.text);
      const answers = ({ file, source }: PreparedEntry): boolean => isRightEntry(label, file.path, source.startLine);
      return settings.map((setting) => {
        const collection =
          setting === 'whole' || setting === 'pooled' ? whole : sample(whole, SAMPLES[setting], answers, random);
        return {
          setting,
          label,
          collection,
          query,
          fits: rankEntries(collection, matcher, query, 1),
          isRightEntry: answers,
        };
      });
    });
  };
  // Among many projects, a short question such as "is it free" has many answers that the labels lack.
  const pooled = underOneRoot(faqs);
  const queries = pooled.queries.filter(({ text }) => text.split(' ').length > 6).filter((_, at) => at % 2);
  return [
    ...faqs.flatMap((faq) => run(faq, ['whole', 'half', 'five', 'stray'])),
    ...run({ ...pooled, queries }, ['pooled']),
  ];
}

function sample(
  { model, entries }: Collection,
  { size, answered }: (typeof SAMPLES)[keyof typeof SAMPLES],
  answers: (entry: PreparedEntry) => boolean,
  random: Random,
): Collection {
  const kept = random.next() < answered ? entries.filter(answers) : [];
  const others = random.shuffled(entries.filter((entry) => !answers(entry)));
  return new Collection(model, random.shuffled([...kept, ...others].slice(0, size(entries.length, random))));
}
