import type { PassageIndex } from '../../index/passageIndex';
import { compareText } from '../../index/passageRef';
import { isKeptSpelling, keysOfWord, LONGEST_SPELLING, spellingOf } from '../../index/wordKeys';
import { isStopWord } from '../../text/terms';
import { isUnspaced, namesOf } from '../../text/words';

/** What a word of the query may have been meant as. */
export interface Respelling {
  /** Words of the workspace, likeliest first; never empty. */
  guesses: string[];
  /** Whether the likeliest stands in for the word, is read beside it, or only counts as a further keyword. */
  use: 'instead' | 'beside' | 'keyword';
  reason: 'typo' | 'unfinished';
}

export interface WordSetting {
  /** The query ends in this word. */
  last: boolean;
  /** The query has no other keyword. */
  alone: boolean;
  typing: boolean;
}

const MOST_GUESSES = 6;
const SHORTEST_UNFINISHED = 2;
/** A shorter word is one letter away from too many others. */
const SHORTEST_WITH_TYPO = 5;
/** An English word is far more often a paraphrase than a typo, unless it is so long that few words lie near it. */
const SHORTEST_ENGLISH_WITH_TYPO = 7;
/** A large workspace has common typos itself. So a word that only this many passages have may still be one, */
const MOST_STRAY_TYPOS = 3;
/** provided that its correction is this many times as common. */
const STRAY_TYPO_RATIO = 10;

interface Typed extends WordSetting {
  spelling: string;
  /** How many passages have it in some form. */
  count: number;
  english: boolean;
}

/** Undefined for a word that is best taken as it is. */
export function respell(index: PassageIndex, word: string, setting: WordSetting): Respelling | undefined {
  const name = isUnspaced(word) ? undefined : namesOf(word).at(-1);
  if (!name) return undefined;
  const spelling = spellingOf(name);
  // A number that is nearly another, as in E0382, is a different code.
  if (isStopWord(spelling) || /^\d|\d$/.test(spelling) || spelling.length > LONGEST_SPELLING) return undefined;
  const typed = {
    ...setting,
    spelling,
    count: index.passagesWith(termOf(spelling)),
    english: isEnglish(index, spelling),
  };
  const found = completed(index, typed) ?? corrected(index, typed);
  return found && { ...found, guesses: found.guesses.map((guess) => word.slice(0, name[0].start) + guess) };
}

function completed(
  index: PassageIndex,
  { spelling, count, english, last, alone, typing }: Typed,
): Respelling | undefined {
  if (!last || spelling.length < SHORTEST_UNFINISHED) return undefined;
  // "rebal" is the stem of "rebalance", so keywords know it, but no file has it and the model cannot read it.
  const bareStem = count > 0 && !english && isKeptSpelling(spelling) && !index.filesWithSpelling(spelling);
  if (count && !typing && !bareStem) return undefined;
  const ofStem = bareStem ? [...index.spellingsStartingWith(spelling)] : [];
  const sameStem = ofStem.filter(([other]) => termOf(other) === termOf(spelling));
  const unknown = !count || sameStem.length > 0;
  const guesses = sameStem.length
    ? likeliest(spelling, sameStem)
    : unknown || typing
      ? completions(index, spelling)
      : [];
  const use = !unknown ? 'keyword' : !english || alone ? 'instead' : typing ? 'beside' : 'keyword';
  return guesses.length ? { guesses, use, reason: 'unfinished' } : undefined;
}

/** A large workspace has far more identifiers than plain words, and they count only where those are few. */
function completions(index: PassageIndex, start: string): string[] {
  const plain = likeliest(start, index.spellingsStartingWith(start, true));
  return plain.length === MOST_GUESSES ? plain : likeliest(start, index.spellingsStartingWith(start));
}

function corrected(index: PassageIndex, { spelling, count, english, alone }: Typed): Respelling | undefined {
  if (spelling.length < (english && !alone ? SHORTEST_ENGLISH_WITH_TYPO : SHORTEST_WITH_TYPO)) return undefined;
  if (count > (formsOf(spelling).some((form) => index.model.pieces.isEverydayWord(form)) ? 0 : MOST_STRAY_TYPOS))
    return undefined;
  const isFarCommoner = (guess: string): boolean =>
    isEnglish(index, guess) && index.passagesWith(termOf(guess)) >= STRAY_TYPO_RATIO * count;
  const near = Array.from(oneLetterFrom(spelling), (text) => [text, index.filesWithSpelling(text)] as const);
  const guesses = likeliest(spelling, near).filter((guess) => !count || isFarCommoner(guess));
  const use = english && !alone ? 'keyword' : english || count ? 'beside' : 'instead';
  return guesses.length ? { guesses: guesses.slice(0, 2), use, reason: 'typo' } : undefined;
}

/** The model's vocabulary serves as the dictionary. */
function isEnglish({ model }: PassageIndex, word: string): boolean {
  return formsOf(word).some((form) => model.pieces.idOf(form) !== undefined);
}

/** The word, and what it may be inflected from: the vocabulary lacks many inflected forms. */
function formsOf(word: string): string[] {
  const bare = word.replace(/(?<=.{4})(s|ed|ing|ly|y)$/, '');
  // As in "hoping" and "hogging".
  return [word, bare, ...(/(ed|ing|y)$/.test(word) ? [`${bare}e`, bare.replace(/(.)\1$/, '$1')] : [])];
}

function termOf(spelling: string): string {
  return keysOfWord(spelling).terms.at(-1) ?? spelling;
}

/** Those that the workspace has, one for each stem, by the number of files. Plain words go before identifiers. */
function likeliest(typed: string, spellings: Iterable<readonly [text: string, files: number]>): string[] {
  const counted = Array.from(spellings, ([text, files]) => ({ text, files }))
    .filter(({ files }) => files)
    .sort(
      (a, b) =>
        Number(a.text.includes('_', typed.length)) - Number(b.text.includes('_', typed.length)) ||
        b.files - a.files ||
        a.text.length - b.text.length ||
        compareText(a.text, b.text),
    );
  const byTerm = new Map<string, string>();
  for (const { text } of counted) {
    if (byTerm.size === MOST_GUESSES) break;
    if (!byTerm.has(termOf(text)) && !isStopWord(text)) byTerm.set(termOf(text), text);
  }
  return [...byTerm.values()];
}

/** With a letter left out, added, changed, or swapped with the next. */
function oneLetterFrom(word: string): Set<string> {
  const alphabet = /\p{sc=Cyrillic}/u.test(word) ? 'абвгдежзийклмнопрстуфхцчшщъыьэюя' : 'abcdefghijklmnopqrstuvwxyz_';
  const near = new Set<string>();
  for (let at = 0; at <= word.length; at++) {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    near.add(before + after).add(before + after.slice(0, 1) + word.charAt(at) + after.slice(1));
    for (const letter of alphabet) near.add(before + letter + after).add(before + letter + word.slice(at));
  }
  return near;
}
