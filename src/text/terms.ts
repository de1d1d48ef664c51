import { stem as englishStem } from 'porter2';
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
export const termsOfWord: (word: string) => Term[] = memoizeByWord((word) =>
  isUnspaced(word) ? characterGrams(word) : termsOfNames(namesOf(word)),
);

/** As `termsOfWord`, for a caller that has the word's names. */
export function termsOfNames(names: WordPart[][]): Term[] {
  const found: Term[] = [];
  const add = ({ text, start, end }: WordPart, stemOf = stemOfPart): number =>
    found.push({ text: stemOf(text), start, end });
  for (const name of names) {
    for (const part of isHash(name) ? [] : name) {
      // 2.1.0 is also found as 2.1 and as 2.
      for (let dot = part.text.indexOf('.'); dot >= 0; dot = part.text.indexOf('.', dot + 1)) {
        add({ ...part, text: part.text.slice(0, dot) });
      }
      if (!isStopWord(part.text)) add(part);
    }
  }
  for (const name of names) if (name.length > 1) add(joinParts(name), stem);
  if (names.length > 1) add(joinParts(names.map(joinParts)), stem);
  return found;
}

/** The runs of digits in a checksum are no numbers that anyone looks for. */
function isHash(name: WordPart[]): boolean {
  return name.length > 6 && name.every(({ text }) => /^[a-f\d]+$/.test(text));
}

export function isStopWord(folded: string): boolean {
  return STOP_WORDS.has(folded);
}

export function stem(folded: string): string {
  return /[^ -~]/.test(folded) && /\p{sc=Cyrillic}/u.test(folded) ? russianStem(folded) : englishStem(folded);
}

/** New identifiers are made of known parts. */
const stemOfPart = memoizeByWord(stem);

let russian: { stem(word: string): string } | undefined;

/** Loaded on first use, since its package sets up twenty languages. */
function russianStem(folded: string): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  russian ??= (require('snowball-stemmers') as typeof import('snowball-stemmers')).newStemmer('russian');
  return russian.stem(folded);
}

/** Pairs of characters find the words of an unspaced script without a dictionary. Some words are one character. */
function characterGrams(word: string): Term[] {
  const characters = charactersOf(word);
  const singles = characters.filter(({ text }) => characters.length === 1 || /[\p{sc=Han}\p{sc=Hangul}]/u.test(text));
  return [...singles, ...characters.slice(1).map((second, at) => joinParts([characters[at], second]))];
}
