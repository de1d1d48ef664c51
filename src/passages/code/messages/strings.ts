import type { Literal } from '../lexer';
import { mergeSpans, SpanCursor, type Span } from '../outline/outline';
import type { OutlinedFile } from '../outlinedFile';
import { matchAt, oneOf, raw } from '../patterns';
import type { MessagePart } from './wording';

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
  for (const literal of outline.literals) {
    const content = notCode.overlaps(literal.start, literal.end) ? undefined : contentOf(text, literal);
    if (content) join(strings, literal, content, (gap) => jointBetweenStrings(gap, row.syntax.joinsAdjacent), text);
  }
  for (const { parts, end } of strings) {
    if (matchAt(VALUE_FOLLOWS, text, end)) parts.push({ start: end, end, followsValue: true });
  }
  const texts: JoinedString[] = [];
  for (const span of outline.markupTexts) join(texts, span, span, jointInMarkup, text);
  for (const each of texts) each.isMarkupText = true;
  return mergeSpans(strings, texts);
}

/** How the code between two pieces joins them, if it does. */
type Joint = 'directly' | 'around a value' | undefined;

const LONGEST_GAP = 200;

function join(strings: JoinedString[], span: Span, content: Span, jointOf: (gap: string) => Joint, text: string): void {
  const last = strings.at(-1);
  const joint = last && span.start - last.end <= LONGEST_GAP ? jointOf(text.slice(last.end, span.start)) : undefined;
  if (!last || !joint) return void strings.push({ start: span.start, end: span.end, parts: [content] });
  last.end = span.end;
  last.parts.push({ ...content, followsValue: joint === 'around a value' });
}

const PLUS = oneOf(raw`\+\+?|\.\.?(?=\s|\$|$)|<>|<<|&(?!&)|~`);
const SPACE = raw`[\s\\]*`;
/** The lexer leaves a string's prefix, such as Python's `f`, outside it. */
const PREFIX = '[fFrRbuLs$@]{0,2}';
const OPERAND = raw`(?:[\w$@.:>*/ -]|\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\])+?`;
const CONCATENATION = new RegExp(`^${SPACE}${PLUS}${SPACE}${PREFIX}$`);
const WITH_VALUE = new RegExp(
  raw`^${SPACE}${PLUS}${SPACE}(?=[\w$@(])(?:${OPERAND})(?:\s*\+\s*${OPERAND})??${SPACE}${PLUS}${SPACE}${PREFIX}$`,
);
const VALUE_FOLLOWS = new RegExp(raw` ${PLUS} [\w$(]`, 'y');
const ADJACENT = new RegExp(`^${SPACE}${PREFIX}$`);

function jointBetweenStrings(gap: string, joinsAdjacent = false): Joint {
  if (gap[0] === ',' || gap[0] === ')' || gap[0] === ':') return undefined;
  if (CONCATENATION.test(gap) || ((joinsAdjacent || gap.includes('\\\n')) && ADJACENT.test(gap))) return 'directly';
  return WITH_VALUE.test(gap) ? 'around a value' : undefined;
}

const INLINE_TAG = raw`</?(?:a|b|i|u|em|strong|code|kbd|small|Link)(?: [^<>]*)?>`;
const ENTITY_OR_SPACE = raw`&#?\w+;|\{["'] ["']\}|<br ?/?>|\s`;
const WITHIN_SENTENCE = new RegExp(`^(?:${INLINE_TAG}|${ENTITY_OR_SPACE})*$`);
const EXPRESSION_IN_SENTENCE = new RegExp(raw`^(?:${INLINE_TAG}|${ENTITY_OR_SPACE}|\{(?!["'] )[^{}<]*\})*$`);

function jointInMarkup(gap: string): Joint {
  return WITHIN_SENTENCE.test(gap) ? 'directly' : EXPRESSION_IN_SENTENCE.test(gap) ? 'around a value' : undefined;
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
