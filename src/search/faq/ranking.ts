import { dot } from '../../model/textVector';
import { halfFrequency, termScore } from '../../index/bm25';
import type { PassageRef } from '../../index/passageRef';
import type { Matcher, MatchQuery, MatchResult } from '../../model/matcher';
import type { Query } from '../query/query';
import { WEIGHTS } from '../rank/weights';
import { weigh, weightsFor, type Signals } from '../calibration';
import { meanBestCell } from '../cells';
import type { Collection } from './collection';
import type { PreparedEntry } from './entry';
import { shareForm, wordingOf } from './wording';

/** An entry against one query. */
export interface Fit {
  entry: PreparedEntry;
  score: number;
  signals: Signals<'faqRanking'>;
  /** For its question, and then for the passages that were read. Empty where the matcher did not run. */
  matches: MatchResult[];
  /** For its question as the query, against the user's. */
  reverse?: MatchResult;
  /** The passage of the answer that matches best; undefined without an answer. */
  best?: { passage: PassageRef; match?: MatchResult };
}

/** The entries that the matcher scores at a time, and the passages of each. */
export const ROUND = 16;
const PASSAGES_READ = 4;

/** Best first: whole rounds, until there are `limit`. A higher limit never changes the start of the list. */
export function rankEntries(collection: Collection, matcher: Matcher, query: Query, limit: number): Fit[] {
  const candidates = candidatesOf(collection, query);
  const { vectors } = collection;
  const vector = vectors.ofText(query.match?.ids ?? []);
  const wording = wordingOf(collection.model, query.text);
  const fits: Fit[] = [];
  while (fits.length < Math.min(Math.max(1, limit), candidates.length)) {
    const round = candidates.slice(fits.length, fits.length + ROUND);
    for (const fit of round) {
      fit.signals.point = query.readable * vectors.cosineBesideTheme(vector, vectors.ofQuestion(fit.entry));
      fit.signals.form = Number(shareForm(wording, fit.entry.question));
      addMatches(collection, matcher, query, fit);
    }
    const weights = weightsFor(collection.model, 'faqRanking', query);
    if (weights) for (const fit of round) fit.score = weigh('faqRanking', weights, fit.signals);
    else addStandardScores(round, query.readable);
    fits.push(...round.sort(byScore));
  }
  return fits;
}

export function matchQueryOf(collection: Collection, ids: ArrayLike<number>): MatchQuery {
  return { ids, idf: Array.from(ids, (id) => collection.pieceIdf(id)) };
}

export function typedTerms(query: Query): Set<string> {
  return new Set(query.keywords.filter(({ guessed }) => !guessed).map(({ term }) => term));
}

/** Every entry, scored without the matcher. */
function candidatesOf(collection: Collection, query: Query): Fit[] {
  const terms = typedTerms(query);
  const bm25 = keywordScores(collection, terms);
  const fits = Array.from(collection.copies.keys(), (entry): Fit => {
    const keywords = bm25.get(entry) ?? 0;
    const asked = keywords && collection.coverage(terms, entry.question.terms);
    const questionCosine = query.readable * dot(query.vector, entry.question.vector);
    const entryCosine = query.readable * dot(query.vector, entry.vector);
    return {
      entry,
      matches: [],
      score: (questionCosine + entryCosine + keywords) / 2 + asked / 10,
      signals: {
        question: 0,
        reverse: 0,
        passage: 0,
        whole: 0,
        questionCosine,
        entryCosine,
        keywords,
        asked,
        opening: questionCosine,
        length: Math.log1p(entry.length),
        point: 0,
        openingMatch: 0,
        form: 0,
      },
    };
  });
  return fits.sort(byScore);
}

/** BM25 of whole entries, as a share of the most that the query could score. */
export function keywordScores(collection: Collection, terms: Set<string>): Map<PreparedEntry, number> {
  const total = [...terms].reduce((sum, term) => sum + collection.termIdf(term), 0);
  const scores = new Map<PreparedEntry, number>();
  for (const term of terms) {
    const share = collection.termIdf(term) / total;
    for (const entry of collection.withTerm(term)) {
      const count = entry.termCounts.get(term)!;
      const half = halfFrequency(WEIGHTS, entry.length, collection.meanLength);
      scores.set(entry, (scores.get(entry) ?? 0) + termScore(share, count, half));
    }
  }
  return scores;
}

function addMatches(collection: Collection, matcher: Matcher, query: Query, fit: Fit): void {
  const { entry, signals } = fit;
  const cosines = entry.passages.map((passage) => ({
    passage,
    cosine: passage.cosine(query.vector),
  }));
  // An answer tends to open with its point, and a long one matches many queries by chance.
  if (cosines.length) signals.opening = query.readable * cosines[0].cosine;
  const passages = cosines
    .sort((a, b) => b.cosine - a.cosine)
    .slice(0, PASSAGES_READ)
    .map(({ passage }) => passage);
  if (passages.length) fit.best = { passage: passages[0] };
  if (!query.match || !entry.question.ids.length) return;

  const texts = [entry.question.ids, ...passages.map((passage) => passage.ids())];
  const asked = matchQueryOf(collection, query.match.ids);
  const results = matcher.match(asked, texts);
  const [question, ...answers] = (fit.matches = results);
  const [reverse] = matcher.match(matchQueryOf(collection, entry.question.ids), [query.match.ids]);
  fit.reverse = reverse;
  const opening = passages.length
    ? (answers[passages.indexOf(entry.passages[0])] ?? matcher.match(asked, [entry.passages[0].ids()])[0])
    : question;
  const best = answers.reduce((a, b) => (b.score > a.score ? b : a), answers[0] ?? question);
  if (answers.length) fit.best = { passage: passages[answers.indexOf(best)], match: best };
  signals.question = query.readable * question.score;
  signals.reverse = query.readable * reverse.score;
  signals.passage = query.readable * best.score;
  signals.openingMatch = query.readable * opening.score;
  signals.whole = query.readable * meanBestCell(results);
}

/** Nothing is known of the scale of a model without a calibration, so its scores are scaled as in ordinary search. */
function addStandardScores(round: Fit[], readable: number): void {
  const scores = round.map(({ signals }) => signals.question + signals.passage);
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const deviation = Math.sqrt(scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length);
  if (deviation < 1e-6) return;
  round.forEach((fit, at) => (fit.score += (readable * WEIGHTS.spread * (scores[at] - mean)) / deviation));
}

/** Sorting is stable, so ties stay in the order of their places. */
function byScore(a: Fit, b: Fit): number {
  return b.score - a.score;
}
