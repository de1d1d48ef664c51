/** What `words` cannot tell, since it drops punctuation: a command-line flag, or an operator such as `??`. */
export interface Mark {
  kind: 'flag' | 'operator';
  /** As written. */
  text: string;
  start: number;
  /** What the index files it under. No word has such a term. */
  key: string;
}

/** A word processor turns two dashes into one long one. */
const FLAG = String.raw`(?<![^\s(\[{<|,/="'\x60‘“])(?:--?|[–—](?=[a-z]{2}))[A-Za-z][A-Za-z\d]{0,39}(?:[-_][A-Za-z\d]{1,39}){0,9}`;
const SIGN = String.raw`[!#$%&*+\-./:<=>?@\\^|~]`;
const SIGNS = `(?<!${SIGN})${SIGN}{2,4}(?!${SIGN})`;
/** Against a word it is mostly punctuation. A dash, dot or colon is that even between spaces. */
const LONE_SIGN = String.raw`(?<![^\s("'\x60])[!#$%&*+/<=>?@\\^|~](?![^\s)"'\x60,])`;
/** Looking ahead first spares each letter three looks behind. */
const MARK = new RegExp(`(?=${SIGN}|[–—])(?:(${FLAG})|${SIGNS}|${LONE_SIGN})`, 'g');
/** The full stop or colon of the sentence that an operator ends, as in "use ??." */
const CLOSING_STOP = /(?<=[^.:]{2})[.:]$/;

export function marks(text: string): Mark[] {
  const found: Mark[] = [];
  MARK.lastIndex = 0;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const written = match[1] ?? match[0].replace(CLOSING_STOP, '');
    const kind = match[1] ? 'flag' : 'operator';
    found.push({ kind, text: written, start: match.index, key: match[1] ? flagKey(written) : operatorKey(written) });
  }
  return found;
}

export function operatorKey(operator: string): string {
  return `!${operator}`;
}

/** `-V` is not `-v`. But Go's `-race` is `--race`, and the case of a long flag means nothing. */
export function flagKey(flag: string): string {
  return /^-[^-]/.test(flag) ? flag : `-${flag.replace(/^(?:--|.)/, '').toLowerCase()}`;
}
