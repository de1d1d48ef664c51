import { keysOfWord } from '../../index/wordKeys';
import type { Passage } from '../../protocol/passage';
import { fold, isUnspaced, words } from '../../text/words';

/** Words in a row, whatever their case and accents, and whatever spaces or punctuation lie between them. */
export interface Phrase {
  /** Terms that every passage with the phrase has. They spare reading the others. */
  terms: string[];
  isIn(passage: Passage): boolean;
}

const GAP = String.raw`[^\p{L}\p{N}_]`;
const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

export function phraseOf(written: string): Phrase {
  const folded = fold(written);
  const tokens = words(folded).flatMap(({ text }) => text.split(/(?<!\d)\.|\.(?!\d)|::|-/));
  const pattern = tokens.length ? patternOf(tokens) : new RegExp(escape(folded));
  return {
    terms: tokens.flatMap(surestTerms),
    isIn: ({ text, title, keywords = '' }) => [text, title, keywords].some((field) => pattern.test(fold(field))),
  };
}

function patternOf(tokens: string[]): RegExp {
  const gapBefore = (at: number): string => GAP + (isUnspaced(tokens[at - 1]) || isUnspaced(tokens[at]) ? '*' : '+');
  const start = isUnspaced(tokens[0]) ? '' : `(?<!${SPACED_LETTER}_*)`;
  const end = isUnspaced(tokens[tokens.length - 1]) ? '' : `(?!_*${SPACED_LETTER})`;
  return new RegExp(start + tokens.map((token, at) => (at ? gapBefore(at) : '') + escape(token)).join('') + end, 'u');
}

/**
 * The terms that a passage has however it writes the token. For an identifier that is only its whole, since its parts
 * depend on its case. A token with an apostrophe gives none, since it may be a piece of a longer word there.
 */
function surestTerms(token: string): string[] {
  const { terms } = keysOfWord(token);
  if (isUnspaced(token)) return terms.filter((term) => [...term].length > 1);
  return token.includes("'") || token.length < 2 ? [] : terms.slice(-1);
}

function escape(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
