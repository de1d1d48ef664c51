import type { FieldName } from '../../index/fields';
import { occurrencesOf } from '../../index/occurrences';
import { byPlace, type PassageRef } from '../../index/passageRef';
import type { Selection } from '../../index/selection';
import { Origin } from '../../index/traits';
import { keysOfWord } from '../../index/wordKeys';
import type { AffectedHit } from '../../protocol/affected';
import type { Query } from '../query/query';
import { highlightsOf } from '../results/highlights';
import { hitWithoutMatches } from '../results/plainHit';
import type { Searcher } from '../searcher';
import { isProductCode } from './changedFile';
import { queryOf, rarityOf, wordsOf } from './topicQuery';
import type { Topic } from './topics';

/** Fitted to the paragraphs that the commits of bench/commits/dev.json edited, but for the last two. */
const WEIGHTS = {
  /** Keywords and cosine, for the changed declaration that suits the passage best. */
  closestTopic: 3.6,
  /** BM25 for the whole diff. */
  keywords: 2.5,
  /** The matcher's score for the whole diff, in standard deviations. */
  matcher: 0.5,
  /** It has the identifiers that changed, as they are written. */
  identifier: 1.5,
  /** It names a declaration that changed. */
  declaration: 1.5,
  title: 1,
  fileName: 0.8,
  length: 1.8,
  /** Those labels are all in docs, and would push every comment off the list. This leaves about two in ten. */
  comment: -2.5,
  inTest: -2,
};

type Signal = keyof typeof WEIGHTS;

/** The largest changes get a query each. The others count only in that of the whole diff. */
const MOST_TOPICS = 12;
const CANDIDATES = { ofDiff: 100, ofTopic: 20 };
/** Brings a score to between 0 and 1, and so below that of an outdated hit. */
const SCORE_SCALE = 4;

/** The passages closest in meaning to the changed declarations, best first. */
export function relatedHits(topics: Topic[], prose: Selection, searcher: Searcher, limit: number): AffectedHit[] {
  const { index } = searcher;
  const ofProduct = topics.filter(({ change }) => isProductCode(change));
  const asked = ofProduct
    .map((topic) => ({ topic, words: wordsOf([topic], index) }))
    .sort((a, b) => sum(b.words.values()) - sum(a.words.values()))
    .slice(0, MOST_TOPICS)
    .map(({ topic, words }) => ({ topic, query: queryOf(words, searcher) }));
  if (asked.length === 0) return [];
  const whole = queryOf(wordsOf(topics, index), searcher);

  const docs = prose.where(({ kind }) => kind !== 'comment');
  const found = [
    ...[docs, prose].flatMap((among) => searcher.closest(whole, among, CANDIDATES.ofDiff)),
    ...asked.flatMap(({ query }) => searcher.closest(query, prose, CANDIDATES.ofTopic)),
  ];
  const passages = [...new Map(found.map((passage) => [passage.fingerprint, passage])).values()].sort(byPlace);
  const byTopic = asked.map(({ query }) =>
    searcher.signalsOf(query, prose, passages).map(({ keywords, cosine }) => keywords / 2 + cosine),
  );
  const closeness = passages.map((_, at) => byTopic.map((scores) => scores[at]));

  const terms = new Map(whole.keywords.map(({ term, weight }) => [term, weight]));
  const byRarity = (keys: string[]): Map<string, number> =>
    new Map([...new Set(keys)].map((key) => [key, rarityOf(key, index)]));
  const changedWords = ofProduct.flatMap(({ changed }) => [...changed.keys()]);
  const signals: Record<Signal, number[]> = {
    closestTopic: closeness.map((scores) => Math.max(...scores)),
    keywords: relative(searcher.signalsOf(whole, prose, passages).map(({ bm25 }) => bm25)),
    matcher: matcherScores(whole, passages, searcher),
    identifier: sharesOf(byRarity(changedWords.flatMap((word) => keysOfWord(word).exact)), passages),
    declaration: sharesOf(byRarity(ofProduct.flatMap(({ name }) => keysOfWord(name).terms.slice(-1))), passages),
    title: sharesOf(terms, passages, 'title'),
    fileName: sharesOf(terms, passages, 'fileName'),
    // A passage's words are counted up to 127.
    length: passages.map(({ traits }) => Math.log1p(traits.words) / Math.log(128)),
    comment: passages.map(({ traits }) => Number(traits.kind === 'comment')),
    inTest: passages.map(({ traits }) => Number((traits.origin & Origin.test) !== 0)),
  };
  const scoreAt = (at: number): number =>
    sum(Object.entries(signals).map(([name, values]) => WEIGHTS[name as Signal] * values[at]));

  return passages
    .map((passage, at) => ({ passage, at, score: scoreAt(at) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ passage, at, score }) => {
      const { topic, query } = asked[closeness[at].indexOf(signals.closestTopic[at])];
      const read = passage.read();
      return {
        ...hitWithoutMatches(passage.place(read), read, 1 / (1 + Math.exp(-score / SCORE_SCALE))),
        matches: highlightsOf(searcher.model, query, passage.path, read),
        alsoAt: prose.copiesOf(passage).flatMap((copy) => (copy.is(passage) ? [] : [copy.place()])),
        sort: 'related',
        change: topic.change,
      };
    });
}

/** How much of the keys' weight each passage has, beside the one that has most. */
function sharesOf(keys: Map<string, number>, passages: PassageRef[], field?: FieldName): number[] {
  const shares = passages.map(() => 0);
  for (const [key, weight] of keys) {
    occurrencesOf(key, passages).forEach(
      (counts, at) => (shares[at] += counts && (!field || counts[field]) ? weight : 0),
    );
  }
  return relative(shares);
}

/** What the matcher cannot read gets the mean. */
function matcherScores({ match }: Query, passages: PassageRef[], { matcher }: Searcher): number[] {
  const readable = passages.filter((passage) => passage.ids().length > 0);
  const results =
    match && readable.length > 0
      ? matcher.match(
          match,
          readable.map((passage) => passage.ids()),
        )
      : [];
  const mean = sum(results.map(({ score }) => score)) / results.length;
  const deviation = Math.sqrt(sum(results.map(({ score }) => (score - mean) ** 2)) / results.length) || 1;
  const scores = new Map(results.map(({ score }, at) => [readable[at], (score - mean) / deviation]));
  return passages.map((passage) => scores.get(passage) ?? 0);
}

function relative(values: number[]): number[] {
  const most = Math.max(...values) || 1;
  return values.map((value) => value / most);
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}
