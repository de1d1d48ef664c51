/** What a terminal would act on: control characters, and the overrides that reorder a line. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;
const CONTROL_PICTURES = 0x2400;

/** Text as one harmless line. Each character that is replaced stays one character, so offsets into it hold. */
export function printableLine(text: string): string {
  return text.replace(UNSAFE, (character) => (character === '\t' ? ' ' : pictureOf(character)));
}

/** The same, keeping line feeds and tabs. */
export function printableText(text: string): string {
  return text.replace(UNSAFE, (character) => ('\n\t'.includes(character) ? character : pictureOf(character)));
}

/** `JSON.stringify` leaves some of those characters as they are. Escaped, they parse to the same value. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSAFE, (raw) => `\\u${raw.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function pictureOf(character: string): string {
  const code = character.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : '\uFFFD';
}
