import * as z from 'zod/mini';
import { GlossError } from '../../../common/errors';
import type { WordPieces } from '../../../text/wordPieces';
import { fold, words } from '../../../text/words';
import { inHashOrder, isHeldOut } from '../../data/heldOut';
import { readNumberedRows } from '../../data/jsonLines';

/** A file of pairs, with each question and each passage once. */
export interface Pairs {
  passages: string[];
  questions: Question[];
  /** The lines of the rows whose query or positive has no word that the model can read. */
  unreadableLines: number[];
}

export interface Question {
  text: string;
  /** Indices into `passages`. */
  positives: Set<number>;
  negatives: Set<number>;
}

const text = z.string().check(z.refine((value) => value.trim(), 'is empty'));
const rowSchema = z.object({ query: text, positive: text, negatives: z.nullish(z.array(z.string())) });
const ROW_SHAPE = '{"query": "a question", "positive": "its answer", "negatives": ["optional wrong answers"]}';

/** A file whose usual tenth is smaller holds out this many questions, or a fifth of them if that is less. */
const FEWEST_HELD_OUT = 10;

export function readPairs(path: string, pieces: WordPieces): Pairs {
  const isReadable = (value: string): boolean => pieces.ids(value, 1).length > 0;
  const passages = new Map<string, number>();
  const indexOf = (passage: string): number => {
    const key = passage.trim().replace(/\s+/g, ' ').normalize();
    if (!passages.has(key)) passages.set(key, passages.size);
    return passages.get(key)!;
  };
  const questions = new Map<string, Question>();
  const unreadableLines: number[] = [];
  for (const { row, line } of readNumberedRows(path, rowSchema, ROW_SHAPE)) {
    if (!isReadable(row.query) || !isReadable(row.positive)) {
      unreadableLines.push(line);
      continue;
    }
    const key = words(fold(row.query)).reduce((joined, word) => `${joined} ${word.text}`, '');
    const question = questions.get(key) ?? { text: row.query, positives: new Set(), negatives: new Set() };
    questions.set(key, question);
    question.positives.add(indexOf(row.positive));
    for (const negative of row.negatives?.filter(isReadable) ?? []) question.negatives.add(indexOf(negative));
  }
  for (const { positives, negatives } of questions.values()) for (const right of positives) negatives.delete(right);
  if (questions.size < 3) {
    const found = `${path} has ${questions.size} different questions${unreadableLines.length ? ' in English' : ''}`;
    throw new GlossError('bad-input', `${found}. Fine-tuning needs at least 3, and gains little from under a hundred.`);
  }
  return { passages: [...passages.keys()], questions: [...questions.values()], unreadableLines };
}

/** Holds out the questions that no training sees. A small file's share is evened out, since chance could make it none. */
export function splitQuestions(questions: Question[]): { training: Question[]; heldOut: Question[] } {
  const shuffled = inHashOrder(questions, (question) => question.text);
  const usual = shuffled.filter((question) => isHeldOut(question.text));
  const ordered = [...usual, ...shuffled.filter((question) => !isHeldOut(question.text))];
  const fewest = Math.min(FEWEST_HELD_OUT, Math.ceil(questions.length / 5));
  const size = Math.max(fewest, Math.min(usual.length, Math.floor(questions.length / 3)));
  return { training: ordered.slice(size), heldOut: ordered.slice(0, size) };
}
