import { newStemmer } from 'snowball-stemmers';
import { memoizeByWord } from './memoize';
import { charactersOf, isUnspaced, joinParts, namesOf, words, type WordPart } from './words';

/** What keyword search matches on, with the UTF-16 offsets of the text that gave it. */
export interface Term {
  text: string;
  start: number;
  end: number;
}

const STOP_WORDS = new Set(
  `a an and are as at be been but by can could did do does for from had has have how i if in into is it its it's me my
  of on or our should so such than that the their them then there these they this those to us was we were what when
  where which who why will with would you your`.split(/\s+/),
);

const english = newStemmer('english');
const russian = newStemmer('russian');

/** The stems of a text. An identifier gives its parts and its whole, so `max_retries` and `maxRetries` agree. */
export function terms(text: string): Term[] {
  return words(text).flatMap((word) =>
    termsOfWord(word.text).map((term) => ({
      text: term.text,
      start: word.start + term.start,
      end: word.start + term.end,
    })),
  );
}

/** As `terms`, for one word of `words`; offsets count from its start. */
export const termsOfWord: (word: string) => Term[] = memoizeByWord((word) => {
  if (isUnspaced(word)) return characterGrams(word);
  const names = namesOf(word);
  const parts = names.flat();
  const wholes = [...names.filter((name) => name.length > 1), ...(names.length > 1 ? [parts] : [])].map(joinParts);
  return [...parts.filter((part) => !isStopWord(part.text)).flatMap(withVersionPrefixes), ...wholes].map((part) => ({
    ...part,
    text: stem(part.text),
  }));
});

export function isStopWord(folded: string): boolean {
  return STOP_WORDS.has(folded);
}

const stems = memoizeByWord((folded) => ({
  text: (/\p{sc=Cyrillic}/u.test(folded) ? russian : english).stem(folded),
}));

export function stem(folded: string): string {
  return stems(folded).text;
}

/** 2.1.0 is also found as 2.1 and as 2. */
function withVersionPrefixes(part: WordPart): WordPart[] {
  const prefixes = Array.from(part.text.matchAll(/\./g), (dot) => ({ ...part, text: part.text.slice(0, dot.index) }));
  return [...prefixes, part];
}

/** Pairs of characters find the words of an unspaced script without a dictionary. Some words are one character. */
function characterGrams(word: string): Term[] {
  const characters = charactersOf(word);
  const singles = characters.filter(({ text }) => characters.length === 1 || /[\p{sc=Han}\p{sc=Hangul}]/u.test(text));
  return [...singles, ...characters.slice(1).map((second, at) => joinParts([characters[at], second]))];
}
