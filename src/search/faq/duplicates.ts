import type { Matcher, MatchResult } from '../../model/matcher';
import { weigh, weightsOf, type Signals } from './calibration';
import { append, type Collection } from './collection';
import { sharedKeywords } from './confidence';
import { dot, isOwn, type PreparedEntry } from './entry';
import { widestGap } from './cells';
import { areOpposite, areParallel, type Wording } from './wording';
import { matchQueryOf } from './ranking';

export interface Duplicate {
  other: PreparedEntry;
  /** From .5 to 1, which is for the same words. */
  score: number;
}

/** How many questions each is compared with: by vectors, and then by the matcher. Both keep the check linear. */
const MOST_SHARING_A_WORD = 200;
const NEIGHBOURS = 3;
const LEAST_COSINE = 0.5;

/** Finds the entries that ask what another does. */
export class Duplicates {
  /** Those that the check is about, by place. */
  readonly entries: PreparedEntry[];
  private readonly byKey = new Map<string, PreparedEntry[]>();
  private readonly byTerm = new Map<string, PreparedEntry[]>();

  constructor(
    readonly collection: Collection,
    private readonly matcher: Matcher,
  ) {
    this.entries = collection.entries.filter((entry) => isOwn(entry) && !entry.source.duplicateAllowed);
    for (const entry of this.entries) {
      const { key, terms } = entry.question;
      if (!this.byKey.has(key)) for (const term of terms) append(this.byTerm, term, entry);
      append(this.byKey, key, entry);
    }
  }

  /** The likeliest first. Of many entries with the same words, the first stands for all. */
  of(entry: PreparedEntry): Duplicate[] {
    if (!isOwn(entry) || entry.source.duplicateAllowed) return [];
    const [first, second] = this.byKey.get(entry.question.key)!;
    if (first !== entry) return [{ other: first, score: 1 }];
    const weights = weightsOf(this.collection.model, 'faqDuplicate');
    const reworded = (weights ? this.neighboursOf(entry) : [])
      .map((other) => ({ other, odds: weigh('faqDuplicate', weights!, this.signals(entry, other)) }))
      .filter(({ odds }) => odds >= 0)
      .map(({ other, odds }) => ({ other, score: 1 / (1 + Math.exp(-odds)) }))
      .sort((a, b) => b.score - a.score);
    return second ? [{ other: second, score: 1 }, ...reworded] : reworded;
  }

  /** The closest of the questions that share one of its rarer words. */
  neighboursOf(entry: PreparedEntry): PreparedEntry[] {
    const { ids, terms, vector } = entry.question;
    if (!ids.length) return [];
    const lists = Array.from(terms, (term) => this.byTerm.get(term) ?? []).sort((a, b) => a.length - b.length);
    const sharing = new Set(lists.flatMap((list) => list.slice(0, MOST_SHARING_A_WORD)).slice(0, MOST_SHARING_A_WORD));
    return Array.from(sharing, (other) => ({ other, cosine: dot(vector, other.question.vector) }))
      .filter(
        ({ other, cosine }) =>
          other !== entry && cosine >= LEAST_COSINE && !areOpposite(entry.question, other.question),
      )
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, NEIGHBOURS)
      .map(({ other }) => other);
  }

  /** The same in either order. */
  signals({ question: a }: PreparedEntry, { question: b }: PreparedEntry): Signals<'faqDuplicate'> {
    const match = (from: Wording, to: Wording): MatchResult =>
      this.matcher.match(matchQueryOf(this.collection, from.ids), [to.ids])[0];
    const results = [match(a, b), match(b, a)];
    const scores = results.map(({ score }) => score);
    return {
      bias: 1,
      lesser: Math.min(...scores),
      greater: Math.max(...scores),
      cosine: dot(a.vector, b.vector),
      shared: sharedKeywords(this.collection, a.terms, b.terms),
      gap: Math.max(...results.map((result) => widestGap([result]))),
      parallel: Number(areParallel(a, b)),
    };
  }
}
