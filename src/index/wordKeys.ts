import { memoizeByWord } from '../text/memoize';
import { termsOfWord } from '../text/terms';
import { fold, isUnspaced, namesOf, type WordPart } from '../text/words';

/** The keys under which the index files one written word. */
export interface WordKeys {
  terms: string[];
  /** `exactKey` of each identifier, version or code in it. They share the terms' postings. */
  exact: string[];
  /** Its unstemmed words and identifiers, from which typos are corrected and unfinished words completed. */
  spellings: string[];
  /** How many words it counts as. */
  size: number;
}

const SHORTEST_SPELLING = 4;
export const LONGEST_SPELLING = 48;
const CAPITALS = /^\p{Lu}{3,}$/u;

export const keysOfWord: (word: string) => WordKeys = memoizeByWord((word) => {
  const terms = termsOfWord(word).map((term) => term.text);
  if (isUnspaced(word)) return { terms, exact: [], spellings: [], size: Math.ceil(word.length / 2) };
  const names = namesOf(word);
  const parts = names.flat();
  const written = (name: WordPart[]): string => word.slice(name[0].start, name[name.length - 1].end);
  const exact = [
    ...(names.length > 1 ? [word] : []),
    ...names.filter((name) => name.length > 1 || CAPITALS.test(written(name))).map(written),
    ...parts.map((part) => part.text).filter((text) => text.includes('.')),
  ];
  const spellings = [...parts.map((part) => part.text), ...names.map(spellingOf)].filter(
    (text) => text.length >= SHORTEST_SPELLING && text.length <= LONGEST_SPELLING && /^\p{L}/u.test(text),
  );
  return { terms, exact: [...new Set(exact.map(exactKey))], spellings: [...new Set(spellings)], size: 1 };
});

/** Tells `max_retries` from `maxRetries`, which have the same terms. */
export function exactKey(written: string): string {
  return `=${fold(written)}`;
}

/** `max_retries` for both `maxRetries` and `MAX_RETRIES`. */
export function spellingOf(name: WordPart[]): string {
  return name.map((part) => part.text).join('_');
}
