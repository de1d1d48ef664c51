import { sliceLine, type Line } from '../../prose/prose';
import { indentOf } from './blocks';
import { isMostlyCode, readsAsProse } from './codeLike';
import { oneOf, raw } from '../patterns';

/** Example code in a comment, and the index of the line after it. */
interface FoundExample {
  code: Line[];
  end: number;
}

/** The example that starts at this line, if one does. `margin` is the indentation of the comment's prose. */
export function exampleAt(lines: Line[], at: number, margin: number, inItem: boolean): FoundExample | undefined {
  const { text } = lines[at];
  const opener = OPENER.exec(text);
  if (opener) return markedExample(lines, at, opener);
  return inItem ? undefined : indentedExample(lines, at, margin);
}

const FENCE = '`{3,}(?=[^`]*$)|~{3,5}(?=[\\w{])';
const CLOSED_BY_TAG = oneOf(
  raw`(?:<(?:p|blockquote)>\s*)?<pre\b[^>]*>(?:\s*(?:\{@code|<code>))?`,
  raw`<code(?: [^>]*)?>(?=\s*$)`,
  raw`\{@snippet\b.*|[@\\](?:code|verbatim)\b\S*|\{\{\{`,
);
const EXAMPLE_TAG = raw`@(?:examples?|usage)\b|\.EXAMPLE\b`;
const PROMPT = raw`>>>|iex(?:\(\d+\))?>`;
const SPHINX_DIRECTIVE = raw`\.\. (?:code|code-block|sourcecode|doctest|testcode|math)::.*`;
const OPENER = new RegExp(
  raw`^\s*` +
    oneOf(
      `(?<fence>${FENCE})`,
      `(?<html>${CLOSED_BY_TAG})`,
      `(?<tag>${EXAMPLE_TAG})`,
      `(?<prompt>${PROMPT})(?= )`,
      SPHINX_DIRECTIVE,
    ),
);
const HTML_CLOSER = /\}?(?:<\/code>)?<\/pre>|^\s*<\/code>|[@\\]end(?:code|verbatim)|\}\}\}/;

function markedExample(lines: Line[], at: number, opener: RegExpExecArray): FoundExample {
  const { fence, html, tag, prompt } = opener.groups!;
  const first = sliceLine(lines[at], opener[0].length);
  const until = (ends: (text: string) => boolean, from = at + 1): number => {
    let end = from;
    while (end < lines.length && !ends(lines[end].text)) end++;
    return end;
  };
  if (fence) {
    const end = until((text) => text.trimStart().startsWith(fence));
    return { code: lines.slice(at + 1, end), end: end + 1 };
  }
  if (html) {
    const last = until((text) => HTML_CLOSER.test(text), at);
    const code = [first, ...lines.slice(at + 1, last + 1)];
    return { code: code.map((line) => ({ ...line, text: line.text.split(HTML_CLOSER, 1)[0] })), end: last + 1 };
  }
  const indent = indentOf(lines[at].text);
  const end = until((text) => {
    if (tag) return /^\s{0,2}(?:@[a-z]\w+(?:\s|$)|\.[A-Z]{4,})/.test(text);
    return prompt ? isBlank(text) : !isBlank(text) && indentOf(text) <= indent;
  });
  return { code: [first, ...lines.slice(at + 1, end)].filter(({ text }) => !/^\s*```/.test(text)), end };
}

/** Indented lines may as well be a list, a quotation or the descriptions of arguments, so their words decide. */
function indentedExample(lines: Line[], at: number, margin: number): FoundExample | undefined {
  const depth = depthOf(lines[at].text);
  if (depth < margin + 2) return undefined;
  const followsBlank = at === 0 || isBlank(lines[at - 1].text);
  const lead = lines[followsBlank ? at - 2 : at - 1]?.text.trimEnd() ?? '';
  if (!followsBlank && (!lead.endsWith(':') || depthOf(lead) >= depth)) return undefined;
  if (SECTION.test(lead) || /^\s*(?:[-*+•]|\d+[.)]) /.test(lines[at].text)) return undefined;

  const isLiteral = followsBlank && lead.endsWith('::') && !/^\s*\.\. /.test(lead) && depthOf(lead) < depth;
  const least = isLiteral ? depthOf(lead) + 1 : margin + 2;
  let end = at;
  // The paragraph before may have a hanging indent, to which the prose after the code returns.
  const goesOn = (text: string): boolean => depthOf(text) >= least && (depthOf(text) >= depth || !readsAsProse(text));
  while (end < lines.length && (isBlank(lines[end].text) ? isLiteral : goesOn(lines[end].text))) end++;
  const code = lines.slice(at, end);
  const texts = code.map(({ text }) => text);
  const isCommand = /^\s*\$ /.test(texts[0]);
  const isCode = isLiteral || isCommand || isMostlyCode(texts) || (hasSigns(texts) && mostlyNotProse(texts));
  return isCode ? { code, end } : undefined;
}

/** A heading of Google's docstring style, under which prose is indented. */
const SECTION =
  /^\s*(?:Args|Arguments|(?:Keyword|Other) \w+|Parameters|Params|Attributes|Returns?|Yields?|Raises|Throws|Notes?|Warnings?|Todo):$/i;

function hasSigns(texts: string[]): boolean {
  return texts.some((text) => /[={}[|<$]|\w\(|\s--?\w|\w\/\w/.test(text));
}

function mostlyNotProse(texts: string[]): boolean {
  return texts.filter(readsAsProse).length * 4 < texts.length;
}

/** A tab goes deeper than the space after a comment marker. Blank lines have depth -1. */
function depthOf(text: string): number {
  const indent = text.search(/\S/);
  return indent > 0 && text.lastIndexOf('\t', indent) >= 0 ? indent + 3 : indent;
}

function isBlank(text: string): boolean {
  return !/\S/.test(text);
}
