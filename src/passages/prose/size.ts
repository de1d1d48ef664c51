/** How much of a passage a text takes up. */
export interface Size {
  words: number;
  /** An estimate: the tokenizer belongs to the model, and passages must not depend on which one is loaded. */
  pieces: number;
  characters: number;
}

const MOST_WORDS = 70;
/** The model reads 128, which must also hold the file's name and the title. */
const MOST_PIECES = 112;
const MOST_CHARACTERS = 1200;
const LETTERS_A_PIECE = 9;
const WORDS_AN_UNSPACED_CHARACTER = 0.5;

/** 1 for a text that just fills a passage. */
export function fullness({ words, pieces, characters }: Size): number {
  return Math.max(words / MOST_WORDS, pieces / MOST_PIECES, characters / MOST_CHARACTERS);
}

export function add(a: Size, b: Size): Size {
  return { words: a.words + b.words, pieces: a.pieces + b.pieces, characters: a.characters + b.characters };
}

export function sizeOf(text: string): Size {
  return measure(text, 0, false);
}

/** The end of the longest stretch from `start` that fits a passage. */
export function longestFit(text: string, start: number): number {
  return start + measure(text, start, true).characters;
}

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{N}][^\s\u0e00-\u0e7f\u3000-\u9fff]*/gu;

/** Under three words. In a script without spaces, three characters can be a sentence. */
export function isTooShort(text: string): boolean {
  WORD.lastIndex = 0;
  return !(WORD.test(text) && WORD.test(text) && WORD.test(text));
}

const [SPACE, SIGN, DIGIT, UPPER, LOWER, UNSPACED, MARK] = [0, 1, 2, 3, 4, 5, 6];

function measure(text: string, start: number, stopWhenFull: boolean): Size {
  let words = 0;
  let pieces = 0;
  let run = 0;
  let before = SPACE;
  let at = start;
  for (; at < text.length; at++) {
    const kind = kindOf(text.charCodeAt(at));
    if (kind === MARK) {
      if (stopWhenFull && at - start >= MOST_CHARACTERS) break;
      continue;
    }
    if (kind === UNSPACED) words += WORDS_AN_UNSPACED_CHARACTER;
    else if (kind !== SPACE && before === SPACE) words++;
    if (kind >= DIGIT && kind <= LOWER) {
      const runsOn = kind === before || (kind === LOWER && before === UPPER);
      if (!runsOn || ++run >= LETTERS_A_PIECE) {
        pieces++;
        run = 0;
      }
    }
    if (stopWhenFull && (words > MOST_WORDS || pieces > MOST_PIECES || at - start >= MOST_CHARACTERS)) break;
    before = kind;
  }
  return { words, pieces, characters: at - start };
}

function kindOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code <= 32) return SPACE;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  if (code < 0xc0 || (code >= 0x2000 && code < 0x3040) || (code >= 0xd800 && code < 0xe000)) return SIGN;
  if ((code >= 0x300 && code < 0x370) || code === 0x3099 || code === 0x309a) return MARK;
  return (code >= 0x3040 && code < 0xa000) || (code >= 0xe00 && code < 0xe80) ? UNSPACED : LOWER;
}
