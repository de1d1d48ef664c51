import { proseOf, sliceLine, type Line, type Prose } from '../prose';
import { indentOf } from './blocks';
import { isMostlyCode, isStatement } from './codeLike';
import { readTag } from './docTags';
import { exampleAt } from './examples';
import { withoutInlineMarkup } from './inlineMarkup';

export interface Example {
  text: string;
  /** Where it starts. */
  line: number;
}

/** Sorts the lines of a comment into prose and code, and takes the markup of documentation tools out of the prose. */
export function readMarkup(
  lines: Line[],
  isDoc: boolean,
  language: string,
): { paragraphs: Prose[]; examples: Example[] } {
  const paragraphs: Prose[] = [];
  const examples: Example[] = [];
  let open: Line[] = [];
  let wordsNeeded = 0;
  let isPlain = true;

  const addExample = (code: Line[]): void => {
    const text = code
      .map((line) => line.text.trim())
      .join('\n')
      .trim();
    if (text) examples.push({ text, line: code[0].line });
  };
  const close = (): void => {
    if (!open.length) return;
    if (
      isPlain &&
      !(isDoc && (open.length === 1 || open[0].text.includes('<'))) &&
      isMostlyCode(open.map(({ text }) => text))
    ) {
      addExample(open);
    } else {
      const prose = withoutInlineMarkup(proseOf(open), isDoc, language);
      if (HAS_WORD.test(prose.text) && prose.text.split(' ', wordsNeeded).length >= wordsNeeded) paragraphs.push(prose);
    }
    [open, wordsNeeded, isPlain] = [[], 0, true];
  };

  const margin = lines.reduce((least, { text }) => Math.min(least, text.search(/\S/) >>> 0), Infinity);
  for (let at = 0; at < lines.length; at++) {
    const example = exampleAt(lines, at, margin, !isPlain);
    if (example) {
      close();
      addExample(example.code);
      at = example.end - 1;
      continue;
    }
    const line = withoutOrnament(lines[at]);
    if (!HAS_WORD.test(line.text)) {
      if (/^\s*[)\]}]/.test(line.text) && open.length) open.push(line);
      else close();
      continue;
    }
    const start = readTag(line) ?? readItem(line, isDoc);
    if (start) {
      close();
      [open, wordsNeeded, isPlain] = [start.lines, start.wordsNeeded, false];
    } else if (isPlain && !isDoc && endsSentence(open) && isStatement(line.text)) {
      close();
      open.push(line);
    } else {
      if (open.length && !isDoc && /^\s*[A-Z][a-z]+ /.test(line.text) && isStatement(open[open.length - 1].text))
        close();
      open.push(line);
    }
  }
  close();
  return { paragraphs, examples };
}

const HAS_WORD = /[\p{L}\p{N}]/u;

/** Whether code may follow these lines without being the rest of a sentence. */
function endsSentence(lines: Line[]): boolean {
  const last = lines.at(-1)?.text;
  return last !== undefined && !/(?:[,;{}(]|\b(?:a|an|the|of|to|is|as|in|by|and|or|that|with))\s*$/.test(last);
}

const RULE = /[-=*#~_+/─━═]/;

/** `==== Title ====` and the right side of a box of stars. */
function withoutOrnament(line: Line): Line {
  const { text } = line;
  const start = /^\s*([-=*#~_+/─━═])\1{2,}(?=\s|$)/.exec(text)?.[0].length ?? 0;
  const filled = text.trimEnd().length;
  let end = filled;
  while (end > start && RULE.test(text[end - 1])) end--;
  const isOrnament = text[end - 1] === ' ' && (filled - end > 2 || /  [*#]+$/.test(text.slice(end - 2, filled)));
  return start || isOrnament ? sliceLine(line, start, isOrnament ? end : filled) : line;
}

/** A line that starts a paragraph with no blank line before it: a list item, a heading or a block of HTML. */
function readItem(line: Line, isDoc: boolean): { lines: Line[]; wordsNeeded: number } | undefined {
  const indent = indentOf(line.text);
  const text = line.text.slice(indent);
  const marker = /^(?:[-*+•]|#{1,4}(?= [A-Z])|={1,4}(?= [A-Z])) +/.exec(text);
  if (marker) return { lines: [sliceLine(line, indent + marker[0].length)], wordsNeeded: 0 };
  const starts = /^\d{1,2}[.)] /.test(text) || (isDoc && BLOCK_TAG.test(text));
  return starts ? { lines: [line], wordsNeeded: 0 } : undefined;
}

const BLOCK_TAG = /^<(?:p|li|h\d|d[dt]|tr|para|item|summary|remarks|returns|value|(?:type)?param|exception)[\s>]/i;
