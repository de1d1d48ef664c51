import { proseOf, sliceLine, type Line, type Prose } from '../../prose/prose';
import { indentOf, marginOf } from './blocks';
import { isMostlyCode, isStatement, readsAsProse } from './codeLike';
import { readTag, type CommentParagraph } from './docTags';
import { exampleAt } from './examples';
import { withoutInlineMarkup } from './inlineMarkup';
import { withoutPhpTypes } from './phpTypes';
import { raw } from '../patterns';

export interface Example {
  text: string;
  /** Where it starts. */
  line: number;
}

export interface CommentContent {
  paragraphs: Prose[];
  examples: Example[];
}

/** Sorts the lines of a comment into prose and code, and takes the markup of documentation tools out of the prose. */
export function readMarkup(written: Line[], isDoc: boolean, language: string): CommentContent {
  const lines = isDoc && language === 'php' ? withoutPhpTypes(written) : written;
  const content: CommentContent = { paragraphs: [], examples: [] };
  const margin = marginOf(lines);
  let open: CommentParagraph = { lines: [] };
  const start = (next: CommentParagraph): void => {
    if (open.lines.length) addParagraph(content, open, isDoc, language);
    open = next;
  };

  for (let at = 0; at < lines.length; at++) {
    const example = exampleAt(lines, at, margin, open.wordsNeeded !== undefined);
    if (example) {
      start({ lines: [] });
      if (EXAMPLE_HEADING.test(content.paragraphs.at(-1)?.text ?? '')) content.paragraphs.pop();
      addExample(content, example.code);
      at = example.end - 1;
      continue;
    }
    const line = withoutOrnament(lines[at]);
    const hasProse = HAS_WORD.test(line.text) ? !NO_PROSE.test(line.text) : open.lines.length && CLOSES.test(line.text);
    if (!hasProse) {
      start({ lines: [] });
      continue;
    }
    const marked = readTag(line) ?? readItem(line, isDoc, margin);
    if (marked) start(marked);
    else if (!isDoc && dividesCodeFromProse(open, line.text)) start({ lines: [line] });
    else open.lines.push(line);
  }
  start({ lines: [] });
  return content;
}

const HAS_WORD = /[\p{L}\p{N}]/u;
const CLOSES = /^\s*[)\]}]/;
const NO_PROSE = new RegExp(
  raw`^\s*(?:${[
    // Link targets in Markdown and reStructuredText.
    raw`\[[^\]]{1,200}\]:(?: +(?:\S*(?:[/#@]|::|\.html)\S*|[\w.]+(?:\(\)|!)?(?<=\x60\]: +\S+)))?`,
    raw`\.\. _[^:]{1,200}:(?: +\S+)?`,
    // Credits: a name, with a handle or an address.
    raw`(?:(?:Authors?|Maintainers?):? +)(?:\p{Lu}[\p{L}.'-]* ?){2,4}(?:<\S+>|@\S+)?`,
    raw`(?:\p{Lu}[\p{L}.'-]* ){2,4}<[^\s@]+@\S+>,?`,
    'call-seq:',
  ].join('|')})\s*$`,
  'u',
);
const EXAMPLE_HEADING = /^(?:examples?|usage|example usage):?$/i;

function addParagraph(
  content: CommentContent,
  { lines, wordsNeeded }: CommentParagraph,
  isDoc: boolean,
  language: string,
): void {
  // A doc comment may well be one line such as `max(a, b)`, or a table in HTML.
  const mayBeCode = wordsNeeded === undefined && !(isDoc && (lines.length === 1 || lines[0].text.includes('<')));
  if (mayBeCode && isMostlyCode(lines.map(({ text }) => text))) return addExample(content, lines);
  const prose = withoutInlineMarkup(proseOf(lines), isDoc, language);
  const isLongEnough = !wordsNeeded || prose.text.split(' ', wordsNeeded).length === wordsNeeded;
  if (isLongEnough && HAS_WORD.test(prose.text)) content.paragraphs.push(prose);
}

function addExample({ examples }: CommentContent, code: Line[]): void {
  const text = code.map((line) => line.text.trim()).join('\n');
  if (/\S/.test(text)) examples.push({ text: text.trim(), line: code[0].line });
}

/** A remark often stands right above or below the code that was commented out. */
function dividesCodeFromProse({ lines, wordsNeeded }: CommentParagraph, next: string): boolean {
  if (!lines.length || wordsNeeded !== undefined) return false;
  const last = lines[lines.length - 1].text;
  if (isStatement(next)) return readsAsProse(last) && !UNFINISHED.test(last.trimEnd().slice(-8));
  return /^\s*[A-Z][a-z]+ /.test(next) && isStatement(last);
}

const UNFINISHED = /(?:[,;(]|\b(?:a|an|the|of|to|is|as|in|by|and|or|that|with))$/;

const RULE = /[-=*#~_+/─━═]/;

/** `==== Title ====`, an editor's mode in a banner, and the right side of a box of stars. */
function withoutOrnament(line: Line): Line {
  const { text } = line;
  const start = /^\s*(?:([-=*#~_+/─━═])\1\1|==-)[-=*#~_+/─━═]*(?=\s|$)/.exec(text)?.[0].length ?? 0;
  const mode = start ? text.indexOf('-*- ', start) : -1;
  const filled = mode < 0 ? text.trimEnd().length : mode + 3;
  let end = filled;
  while (end > start && RULE.test(text[end - 1])) end--;
  const isOrnament = text[end - 1] === ' ' && (filled - end > 2 || /^ {2}[*#]+$/.test(text.slice(end - 2, filled)));
  return start || isOrnament ? sliceLine(line, start, isOrnament ? end : filled) : line;
}

/** A line that starts a paragraph with no blank line before it: a list item, a heading, or an argument's entry. */
function readItem(line: Line, isDoc: boolean, margin: number): CommentParagraph | undefined {
  const indent = indentOf(line.text);
  const text = line.text.slice(indent);
  const marker = /^(?:[-*+•]|#{1,4}(?= [A-Z])|={1,4}(?= [A-Z])) +/.exec(text);
  if (marker) return { lines: [sliceLine(line, indent + marker[0].length)], wordsNeeded: 0 };
  const starts =
    /^\d{1,2}[.)] /.test(text) || (isDoc && (BLOCK_TAG.test(text) || (indent > margin + 1 && ENTRY.test(text))));
  return starts ? { lines: [line], wordsNeeded: 0 } : undefined;
}

const BLOCK_TAG = /^<(?:p|li|h\d|d[dt]|tr|para|item|summary|remarks|returns|value|(?:type)?param|exception)[\s>]/i;
const ENTRY = /^\*{0,2}\w+(?: \([^()]*\))?: \w+ \w/;
