import type { PassageIndex } from '../../index/passageIndex';
import { exactKey, keysOfWord } from '../../index/wordKeys';
import { fold, isUnspaced, namesOf } from '../../text/words';
import type { RankWeights } from '../rank/weights';

/** A word of the query, and whether a dash before it makes it a command-line flag. */
export interface WrittenWord {
  text: string;
  flag: boolean;
}

/** Only code is written so: max_retries, maxRetries, io::Error, v2.1.0. */
const SURELY_CODE = /_|::|^\p{Ll}{2,}\p{Lu}\p{Ll}|\d\.\d+\.\d|^v\d+\.\d/u;
/** Shorter names in capitals are acronyms, such as TLS, which an answer may well spell out or leave out. */
const SHORTEST_NAME = 5;
/** Beside one of these, a number is a code and no quantity. */
const ERROR_WORD = /^(error|errno|status|code|http)$/i;

/**
 * The index keys whose passages go first; one that has more of them goes before one with fewer. An identifier gives its
 * exact spelling and its term, so `max_retries` puts that first, then `maxRetries`, then the rest.
 */
export function exactKeysOf(index: PassageIndex, words: WrittenWord[], weights: RankWeights): string[] {
  if (words.length > weights.longestExactQuery) return [];
  const shouting = words.length > 1 && words.every(({ text }) => text === text.toUpperCase());
  const aboutAnError = words.some(({ text }) => ERROR_WORD.test(text));
  const keys = words
    .filter(({ text }) => !isUnspaced(text))
    .flatMap(({ text, flag }) => {
      const word = shouting ? text.toLowerCase() : text;
      if (/^\d{3,}$/.test(word)) return aboutAnError || words.length === 1 ? [word] : [];
      const names = namesOf(word).map((name) => word.slice(name[0].start, name[name.length - 1].end));
      const whole = words.length === 1 || flag || !word.includes('-') || SURELY_CODE.test(word) ? [word] : [];
      return [...whole, ...names.filter((name) => name !== word && SURELY_CODE.test(name))].flatMap((name) =>
        keysOfName(index, name, words.length === 1 || flag, weights),
      );
    });
  return [...new Set(keys)];
}

function keysOfName(index: PassageIndex, name: string, stressed: boolean, weights: RankWeights): string[] {
  const { terms, exact } = keysOfWord(name);
  const term = terms.at(-1);
  if (!term) return [];
  const keys = [exactKey(name), term];
  if (SURELY_CODE.test(name)) return keys;

  const [exactly, anyhow] = keys.map((key) => index.passagesWith(key));
  // Case makes no difference: `econnreset` is a code where the workspace mostly writes it as one.
  if (!exact.length && exactly * 2 < anyhow) return [];
  if (stressed) return keys;
  const short = name.length < SHORTEST_NAME && !/\d\.\d/.test(name);
  if (short || !exactly || index.model.pieces.isEverydayWord(fold(name))) return [];
  return /^\p{Lu}[\p{Lu}\d]+$/u.test(name) || anyhow <= weights.rareName ? keys : [];
}
