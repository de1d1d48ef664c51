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
