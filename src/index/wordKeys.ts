import { termsOfNames, termsOfWord } from '../text/terms';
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

export function keysOfWord(word: string): WordKeys {
  if (!isUnspaced(word)) return keysOfNames(word, namesOf(word));
  return { terms: termsOfWord(word).map(textOf), exact: [], spellings: [], size: Math.ceil(word.length / 2) };
}

/** As `keysOfWord`, for a caller that has the word's names. */
export function keysOfNames(word: string, names: WordPart[][]): WordKeys {
  const exact = names.length > 1 ? [exactKey(word)] : [];
  const spellings: string[] = [];
  for (const name of names) {
    const written = word.slice(name[0].start, name[name.length - 1].end);
    if (name.length > 1 || CAPITALS.test(written)) addOnce(exact, exactKey(written));
    for (const { text } of name) {
      if (text.includes('.')) addOnce(exact, exactKey(text));
      addOnce(spellings, text);
    }
    if (name.length > 1) addOnce(spellings, spellingOf(name));
  }
  return { terms: termsOfNames(names).map(textOf), exact, spellings: spellings.filter(isKeptSpelling), size: 1 };
}

function addOnce(keys: string[], key: string): void {
  if (!keys.includes(key)) keys.push(key);
}

function textOf({ text }: WordPart): string {
  return text;
}

export function isKeptSpelling(text: string): boolean {
  return text.length >= SHORTEST_SPELLING && text.length <= LONGEST_SPELLING && text[0] > '9';
}

/** Tells `max_retries` from `maxRetries`, which have the same terms. */
export function exactKey(written: string): string {
  return `=${fold(written)}`;
}

/** Only a passage that declares the name has it. It is the same for `maxRetries`, `MAX_RETRIES` and `opts.maxRetries`. */
export function declarationKey(name: string): string {
  return `@${fold(name.slice(name.search(/[^.:#]*$/))).replace(/[^\p{L}\p{N}]/gu, '')}`;
}

/** Only a passage under a heading with the version has it. */
export function releaseKey(version: string): string {
  return `@${version.toLowerCase().replace(/^v/, '')}`;
}

/** `max_retries` for both `maxRetries` and `MAX_RETRIES`. */
export function spellingOf(name: WordPart[]): string {
  return name.map(textOf).join('_');
}
