import { MAX_QUERY_PIECES } from '../../model/matcher';
import type { Model } from '../../model/model';
import { textVector } from '../../model/textVector';
import { stem, terms } from '../../text/terms';
import { fold, words } from '../../text/words';

/** A question, as the model and the keywords see it. */
export interface Wording {
  /** Its words, folded and parted by spaces: equal for questions that differ only in case and punctuation. */
  key: string;
  ids: number[];
  vector: Float32Array;
  terms: Set<string>;
}

export function wordingOf(model: Model, text: string): Wording {
  const ids = model.pieces.ids(text, MAX_QUERY_PIECES);
  const folded = words(fold(text)).map((word) => word.text);
  return {
    key: folded.join(' ') || text,
    ids,
    vector: textVector(model, ids),
    terms: new Set(terms(text).map((term) => term.text)),
  };
}

/** Whether two questions start and end alike around a word or two, as authors write a series: on Linux, on Windows. */
export function areParallel(a: Wording, b: Wording): boolean {
  const [first, second] = [a.key.split(' '), b.key.split(' ')];
  const shortest = Math.min(first.length, second.length);
  let [start, end] = [0, 0];
  while (start < shortest && first[start] === second[start]) start++;
  while (start + end < shortest && first.at(-1 - end) === second.at(-1 - end)) end++;
  const keywordsDiffer = a.terms.size !== b.terms.size || [...a.terms].some((term) => !b.terms.has(term));
  return keywordsDiffer && start + end >= 2 && Math.max(first.length, second.length) - start - end <= 2;
}

/** Whether each has a keyword that the other lacks. Only a reader can tell if those two mean the same. */
export function swapKeywords(a: Wording, b: Wording): boolean {
  return keywordsOnlyIn(a, b).length > 0 && keywordsOnlyIn(b, a).length > 0;
}

/** Whether it is about something that goes wrong, and not about how to do a thing. */
export function tellsOfTrouble({ key }: Wording): boolean {
  return /^why |n['’ ]t\b|\b(?:no|not|cannot|never|nothing|errors?|fail\w*)\b/.test(key);
}

const NEGATION = /n['’ ]t\b|\b(?:no|not|cannot|never|without)\b/;

/** The model may match a word of one side with one of the other as closely as a synonym. */
const CONTRARIES = [
  'slow slower slowly / fast faster quick quickly',
  'small smaller little less fewer low lower short shorter narrow / big bigger large larger more high higher long longer wide',
  'min minimum minimize smallest least lowest shortest / max maximum maximize largest most highest longest',
  'reduce decrease shrink / increase raise grow',
  'old older oldest early earlier first previous / new newer newest late later latest last next',
  'left top horizontal width row / right bottom vertical height column',
  'start begin open show add send read input push ascending / stop end close hide remove receive write output pull descending',
  'light good better best true public inner / dark bad worse worst false private outer',
].map((line) => line.split(' / ').map((side) => side.split(' ').map(stem)));

/** Whether only one of two questions is negated, or a word of one is the contrary of a word of the other. */
export function mayContradict(a: Wording, b: Wording): boolean {
  const [first, second] = [a, b].map(({ key }) => key.split(' ').map(stem));
  const takes = (side: string[], words: string[], others: string[]): boolean =>
    side.some((word) => words.includes(word) && !others.includes(word));
  const differ = ([one, other]: string[][]): boolean => takes(one, first, second) && takes(other, second, first);
  return (
    NEGATION.test(a.key) !== NEGATION.test(b.key) ||
    CONTRARIES.some((sides) => differ(sides) || differ(sides.toReversed()))
  );
}

/** How a question opens: for a reason, a way, a meaning, a place, or a yes or no. */
const FORMS = [
  /^why\b/,
  /^(?:how (?:do|can|to|should|would)|is it possible|is there a way|can (?:i|you|we))\b/,
  /^what (?:is|are|does)\b/,
  /^where\b/,
  /^(?:is|are|does|do|can|will|should)\b/,
];

/** Whether two questions ask for the same sort of answer. Vectors hardly see the words that tell. */
export function shareForm(a: Wording, b: Wording): boolean {
  const [first, second] = [a, b].map(({ key }) => FORMS.findIndex((form) => form.test(key)));
  return first >= 0 && first === second;
}

/** Words whose two sides cannot change places. */
const PIVOTS = [/^(?:in)?to$/, /^(?:instead|than)$/, /^before$/, /^after$/];

/** What turns a word into its opposite: enable and disable, install and uninstall. */
const PREFIX = /^(?:un|dis|de|en|im|ex|in|up|down)(?=.{3})/;

/** Whether two questions differ in a way that vectors cannot see: by a number, a prefix or a direction. */
export function areOpposite(a: Wording, b: Wording): boolean {
  const [first, second] = [keywordsOnlyIn(a, b), keywordsOnlyIn(b, a)];
  const hasNumber = (terms: string[]): boolean => terms.some((term) => /\d/.test(term));
  const roots = (term: string): string[] => [term, term.replace(PREFIX, '')];
  const shareRoot = first.flatMap(roots).some((root) => second.flatMap(roots).includes(root));
  return (hasNumber(first) && hasNumber(second)) || shareRoot || areReversed(a, b);
}

function keywordsOnlyIn(one: Wording, other: Wording): string[] {
  return [...one.terms].filter((term) => !other.terms.has(term));
}

/** Whether two keywords change sides of a pivot, as in "CSV to JSON" and "JSON to CSV". */
function areReversed(a: Wording, b: Wording): boolean {
  const moves = (from: string[], to: string[]): boolean => from.some((term) => to.includes(term));
  return PIVOTS.some((pivot) => {
    const [first, second] = [sidesOf(a, pivot), sidesOf(b, pivot)];
    return moves(first.before, second.after) && moves(first.after, second.before);
  });
}

function sidesOf({ key, terms }: Wording, pivot: RegExp): { before: string[]; after: string[] } {
  const all = key.split(' ');
  const at = all.findLastIndex((word, at) => pivot.test(word) && !/^(?:how|way|possible)$/.test(all[at - 1]));
  const [before, after] = [all.slice(0, Math.max(0, at)), all.slice(at + 1)].map((side) => side.map(stem));
  const only = (side: string[], other: string[]): string[] =>
    side.filter((term) => terms.has(term) && !other.includes(term));
  return at < 0 ? { before: [], after: [] } : { before: only(before, after), after: only(after, before) };
}
