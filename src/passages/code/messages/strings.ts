import type { Literal } from '../lexer';
import { mergeSpans, SpanCursor, type Span } from '../outline/outline';
import type { OutlinedFile } from '../outlinedFile';
import { matchAt, oneOf, raw } from '../patterns';
import { STRING_PREFIX } from './language';
import { INLINE_TAG, type MessagePart } from './wording';

/** One string as its reader gets it, though the code may put it together from several. The span includes the quotes. */
export interface JoinedString extends Span {
  parts: MessagePart[];
  /** It stands between tags, so it is shown to someone. */
  isMarkupText?: boolean;
}

/** The strings of a file and the texts of its markup, in order. */
export function stringsOf({ source: { text }, outline, row }: OutlinedFile): JoinedString[] {
  // The lexer knows nothing of docstrings in single quotes, or of apostrophes between tags.
  const notCode = new SpanCursor(mergeSpans(outline.comments, outline.markupTexts));
  const strings: JoinedString[] = [];
  const { literals } = outline;
  for (let at = 0; at < literals.length; at++) {
    const literal = literals[at];
    const content = notCode.overlaps(literal.start, literal.end) ? undefined : contentOf(text, literal);
    if (!content) continue;
    const last = strings.at(-1);
    const joint = last && jointOf(gapBetween(text, last, literal), row.syntax.joinsAdjacent);
    if (last && joint) {
      last.end = literal.end;
      last.parts.push({ start: content.start, end: content.end, followsValue: joint === 'around a value' });
      continue;
    }
    const next = last && partAfterValue(text, last, literals, at);
    if (last && next) {
      at = next.at;
      last.end = literals[at].end;
      last.parts.push(next.part);
    } else strings.push({ start: literal.start, end: literal.end, parts: [content] });
  }
  for (const { parts, end } of strings) {
    if (matchAt(VALUE_FOLLOWS, text, end)) parts.push({ start: end, end, followsValue: true });
  }
  return mergeSpans(strings, sentencesOf(text, outline.markupTexts));
}

const LONGEST_GAP = 200;

function gapBetween(text: string, first: Span, second: Span): string | undefined {
  return second.start - first.end <= LONGEST_GAP ? text.slice(first.end, second.start) : undefined;
}

const PLUS = oneOf(raw`\+\+?|\.\.?(?=\s|\$|$)|<>|<<|&(?!&)|~`);
const SPACE = raw`[\s\\]*`;
const OPERAND = raw`(?:[\w$@.:>*/ -]|\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])+?`;
const CONCATENATION = new RegExp(`^${SPACE}${PLUS}${SPACE}${STRING_PREFIX}$`);
const WITH_VALUE = new RegExp(
  raw`^${SPACE}${PLUS}${SPACE}(?=[\w$@(])(?:${OPERAND})(?:\s*\+\s*${OPERAND})??${SPACE}${PLUS}${SPACE}${STRING_PREFIX}$`,
);
const VALUE_FOLLOWS = new RegExp(raw` ${PLUS} [\w$(]`, 'y');
const ADJACENT = new RegExp(`^${SPACE}${STRING_PREFIX}$`);

/** How the code between two strings joins them, if it does. */
function jointOf(gap: string | undefined, joinsAdjacent = false): 'directly' | 'around a value' | undefined {
  if (gap === undefined || gap[0] === ',' || gap[0] === ')' || gap[0] === ':') return undefined;
  if (CONCATENATION.test(gap) || ((joinsAdjacent || gap.includes('\\\n')) && ADJACENT.test(gap))) return 'directly';
  return WITH_VALUE.test(gap) ? 'around a value' : undefined;
}

const OPENS_VALUE = new RegExp(raw`${SPACE}${PLUS}${SPACE}[\w$@.:>-]{0,80}[([]`, 'y');
const MOST_STRINGS_IN_VALUE = 4;
/** Such a string may be a message by itself, as in `"<b>" + _("No boxes") + "</b>"`. */
const HAS_WORDS = /[a-z]{2} |[^ -~]/i;

/** Where a string goes on after a value with strings of its own, such as `(found ? "in" : "out")`. */
function partAfterValue(
  text: string,
  string: Span,
  literals: Literal[],
  first: number,
): { at: number; part: MessagePart } | undefined {
  let gap = gapBetween(text, string, literals[first]);
  if (gap === undefined || !matchAt(OPENS_VALUE, gap, 0)) return undefined;
  for (let at = first + 1; at <= first + MOST_STRINGS_IN_VALUE && at < literals.length; at++) {
    const inner = literals[at - 1];
    if (literals[at].start - string.end > LONGEST_GAP || HAS_WORDS.test(text.slice(inner.start, inner.end))) break;
    gap += `_${text.slice(inner.end, literals[at].start)}`;
    const content = WITH_VALUE.test(gap) && contentOf(text, literals[at]);
    if (content) return { at, part: { start: content.start, end: content.end, followsValue: true } };
  }
  return undefined;
}

const WITHIN_SENTENCE = new RegExp(raw`^(?:${INLINE_TAG}|&#?\w+;|\s|\{[^{}<]*\})*$`);

/** A sentence goes on past inline tags and expressions. */
function sentencesOf(text: string, markupTexts: Span[]): JoinedString[] {
  const sentences: Span[] = [];
  for (const span of markupTexts) {
    if (!/\S/.test(text.slice(span.start, span.end))) continue;
    const last = sentences.at(-1);
    const gap = last && gapBetween(text, last, span);
    // Two links in a row are two texts.
    if (last && gap !== undefined && WITHIN_SENTENCE.test(gap) && !/<\/\w+>\s*<\w/.test(gap)) last.end = span.end;
    else sentences.push({ ...span });
  }
  return sentences.map((span) => ({ ...span, parts: [span], isMarkupText: true }));
}

const QUOTE = oneOf('"""', "'''", raw`''(?=\n)`, '["\'`]');
/** Any prefix, and the quote: `"`, `r#"`, `@"`, `~s"`, `R"(`, and Lua's `[[`. */
const OPENING = new RegExp(
  oneOf(raw`R"\w{0,16}\(`, raw`[a-zA-Z@$~]{0,3}#{0,9}${QUOTE}`, raw`\[=*\[`, raw`(?:~[sS]|qq?)[({[]`),
  'y',
);

/** Undefined for a literal that is no string, such as a regex. */
function contentOf(text: string, { start, end, isHeredoc }: Literal): Span | undefined {
  if (isHeredoc) return { start, end };
  const opening = matchAt(OPENING, text, start);
  const closingLength = opening.replace(/^[a-zA-Z@$~]+/, '').length;
  if (!opening || start + opening.length > end - closingLength) return undefined;
  return { start: start + opening.length, end: end - closingLength };
}
