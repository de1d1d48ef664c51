import { BENCH_ROOT } from '../../data/benchSet';
import type { MatchQuery } from '../../../model/matcher';
import { GlossError } from '../../../common/errors';
import type { Searcher } from '../../../search/searcher';
import { StepProgress } from '../progress';
import type { Question } from './pairs';
import type { RankingExample } from './rankingTrainer';

export interface ReadQuestion extends Question {
  query: MatchQuery;
}

/** Pairs as a search reads them. */
export interface ReadPairs {
  passages: ArrayLike<number>[];
  questions: ReadQuestion[];
}

/** Mined negatives are this many of the best wrong candidates: those that the matcher will have to tell apart. */
const MINED = 10;

/** The searcher's index holds the file's passages, in their order. */
export function asRead(questions: Question[], searcher: Searcher): ReadPairs {
  const read = questions.flatMap((question) => {
    const query = searcher.read(question.text).match;
    return query ? { ...question, query } : [];
  });
  const { size } = passagesOf(read);
  if (!read.some(({ positives }) => positives.size < size)) {
    const message = 'No question has a wrong answer to learn from. Add other answers, or "negatives".';
    throw new GlossError('bad-input', message);
  }
  return { passages: searcher.index.passagesOf(BENCH_ROOT, '').map((passage) => passage.ids()), questions: read };
}

/** For the paper's training: an example for each right answer of each question. */
export function examplesOf({ passages, questions }: ReadPairs, searcher: Searcher): RankingExample[] {
  // Training against the held-out answers would mark them down, and spoil the measure.
  const trainedOn = passagesOf(questions);
  const progress = new StepProgress('Finding wrong answers, questions', questions.length);
  const mine = ({ text, positives }: Question): number[] =>
    searcher
      .rank(text, { ranker: 'candidates', limit: 2 * MINED + positives.size })
      .map(({ passage }) => passage.position)
      .filter((at) => trainedOn.has(at) && !positives.has(at))
      .slice(0, MINED);

  return questions.flatMap((question) => {
    const { query, positives } = question;
    const negatives = (question.negatives.size ? [...question.negatives] : mine(question)).map((at) => passages[at]);
    progress.advance();
    return negatives.length ? [...positives].map((at) => ({ query, positive: passages[at], negatives })) : [];
  });
}

function passagesOf(questions: Question[]): Set<number> {
  return new Set(questions.flatMap(({ positives, negatives }) => [...positives, ...negatives]));
}
