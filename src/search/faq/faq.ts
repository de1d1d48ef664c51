import { liesInAnswer } from '../../common/results';
import type { PassageRef } from '../../index/passageRef';
import type { FileRef } from '../../protocol/engine';
import type { FaqDuplicate, FaqHit, FaqRequest, FaqResponse, QuestionAdvice } from '../../protocol/faq';
import type { SearchResponse } from '../../protocol/search';
import type { Searcher } from '../searcher';
import { currentCollection, Collection } from './collection';
import { confidenceOf } from './confidence';
import { coveredElsewhere } from './coveredElsewhere';
import { Duplicates, type Duplicate } from './duplicates';
import type { PreparedEntry } from './entry';
import { entryHit, fitHit } from './hits';
import { rankEntries } from './ranking';
import { wordingOf } from './wording';
import { fileTest } from '../retrieve/scope';

const DEFAULT_LIMIT = 10;
/** A FAQ tells users about a product, and not its developers where something is done. */
const SEEKS_CODE = /^\s*(?:where (?:do|does|did) (?:we|the code)|which (?:test|spec|function|class|method)s?)\b/i;

/** Answers from the FAQ entries of an index as it is at that moment. */
export class Faq {
  readonly collection: () => Collection;
  private duplicateCheck: Duplicates | undefined;

  constructor(private readonly searcher: Searcher) {
    this.collection = currentCollection(searcher.index);
  }

  /** The question is never read for operators. `limit` counts the related entries. */
  ask(question: string, limit = DEFAULT_LIMIT, filters?: FaqRequest['filters']): FaqResponse {
    const started = performance.now();
    const { model, matcher } = this.searcher;
    const collection = narrowed(this.collection(), filters);
    if (!collection.size) return { query: question, answer: null, related: [], tookMs: 0, entryCount: 0 };
    const query = this.searcher.read(question);
    const fits = rankEntries(collection, matcher, query, limit + 1);
    const { key } = wordingOf(model, question);
    const same = fits.filter(({ entry }) => entry.question.key === key);
    const asked = same.find(({ best }) => best) ?? same.at(0);
    if (asked) fits.unshift(...fits.splice(fits.indexOf(asked), 1));
    const confidence = !fits[0].best ? 'none' : asked ? 'answer' : confidenceOf(collection, query, fits);
    const isAnswered = confidence === 'answer';

    let ceiling = Infinity;
    const hits = fits.slice(0, limit + Number(isAnswered)).map((fit) => ({
      ...fitHit(model, query, fit, collection.copies.get(fit.entry)!),
      score: (ceiling = Math.min(ceiling, fit.score)),
    }));
    return {
      query: question,
      answer: isAnswered ? hits[0] : null,
      related: hits.slice(Number(isAnswered)),
      ...(confidence === 'closest' && { unsure: true }),
      tookMs: Math.round((performance.now() - started) * 100) / 100,
      entryCount: collection.entries.length,
    };
  }

  /**
   * The answer or the closest question to show above a search's first hits, if they hold a part of it. So a
   * filter applies to it too, and a search that finds no FAQ passage does not pay for asking.
   */
  cardFor(question: string, firstHits: PassageRef[]): Pick<SearchResponse, 'answer' | 'closest'> {
    const found = firstHits.filter(({ traits }) => traits.kind === 'faq');
    if (!found.length || SEEKS_CODE.test(question)) return { answer: null };
    const { answer, related, unsure } = this.ask(question, 1);
    const best = unsure ? related[0] : answer;
    const entries = best ? [best, ...best.alsoAt] : [];
    if (!entries.some((entry) => found.some((passage) => liesInAnswer(passage.place(), entry))))
      return { answer: null };
    return unsure ? { answer: null, closest: related[0] } : { answer };
  }

  /** By place. */
  entries(): FaqHit[] {
    return this.collection().entries.map(entryHit);
  }

  /** Each pair once, by the place of its first entry. */
  duplicates(): FaqDuplicate[] {
    const check = this.currentDuplicates();
    const order = new Map(check.entries.map((entry, at) => [entry, at]));
    const pairs = new Map<number, Omit<Duplicate, 'other'> & { entries: PreparedEntry[] }>();
    for (const entry of check.entries) {
      for (const { other, ...verdict } of check.of(entry)) {
        const [first, second] = [entry, other].sort((a, b) => order.get(a)! - order.get(b)!);
        pairs.set(order.get(first)! * order.size + order.get(second)!, { entries: [first, second], ...verdict });
      }
    }
    return [...pairs]
      .sort(([a], [b]) => a - b)
      .map(([, { entries, ...verdict }]) => ({ entries: [entryHit(entries[0]), entryHit(entries[1])], ...verdict }));
  }

  /** A step for each question of a file, so that the caller can let other work in between them. */
  *advise({ root, path }: FileRef): Generator<QuestionAdvice | undefined> {
    const isCurrent = (entry: PreparedEntry): boolean => this.searcher.index.file(root, path) === entry.file;
    for (const entry of this.collection().entries.filter(isCurrent)) {
      if (!isCurrent(entry)) return;
      const [duplicate] = this.currentDuplicates().of(entry);
      const duplicateOf = duplicate && entryHit(duplicate.other);
      const coveredBy = entry.source.duplicateAllowed ? undefined : coveredElsewhere(this.searcher, entry);
      const { startLine: line, question } = entry.source;
      yield (
        (duplicateOf || coveredBy) && {
          line,
          question,
          ...(coveredBy && { coveredBy }),
          ...(duplicateOf && { duplicateOf, likely: duplicate.likely }),
        }
      );
    }
  }

  private currentDuplicates(): Duplicates {
    const collection = this.collection();
    if (this.duplicateCheck?.collection !== collection)
      this.duplicateCheck = new Duplicates(collection, this.searcher.matcher);
    return this.duplicateCheck;
  }
}

function narrowed(collection: Collection, filters: FaqRequest['filters']): Collection {
  if (!filters) return collection;
  const passes = fileTest(filters);
  const isOfKind = !filters.kinds?.length || filters.kinds.includes('faq');
  const entries = collection.entries.filter(({ root, file }) => isOfKind && passes(root, file.path));
  return entries.length === collection.entries.length ? collection : new Collection(collection.model, entries);
}
