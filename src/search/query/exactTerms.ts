import type { PassageIndex } from '../../index/passageIndex';
import { declarationKey, exactKey, keysOfWord, releaseKey } from '../../index/wordKeys';
import { fold, isUnspaced, namesOf } from '../../text/words';
import type { RankWeights } from '../rank/weights';

/** A word of the query, and whether a dash before it makes it a command-line flag. */
export interface WrittenWord {
  text: string;
  flag: boolean;
}

const SNAKE_OR_PATH = '_|::';
const CAMEL_CASE = String.raw`^\p{Ll}{2,}\p{Lu}\p{Ll}`;
const VERSION = /^v?\d+\.\d+\.\d|^v\d+\.\d/i;
const SURELY_A_NAME = new RegExp(`${SNAKE_OR_PATH}|${CAMEL_CASE}`, 'u');
/** Only code is written so: max_retries, maxRetries, io::Error, v2.1.0. */
const SURELY_CODE = new RegExp(String.raw`${SURELY_A_NAME.source}|\d\.\d+\.\d|^v\d+\.\d`, 'u');
/** Shorter names in capitals are acronyms, such as TLS, which an answer may well spell out or leave out. */
const SHORTEST_NAME = 5;
/** Beside one of these, a number is a code and no quantity. */
const ERROR_WORD = /^(error|errno|status|code|http)$/i;
/** The statuses that are seldom quantities. */
const HTTP_FAILURE = /^(?:40[1-9]|41[0-8]|42[2-9]|50[1-4])$/;
/** As the system spells its errors, and as people type them. */
const ERROR_CODE = /^e[a-z]+$/i;
/** Beside only these, a name is asked for as if it stood alone. */
const ASKS_FOR_DEFINITION =
  /^(defin(ed|ition)|declar(ed|ation)|implement(ed|ation)|class|function|method|type|struct|interface)$/i;
/** A key counts once for each time that it is listed. This many outweigh all the other keys of one name. */
const DEFINITION_STRESS = 3;

/**
 * The index keys whose passages go first; one that has more of them goes before one with fewer. An identifier gives its
 * exact spelling and its term, so `max_retries` puts that first, then `maxRetries`, then the rest. Before all of them
 * come the declaration of a name that is asked for alone, and what stands under a version's heading.
 */
export function exactKeysOf(index: PassageIndex, words: WrittenWord[], weights: RankWeights): string[] {
  if (words.length > weights.longestExactQuery) return [];
  const shouting = words.length > 1 && words.every(({ text }) => text === text.toUpperCase());
  const aboutAnError = words.some(({ text }) => ERROR_WORD.test(text));
  const spaced = words.filter(({ text }) => !isUnspaced(text));
  const keys = spaced.flatMap(({ text, flag }) => {
    const word = shouting ? text.toLowerCase() : text;
    if (/^\d{3,}$/.test(word)) return aboutAnError || words.length === 1 || HTTP_FAILURE.test(word) ? [word] : [];
    // With or without its v.
    if (VERSION.test(word)) return [exactKey(word.match(/[\d.]*\d/)![0])];
    const names = namesOf(word).map((name) => word.slice(name[0].start, name[name.length - 1].end));
    const whole = words.length === 1 || flag || !word.includes('-') || SURELY_CODE.test(word) ? [word] : [];
    // The declaration of `Fault::TimedOut` has only the last name.
    const isSought = (name: string): boolean =>
      SURELY_CODE.test(name) || (words.length === 1 && name === names.at(-1) && /\p{Ll}\p{Lu}/u.test(name));
    return [...whole, ...names.filter((name) => name !== word && isSought(name))].flatMap((name) =>
      keysOfName(index, name, words.length === 1 || flag, weights),
    );
  });
  const name = soleName(words);
  const releases = spaced.filter(({ text }) => VERSION.test(text)).map(({ text }) => releaseKey(text));
  const definitions = [...new Set(releases), ...(name ? [declarationKey(name)] : [])];
  return [...new Set(keys), ...definitions.flatMap((key) => new Array<string>(DEFINITION_STRESS).fill(key))];
}

/** The identifier that a query asks for, if it asks nothing else. A plain lower-case word is a topic, not a name. */
export function soleName(words: WrittenWord[]): string | undefined {
  const [word, ...others] = words.length > 1 ? words.filter(({ text }) => !ASKS_FOR_DEFINITION.test(text)) : words;
  if (!word || others.length || word.flag || VERSION.test(word.text)) return undefined;
  return /\p{Lu}|_|::|\p{L}\.\p{L}/u.test(word.text) ? word.text : undefined;
}

/** The words that can only be identifiers, and that no passage has in any spelling. */
export function unknownNames(index: PassageIndex, words: WrittenWord[], weights: RankWeights): string[] {
  if (words.length > weights.longestExactQuery) return [];
  const alone = soleName(words);
  const isUnknown = ({ text, flag }: WrittenWord): boolean => {
    const name = isUnspaced(text) ? undefined : namesOf(text).at(-1);
    if (!name || /^\d/.test(text)) return false;
    const isName = flag || SURELY_A_NAME.test(text) || (text === alone && /.\p{Lu}/u.test(text));
    const term = keysOfWord(text.slice(name[0].start)).terms.at(-1);
    const lacks = (key?: string): boolean => key !== undefined && !index.passagesWith(key);
    return isName && lacks(flag ? keysOfWord(text).terms.at(-1) : term);
  };
  return [...new Set(words.filter(isUnknown).map(({ text, flag }) => (flag ? `--${text}` : text)))];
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
  // `oauth` in a sentence is a topic, however seldom the workspace writes `OAuth`.
  if (!exact.length) return ERROR_CODE.test(name) && anyhow <= weights.rareName ? keys : [];
  return /^\p{Lu}[\p{Lu}\d]+$/u.test(name) || anyhow <= weights.rareName ? keys : [];
}
