import type { PassageIndex } from '../index/passageIndex';
import { compareText } from '../index/passageRef';
import { isKeptSpelling, keysOfWord, LONGEST_SPELLING, spellingOf } from '../index/wordKeys';
import { isStopWord } from '../text/terms';
import { isUnspaced, namesOf } from '../text/words';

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

/** Undefined for a word that is best taken as it is. */
export function respell(index: PassageIndex, word: string, setting: WordSetting): Respelling | undefined {
  const name = isUnspaced(word) ? undefined : namesOf(word).at(-1);
  if (!name) return undefined;
  const spelling = spellingOf(name);
  if (isStopWord(spelling) || !/^\p{L}/u.test(spelling) || spelling.length > LONGEST_SPELLING) return undefined;
  const known = index.passagesWith(termOf(spelling)) > 0;
  const english = index.model.pieces.idOf(spelling) !== undefined;
  const found = (guesses: string[], use: Respelling['use'], reason: Respelling['reason']): Respelling | undefined =>
    guesses.length ? { guesses: guesses.map((guess) => word.slice(0, name[0].start) + guess), use, reason } : undefined;

  // The stem of a word is often its start: "rebal" has the keyword matches of "rebalance", but the model cannot read it.
  if (known && setting.last && !english && isKeptSpelling(spelling) && !index.filesWithSpelling(spelling)) {
    const sameStem = [...completionsOf(index, spelling)].filter((other) => termOf(other) === termOf(spelling));
    const completed = found(likeliest(index, spelling, sameStem), 'instead', 'unfinished');
    if (completed) return completed;
  }
  // A number that is nearly another, as in E0382, is a different code.
  const endsInNumber = /\d$/.test(spelling);
  if (setting.last && (setting.typing || !known) && spelling.length >= SHORTEST_UNFINISHED && !endsInNumber) {
    const sure = setting.typing || setting.alone;
    const use = known || (english && !sure) ? 'keyword' : english && !setting.alone ? 'beside' : 'instead';
    const completed = found(likeliest(index, spelling, completionsOf(index, spelling)), use, 'unfinished');
    if (completed) return completed;
  }
  const shortest = english && !setting.alone ? SHORTEST_ENGLISH_WITH_TYPO : SHORTEST_WITH_TYPO;
  if (known || spelling.length < shortest || endsInNumber) return undefined;
  const use = !english ? 'instead' : setting.alone ? 'beside' : 'keyword';
  return found(likeliest(index, spelling, oneLetterFrom(spelling)).slice(0, 2), use, 'typo');
}

function termOf(spelling: string): string {
  return keysOfWord(spelling).terms.at(-1) ?? spelling;
}

/** Those that the workspace has, one for each stem, by the number of files. Plain words go before identifiers. */
function likeliest(index: PassageIndex, typed: string, spellings: Iterable<string>): string[] {
  const counted = Array.from(spellings, (text) => ({ text, files: index.filesWithSpelling(text) }))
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

function completionsOf(index: PassageIndex, start: string): Set<string> {
  return new Set(
    index.rootIndexes().flatMap(({ spellings: { keys } }) => keys.startingWith(start).map((id) => keys.keyOf(id))),
  );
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
