import { BENCH_ROOT } from '../../bench/sets/benchSet';
import { GlossError } from '../../protocol/errors';
import type { Searcher } from '../../search/searcher';
import { Progress } from '../progress';
import type { Question } from './pairs';
import type { RankingExample } from './rankingTrainer';

/** Mined negatives are this many of the best wrong candidates: those that the matcher will have to tell apart. */
const MINED = 10;

/** An example for each right answer of each question. The searcher's index holds the file's passages, in their order. */
export function examplesOf(questions: Question[], searcher: Searcher): RankingExample[] {
  const ids = searcher.index.passagesOf(BENCH_ROOT, '').map((passage) => passage.ids());
  // Training against the held-out answers would mark them down, and spoil the measure.
  const trainedOn = new Set(questions.flatMap(({ positives, negatives }) => [...positives, ...negatives]));
  const progress = new Progress('Finding wrong answers, questions', questions.length);
  const mine = ({ text, positives }: Question): number[] =>
    searcher
      .rank(text, { ranker: 'candidates', limit: 2 * MINED + positives.size })
      .map(({ passage }) => passage.id)
      .filter((at) => trainedOn.has(at) && !positives.has(at))
      .slice(0, MINED);

  const examples = questions.flatMap((question) => {
    const query = searcher.read(question.text).match;
    const negatives = (question.negatives.size ? [...question.negatives] : mine(question)).map((at) => ids[at]);
    progress.advance();
    return query && negatives.length
      ? [...question.positives].map((at) => ({ query, positive: ids[at], negatives }))
      : [];
  });
  if (examples.length) return examples;
  throw new GlossError('bad-input', 'No question has a wrong answer to learn from. Add other answers, or "negatives".');
}
