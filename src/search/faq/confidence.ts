import type { Query } from '../query/query';
import { weigh, weightsFor, type Signals } from './calibration';
import type { Collection } from './collection';
import { ROUND, typedTerms, type Fit } from './ranking';

/** Without a calibration, a query and a question must share this much of their keywords, each way. */
const SAME_KEYWORDS = 0.8;

/** Whether the first of the ranked entries is likely enough to be right. */
export function isConfident(collection: Collection, query: Query, fits: Fit[]): boolean {
  const weights = weightsFor(collection.model, 'faqAnswer', query);
  if (weights) return weigh('faqAnswer', weights, answerSignals(collection, query, fits)) >= 0;
  return sharedKeywords(collection, typedTerms(query), fits[0].entry.question.terms) >= SAME_KEYWORDS;
}

export function answerSignals(collection: Collection, query: Query, fits: Fit[]): Signals<'faqAnswer'> {
  const [{ entry, score }] = fits;
  // The same question in another file is no rival.
  const rivals = fits.slice(1, ROUND).filter((fit) => fit.entry.question.key !== entry.question.key);
  return {
    bias: 1,
    fit: score,
    share: 1 / rivals.reduce((sum, rival) => sum + Math.exp(rival.score - score), 1),
    size: Math.log(collection.size),
    covered: collection.coverage(typedTerms(query), entry.termCounts),
  };
}

export function sharedKeywords(collection: Collection, a: Set<string>, b: Set<string>): number {
  return Math.min(collection.coverage(a, b), collection.coverage(b, a));
}
