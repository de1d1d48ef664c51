// Finds passwords, keys and tokens, by the name that they are given and by their shape.
import { findNamedCredentials } from './credentials/byName';
import { findShapedCredentials } from './credentials/byShape';
import { MASK, type CredentialSpan } from './credentials/values';

export { MASK };

export interface CredentialOptions {
  /** The text is in a language that quotes its strings, so that in `password = given` no password is written. */
  quotesStrings?: boolean;
}

/** Numbers and placeholders stay, as in `max_tokens = 4096` and `password: ${DB_PASSWORD}`. So do line breaks. */
export function maskCredentials(text: string, options?: CredentialOptions): string {
  return replaceSpans(text, findCredentials(text, options), () => MASK);
}

/** As `maskCredentials`, but every other character stays at its offset. Masking the result gives the usual mask. */
export function blankCredentials(text: string, options?: CredentialOptions): string {
  // A backslash stays, or the one after it could escape the closing quote.
  return replaceSpans(text, findCredentials(text, options), (credential) => credential.replace(/[^\\]/g, MASK[0]));
}

/** In order and apart. None holds a line break. */
export function findCredentials(text: string, { quotesStrings = false }: CredentialOptions = {}): CredentialSpan[] {
  const spans = findNamedCredentials(text, quotesStrings).concat(findShapedCredentials(text));
  if (spans.length < 2) return spans;
  const apart: CredentialSpan[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else apart.push(span);
  }
  return apart;
}

function replaceSpans(text: string, spans: CredentialSpan[], replacement: (credential: string) => string): string {
  let result = '';
  let copied = 0;
  for (const { start, end } of spans) {
    result += text.slice(copied, start) + replacement(text.slice(start, end));
    copied = end;
  }
  return result + text.slice(copied);
}
