import { isStopWord, stem } from '../../text/terms';
import { fold, wordTexts } from '../../text/words';
import FITTED from './intentWeights.json';
import { withoutLogNoise } from './logNoise';

/** Where an answer may lie, other than in a comment or a document. */
export const CODE_ANSWERS = ['symbol', 'message', 'test'] as const;
export type CodeAnswer = (typeof CODE_ANSWERS)[number];

/** How likely each of them is, by a query's wording alone. What is left of 1 is prose. */
export type Intent = Record<CodeAnswer, number>;

/** For each feature, what it adds to the log odds of each of `CODE_ANSWERS` against prose. */
export type IntentWeights = Record<string, number[]>;

/** A multinomial logistic model. `npm run fit:intent` fits its weights. */
export function intentOf(query: string, weights: IntentWeights = FITTED): Intent {
  const rows = featuresOf(query).flatMap((feature) => (Object.hasOwn(weights, feature) ? [weights[feature]] : []));
  const odds = CODE_ANSWERS.map((_, at) => Math.exp(rows.reduce((sum, row) => sum + row[at], 0)));
  const total = odds.reduce((sum, each) => sum + each, 1);
  const [symbol, message, test] = odds.map((each) => each / total);
  return { symbol, message, test };
}

/** A long query has every word, and shows its purpose at its start. */
const WORDS_READ = 16;

const SHAPES: Record<string, (query: string) => boolean> = {
  any: () => true,
  question: opensAsQuestion,
  failure: (query) => speaksOfFailure(query) && !opensAsQuestion(query),
  logged: (query) => withoutLogNoise(query) !== query,
  colon: (query) => /\S: /.test(query),
  number: (query) => /\d/.test(query) && !opensAsQuestion(query),
};

/** Other words name the topic. With a few hundred labels, the model would learn that passwords are in code. */
const WORDS_OF_ASKING = new Set(['test', 'spec', 'cover', 'happen', 'mean', 'code', 'function', 'error', 'not']);

/** Its shapes, and its words of asking: singly, in pairs, and at its start. */
export function featuresOf(query: string): string[] {
  const stems = wordTexts(fold(query))
    .slice(0, WORDS_READ)
    .map((word) => (isStopWord(word) ? word : WORDS_OF_ASKING.has(stem(word)) ? stem(word) : '_'));
  const pairs = stems.map((word, at) => `${stems[at - 1] ?? '^'} ${word}`);
  const shapes = Object.keys(SHAPES).filter((name) => SHAPES[name](query));
  return [...new Set([...shapes.map((name) => `<${name}>`), ...stems, ...pairs])].filter(
    (feature) => !/^[_ ]+$/.test(feature),
  );
}

export function opensAsQuestion(query: string): boolean {
  return /^\s*(?:how|why|what|where|which|when|who|is|are|does|do|can(?!['’]t| ?not)|should)\b/i.test(query);
}

const NEGATION = String.raw`not|no|cannot|\w+n['’]t|unable|must|too`;
const FAULT = String.raw`\w*error|\w*exception|fail\w*|invalid|unknown|unexpected|unsupported|missing|denied|refused|expired`;
const FAILURE = new RegExp(String.raw`\b(?:${NEGATION}|${FAULT})\b`, 'i');

export function speaksOfFailure(query: string): boolean {
  return FAILURE.test(query);
}
