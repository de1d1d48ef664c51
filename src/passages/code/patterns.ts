/** For regex sources, in which a backslash stays as it is written. */
export const raw = String.raw;

/** The source of a regex that matches any one of these. The first that fits wins. */
export function oneOf(...sources: string[]): string {
  return `(?:${sources.join('|')})`;
}

/** As `oneOf`, for words that white space separates. */
export function oneWordOf(words: string): string {
  return oneOf(...words.trim().split(/\s+/));
}

/** What a regex with the `y` flag matches at an offset, or an empty string. */
export function matchAt(sticky: RegExp, text: string, offset: number): string {
  sticky.lastIndex = offset;
  return sticky.exec(text)?.[0] ?? '';
}

/** The source of a regex that matches exactly this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
