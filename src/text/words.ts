/** A word as written: `retry`, `opts.maxRetries`, `v2.1.0`, or a run of a script that is written without spaces. */
export interface Word {
  text: string;
  start: number;
}

/** A stretch of a word, folded. Offsets count from the start of the word. */
export interface WordPart {
  text: string;
  start: number;
  end: number;
}

const { raw } = String;

/** The characters that words are made of, as classes for the `v` flag. */
interface Alphabet {
  /** Letters and digits. */
  spaced: string;
  unspaced: string;
  upper: string;
  lower: string;
  letter: string;
  digit: string;
  mark: string;
}

const UNSPACED_SCRIPTS = raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ーｰﾞﾟ]`;
const UNSPACED = new RegExp(`^${UNSPACED_SCRIPTS}`, 'u');
const UNICODE: Alphabet = {
  spaced: raw`[[\p{L}\p{N}]--${UNSPACED_SCRIPTS}]`,
  unspaced: UNSPACED_SCRIPTS,
  upper: raw`\p{Lu}`,
  lower: raw`\p{Ll}`,
  letter: raw`\p{L}`,
  digit: raw`\p{N}`,
  mark: raw`\p{M}`,
};
const ASCII: Alphabet = {
  spaced: '[A-Za-z0-9]',
  unspaced: '[]',
  upper: '[A-Z]',
  lower: '[a-z]',
  letter: '[A-Za-z]',
  digit: '[0-9]',
  mark: '[]',
};
const BEYOND_ASCII = /[^\0-\x7f]/;

/** The pattern for a text. Unicode's classes take 6 ms a pattern to compile, and most texts need none of them. */
function byAlphabet(sourceOf: (alphabet: Alphabet) => string): (text: string) => RegExp {
  const ascii = new RegExp(sourceOf(ASCII), 'gv');
  let unicode: RegExp | undefined;
  return (text) => (BEYOND_ASCII.test(text) ? (unicode ??= new RegExp(sourceOf(UNICODE), 'gv')) : ascii);
}

const wordPattern = byAlphabet(({ spaced, unspaced, letter, digit, mark }) => {
  // Bounded repeats cut a megabyte of base64 into words, where the regex engine would overflow its stack.
  const letters = `${spaced}[${spaced}[${mark}--${unspaced}]]{0,127}`;
  const joiner = raw`(?:[.'’\-]|::|_{1,3})`;
  // As in C++ and C#.
  const languageSuffix = raw`(?:\+\+|#(?![${letter}${digit}]))`;
  return `${letters}(?:${joiner}${letters}){0,15}${languageSuffix}?|${unspaced}[${unspaced}${mark}]{0,127}`;
});

export function words(text: string): Word[] {
  const found: Word[] = [];
  const pattern = wordPattern(text);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text))
    found.push({ text: match[0], start: match.index });
  return found;
}

/** As `words` without their places, which is several times faster. */
export function wordTexts(text: string): string[] {
  return text.match(wordPattern(text)) ?? [];
}

const enum Role {
  none,
  joiner,
  suffix,
  letter,
}
const ASCII_ROLES = Uint8Array.from({ length: 128 }, (_, code) => {
  const sign = String.fromCharCode(code);
  return /[a-z\d]/i.test(sign) ? Role.letter : '+#'.includes(sign) ? Role.suffix : Number(".'-:_".includes(sign));
});

/**
 * Visits stretches of a text that no word reaches out of, so that their words are the text's. Nearly each is one word.
 * It makes no strings, which is what a caller that remembers words needs.
 */
export function forEachWordRun(text: string, visit: (start: number, end: number) => void): void {
  let start = -1;
  let end = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const role = code < ASCII_ROLES.length ? ASCII_ROLES[code] : Role.letter;
    if (role === Role.letter && start < 0) start = at;
    if (role >= Role.suffix) end = at + 1;
    if (role !== Role.none || start < 0) continue;
    visit(start, end);
    start = -1;
  }
  if (start >= 0) visit(start, end);
}

export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) > 127 && UNSPACED.test(word);
}

/** Unicode does not take these apart, but people who lack the key type them so. */
const PLAIN_LETTERS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ŧ: 't',
  ƶ: 'z',
  ǥ: 'g',
  ɨ: 'i',
  ʉ: 'u',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
};
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

/** Removes the differences that nobody means: case, Latin and Greek accents, strokes and ligatures, composition and width. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+|(?<=е)\u0308/gu, '')
    .replace(UNDECOMPOSED, (letter) => PLAIN_LETTERS[letter])
    .replaceAll('’', "'")
    .normalize('NFC');
}

/** Dots, colons and dashes part the names in a word, but for the dots of a number. */
const NAME = /(?:[^.:-]|(?<=\d)\.(?=\d))+/g;

const partPattern = byAlphabet(({ upper, lower, letter, digit, mark }) => {
  const capital = `(?:${upper}${mark}*)`;
  const otherLetter = `(?:[${letter}--${upper}]${mark}*)`;
  const number = raw`${digit}+(?:\.${digit}+)*`;
  // As in URLs, and in HTTPServer.
  const pluralAcronym = `${capital}{2,}s(?!${lower})`;
  const acronymBeforeWord = `${capital}+(?=${capital}${lower})`;
  const letters = [pluralAcronym, acronymBeforeWord, `${capital}*${otherLetter}+`, `${capital}+`].join('|');
  const contraction = `(?:['’](?:s|t|d|m|re|ve|ll|S|T|D|M|RE|VE|LL)(?![${letter}${mark}]))`;
  return raw`${number}|(?:${letters})${contraction}?(?:\+\+|#)?`;
});

const ONE_PLAIN_PART = /^[A-Za-z][a-z]*$/;
const PLAIN_NAME = /^[A-Za-z\d]\w*$/;

/** The names in a word, each as its parts: `opts.maxRetries` gives [opts] and [max, retries]. */
export function namesOf(word: string): WordPart[][] {
  if (ONE_PLAIN_PART.test(word)) return [[{ text: word.toLowerCase(), start: 0, end: word.length }]];
  if (PLAIN_NAME.test(word)) return [plainPartsOf(word)];
  const names: WordPart[][] = [];
  const pattern = partPattern(word);
  NAME.lastIndex = 0;
  for (let name = NAME.exec(word); name; name = NAME.exec(word)) {
    const parts = partsMatching(pattern, name[0], name.index);
    if (parts.length) names.push(parts);
  }
  return names;
}

/** Most new words are such names, whose parts need no folding one by one. */
function plainPartsOf(name: string): WordPart[] {
  const folded = name.toLowerCase();
  const parts: WordPart[] = [];
  const pattern = partPattern(name);
  pattern.lastIndex = 0;
  for (let start = 0; pattern.test(name); start = pattern.lastIndex) {
    while (name[start] === '_') start++;
    parts.push({ text: folded.slice(start, pattern.lastIndex), start, end: pattern.lastIndex });
  }
  return parts;
}

// Decomposed Hangul spells one syllable with several letters.
const CHARACTER = /[\u1100-\u115f][\u1160-\u11ff]*|.[\p{M}ﾞﾟ]*/gu;

export function charactersOf(word: string): WordPart[] {
  return partsMatching(CHARACTER, word, 0);
}

/** `matchAll` would copy the pattern for each word, which takes longer than the matching. */
function partsMatching(pattern: RegExp, text: string, offset: number): WordPart[] {
  const parts: WordPart[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    parts.push({ text: fold(match[0]), start: offset + match.index, end: offset + pattern.lastIndex });
  }
  return parts;
}

export function joinParts(parts: WordPart[]): WordPart {
  if (parts.length === 1) return parts[0];
  let text = '';
  for (const part of parts) text += part.text;
  return { text, start: parts[0].start, end: parts[parts.length - 1].end };
}
