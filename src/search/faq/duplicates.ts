import { dot } from '../../model/textVector';
import type { Matcher, MatchResult } from '../../model/matcher';
import { marginOf, weigh, weightsOf, type Signals } from '../calibration';
import { widestGap } from '../cells';
import { append, type Collection } from './collection';
import { sharedKeywords } from './confidence';
import { isOwn, type PreparedEntry } from './entry';
import { matchQueryOf } from './ranking';
import { areOpposite, areParallel, swapKeywords, tellsOfTrouble, type Wording } from './wording';

export interface Duplicate {
  other: PreparedEntry;
  /** Up to 1, which is for the same words. */
  score: number;
  /** Too loose to fail a build. */
  likely: boolean;
}

interface Neighbour {
  other: PreparedEntry;
  cosine: number;
}

/** How many questions each is compared with: by vectors, and then by the matcher. Both keep the check linear. */
const MOST_SHARING_A_WORD = 200;
const NEIGHBOURS = 3;
const LEAST_COSINE = 0.4;
/** About the cosine of two questions of one FAQ that have nothing to do with each other. */
const UNRELATED = 0.2;

/** An author sees so many entries on either side of their own. Those that are alike mostly differ on purpose. */
const IN_SIGHT = 2;
/** What each question of a pair must have of the other's keywords to fail a build. One with more may be narrower. */
const SURE_KEYWORDS = 0.8;

/** Finds the entries that ask what another does. */
export class Duplicates {
  /** Those that the check is about, by place. */
  readonly entries: PreparedEntry[];
  private readonly byKey = new Map<string, PreparedEntry[]>();
  private readonly byTerm = new Map<string, PreparedEntry[]>();
  private readonly closest = new Map<PreparedEntry, Neighbour[]>();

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
    if (first !== entry) return [{ other: first, score: 1, likely: false }];
    const { model } = this.collection;
    const weights = weightsOf(model, 'faqDuplicate');
    const reworded = (weights ? this.neighboursOf(entry) : [])
      .map((other) => ({ other, odds: weigh('faqDuplicate', weights!, this.signals(entry, other)) }))
      .filter(({ other, odds }) => odds >= (this.adjoin(entry, other) ? 0 : -marginOf(model, 'faqLikely')))
      .map(({ other, odds }) => ({
        other,
        score: 1 / (1 + Math.exp(-odds)),
        likely: odds < 0 || !this.agreeInKeywords(entry.question, other.question),
      }))
      .sort((a, b) => Number(a.likely) - Number(b.likely) || b.score - a.score);
    return second ? [{ other: second, score: 1, likely: false }, ...reworded] : reworded;
  }

  /** The questions that the matcher compares it with. */
  neighboursOf(entry: PreparedEntry): PreparedEntry[] {
    return this.closestTo(entry)
      .filter(({ other, cosine }) => cosine >= LEAST_COSINE && !areOpposite(entry.question, other.question))
      .slice(0, NEIGHBOURS)
      .map(({ other }) => other);
  }

  /** The same in either order. */
  signals(first: PreparedEntry, second: PreparedEntry): Signals<'faqDuplicate'> {
    const { collection } = this;
    const [a, b] = [first.question, second.question];
    const match = (from: Wording, to: Wording): MatchResult =>
      this.matcher.match(matchQueryOf(collection, from.ids), [to.ids])[0];
    const results = [match(a, b), match(b, a)];
    const scores = results.map(({ score }) => score);
    return {
      bias: 1,
      lesser: Math.min(...scores),
      greater: Math.max(...scores),
      cosine: dot(a.vector, b.vector),
      shared: sharedKeywords(collection, a.terms, b.terms),
      gap: Math.max(...results.map((result) => widestGap([result]))),
      parallel: Number(areParallel(a, b)),
      rareCosine: dot(collection.vectors.ofQuestion(first), collection.vectors.ofQuestion(second)),
      // Among many questions on one subject, two that are close need not be the same.
      crowd: Math.max(this.crowdAround(first, second), this.crowdAround(second, first)),
      mood: Number(tellsOfTrouble(a) !== tellsOfTrouble(b)),
      size: Math.log(collection.size),
    };
  }

  private agreeInKeywords(a: Wording, b: Wording): boolean {
    return !swapKeywords(a, b) && sharedKeywords(this.collection, a.terms, b.terms) >= SURE_KEYWORDS;
  }

  private adjoin(a: PreparedEntry, b: PreparedEntry): boolean {
    return a.file === b.file && Math.abs(a.position - b.position) <= IN_SIGHT;
  }

  /** The mean cosine of an entry's closest questions, but for one of them. */
  private crowdAround(entry: PreparedEntry, partner: PreparedEntry): number {
    const others = this.closestTo(entry).filter(({ other }) => other !== partner);
    const cosines = Array.from({ length: NEIGHBOURS }, (_, at) => Math.max(UNRELATED, others[at]?.cosine ?? 0));
    return cosines.reduce((sum, cosine) => sum + cosine) / NEIGHBOURS;
  }

  /** The closest of the questions that share one of its rarer words. */
  private closestTo(entry: PreparedEntry): Neighbour[] {
    if (this.closest.has(entry)) return this.closest.get(entry)!;
    const { vectors } = this.collection;
    const lists = Array.from(entry.question.terms, (term) => this.byTerm.get(term) ?? []);
    lists.sort((a, b) => a.length - b.length);
    const sharing = new Set(lists.flatMap((list) => list.slice(0, MOST_SHARING_A_WORD)).slice(0, MOST_SHARING_A_WORD));
    sharing.delete(entry);
    const vector = vectors.ofQuestion(entry);
    const found = Array.from(sharing, (other) => ({ other, cosine: dot(vector, vectors.ofQuestion(other)) }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, NEIGHBOURS + 1);
    this.closest.set(entry, found);
    return found;
  }
}
