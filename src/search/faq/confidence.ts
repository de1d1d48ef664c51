import { dot } from '../../model/textVector';
import { marginOf, weigh, weightsFor, type Signals } from '../calibration';
import { squaredGap, widestGap } from '../cells';
import type { Query } from '../query/query';
import type { Collection } from './collection';
import { ROUND, typedTerms, type Fit } from './ranking';
import { crowding } from './vectors';
import { areParallel, wordingOf } from './wording';

/** What the first entry may be given as: the answer, the closest question, or neither. */
export type Confidence = 'answer' | 'closest' | 'none';

/** Without a calibration, a query and a question must share this much of their keywords, each way. */
const SHARED_KEYWORDS = { answer: 0.8, closest: 0.4 };

/** The first entry's lead is over the mean of so many. */
const RUNNERS_UP = 4;

export function confidenceOf(collection: Collection, query: Query, fits: Fit[]): Confidence {
  const weights = weightsFor(collection.model, 'faqAnswer', query);
  if (weights) {
    const odds = weigh('faqAnswer', weights, answerSignals(collection, query, fits));
    return odds >= 0 ? 'answer' : odds >= -marginOf(collection.model, 'faqClosest') ? 'closest' : 'none';
  }
  const shared = sharedKeywords(collection, typedTerms(query), fits[0].entry.question.terms);
  return shared >= SHARED_KEYWORDS.answer ? 'answer' : shared >= SHARED_KEYWORDS.closest ? 'closest' : 'none';
}

export function answerSignals(collection: Collection, query: Query, fits: Fit[]): Signals<'faqAnswer'> {
  const [{ entry, score, signals, matches, reverse }] = fits;
  // The same question in another file is no rival.
  const rivals = fits.slice(1, ROUND).filter((fit) => fit.entry.question.key !== entry.question.key);
  const next = rivals.slice(0, RUNNERS_UP);
  const { vectors } = collection;
  return {
    bias: 1,
    fit: score,
    share: 1 / rivals.reduce((sum, rival) => sum + Math.exp(rival.score - score), 1),
    size: Math.log(collection.size),
    covered: collection.coverage(typedTerms(query), entry.termCounts),
    subject: dot(vectors.ofText(query.match?.ids ?? []), vectors.ofEntry(entry)),
    parallel: Number(areParallel(wordingOf(collection.model, query.text), entry.question)),
    gap: matches.length ? widestGap([matches[0]]) : 1,
    lead: score - next.reduce((sum, rival) => sum + rival.score / next.length, 0),
    // A question that asks more than the query is about a narrower case.
    unasked: reverse ? squaredGap([reverse]) : 1,
    // A match that rests on the question's very words is more often a near miss than one that rests on their meaning.
    echo: collection.coverage(entry.question.terms, typedTerms(query)),
    // Where the FAQ has a series of like questions, the query may be one more.
    crowd: crowding(rivals.map((rival) => dot(vectors.ofQuestion(entry), vectors.ofQuestion(rival.entry)))),
    // A shared form helps to choose among entries, and is no sign that the chosen one is right.
    form: signals.form,
  };
}

export function sharedKeywords(collection: Collection, a: Set<string>, b: Set<string>): number {
  return Math.min(collection.coverage(a, b), collection.coverage(b, a));
}
