import { dot } from '../../model/textVector';
import type { Matcher, MatchResult } from '../../model/matcher';
import { marginOf, weigh, weightsOf, type Signals } from '../calibration';
import { widestGap } from '../cells';
import { append, type Collection } from './collection';
import { sharedKeywords } from './confidence';
import { isOwn, type PreparedEntry } from './entry';
import { matchQueryOf } from './ranking';
import { crowding } from './vectors';
import { areOpposite, areParallel, mayContradict, swapKeywords, tellsOfTrouble, type Wording } from './wording';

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

/** An author sees so many entries on either side of their own. Those that are alike mostly differ on purpose. */
const IN_SIGHT = 2;
/** To fail a build, no word of either question may be matched worse than this. With such a word, it is narrower. */
const SURE_GAP = 0.35;
/** Where each has a keyword of its own, the two must be all but synonyms. */
const SURE_GAP_OF_A_SWAP = 0.2;
/** A pair that shares less of its keywords than this needs higher odds to fail a build. */
const SURE_KEYWORDS = 0.8;
const ODDS_OF_A_LOOSE_PAIR = 1;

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
      .map((other) => ({ other, signals: this.signals(entry, other) }))
      .map((pair) => ({ ...pair, odds: weigh('faqDuplicate', weights!, pair.signals) }))
      .filter(({ other, odds }) => odds >= (this.adjoin(entry, other) ? 0 : -marginOf(model, 'faqLikely')))
      .map(({ other, signals, odds }) => ({
        other,
        score: 1 / (1 + Math.exp(-odds)),
        likely: !isSure(entry.question, other.question, signals, odds),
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

  private adjoin(a: PreparedEntry, b: PreparedEntry): boolean {
    return a.file === b.file && Math.abs(a.position - b.position) <= IN_SIGHT;
  }

  /** The mean cosine of an entry's closest questions, but for one of them. */
  private crowdAround(entry: PreparedEntry, partner: PreparedEntry): number {
    const others = this.closestTo(entry).filter(({ other }) => other !== partner);
    return crowding(others.map(({ cosine }) => cosine));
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

function isSure(a: Wording, b: Wording, { shared, gap, parallel }: Signals<'faqDuplicate'>, odds: number): boolean {
  if (odds < (shared >= SURE_KEYWORDS ? 0 : ODDS_OF_A_LOOSE_PAIR) || mayContradict(a, b)) return false;
  // Changing one word is how an author writes a series, however alike the two words are.
  return swapKeywords(a, b) ? !parallel && gap <= SURE_GAP_OF_A_SWAP : gap <= SURE_GAP;
}
