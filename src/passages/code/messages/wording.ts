import { decodeHTMLStrict } from 'entities';
import { ProseBuilder, type Prose } from '../../prose/prose';
import type { Span } from '../outline/outline';
import { oneOf, oneWordOf, raw } from '../patterns';
import type { SourceText } from '../sourceText';

/** Stands for each value that is filled in, so that all of a message's words are ones that its reader sees. */
export const BLANK = '…';

/** A stretch of a message, without quotes. */
export interface MessagePart extends Span {
  /** A value is put in before it. */
  followsValue?: boolean;
}

/** What the reader of a message sees: its parts joined, its escapes resolved, and a blank for each placeholder. */
export function wordingOf(source: SourceText, parts: readonly MessagePart[]): Prose {
  const builder = new ProseBuilder();
  let lastBlank = -Infinity;
  const addBlank = (offset: number): void => {
    if (builder.length > lastBlank) source.put(BLANK, offset, builder);
    lastBlank = builder.length;
  };
  for (const { start, end, followsValue } of parts) {
    if (followsValue) addBlank(start - 1);
    let copied = start;
    const content = source.text.slice(start, end);
    SPECIAL.lastIndex = 0;
    for (let match = SPECIAL.exec(content); match; match = SPECIAL.exec(content)) {
      const [written, placeholder] = match;
      const at = start + match.index;
      source.copy(copied, at, builder);
      copied = at + written.length;
      if (placeholder) addBlank(at);
      else source.put(meaningOf(written), at, builder);
    }
    source.copy(copied, end, builder);
  }
  return builder.build();
}

const BRACED = raw`\{(?:[^{}]|\{[^{}]{0,200}\}){0,400}\}`;
const PARENTHESISED = raw`\((?:[^()]|\([^()]{0,200}\)){0,400}\)`;
const WHICH_ARGUMENT = raw`(?:\(\w{1,40}\)|<\w{1,40}>|\[\d\]|\d\$)?`;
const WIDTH_AND_PRECISION = raw`[-+#0]{0,3}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?`;
const PRINTF = `%${WHICH_ARGUMENT}${WIDTH_AND_PRECISION}(?:hh?|ll?|[zjt])?[a-zA-Z@]`;
const VARIABLE = raw`\$(?:[A-Za-z_]\w*(?:->\w+)*|[\d@*?])`;
const PLACEHOLDER = oneOf(
  raw`[$#%]?${BRACED}`,
  raw`[$\\]${PARENTHESISED}`,
  raw`%\w{2,40}%(?![a-z])`,
  PRINTF,
  raw`%\d`,
  VARIABLE,
);
const COLOUR = raw`\\(?:033|e|x1[bB]|u001[bB])\[[\d;]{0,20}m`;
const ESCAPE = raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[ntr0\n]|[^\w\s])|%%`;
const ENTITY = raw`&(?:[a-z]{2,8}|#\d{1,6}|#x[\da-fA-F]{1,5});`;
const INLINE_NAME = oneWordOf(raw`a b i u em br code strong small kbd Link router-link xliff:g \d`);
const tagOf = (name: string): string => raw`</?${name}(?:\s[^<>]{0,300}|/)?>`;
export const INLINE_TAG = tagOf(INLINE_NAME);
/** How JSX keeps a space at the end of a line. */
const JSX_SPACE = raw`\{["'] ["']\}`;
const SPECIAL = new RegExp(
  oneOf(COLOUR, JSX_SPACE, `(${PLACEHOLDER})`, ESCAPE, ENTITY, INLINE_TAG, tagOf('(?:p|span|ul|li)')),
  'g',
);

function meaningOf(written: string): string {
  if (written[0] === '&') return decodeHTMLStrict(written).replace(/^&\w+;$/, ' ');
  if (written[0] === '{') return ' ';
  if (written[0] === '<') return /^<\/?(?:br|p|li)\b/.test(written) ? ' ' : '';
  if (written.length === 2) return /[\w\n]/.test(written[1]) ? ' ' : written[1];
  const character = written.endsWith('m') ? '' : String.fromCharCode(parseInt(written.slice(2), 16));
  // Half of a surrogate pair, or a control character, is nothing to read.
  return /[\p{Cs}\p{Cc}]/u.test(character) ? ' ' : character;
}
