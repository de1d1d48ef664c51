import type { LineRange } from '../../protocol/passage';
import { isMostlyCode, readsAsProse } from '../code/comments/codeLike';
import type { Prose } from '../prose/prose';
import { RichTextBuilder, type Source } from '../prose/richText';

/** What someone wrote for the reader within an example: a comment, or the value of a `description`. */
export interface Remark {
  paragraphs: Prose[];
  /** The code that it speaks of, and the lines of that. */
  code: string;
  context?: LineRange;
}

export interface Remarks {
  all: Remark[];
  /** The code that none of them speaks of. */
  otherCode: string;
}

/** A shorter example is taken in at a glance, with the paragraph that brings it. */
const FEWEST_LINES = 7;
const MOST_CONTEXT_LINES = 6;
const LONGEST_LINE = 1000;
const MAY_REMARK = /(?:#|\/\/|--) [^\n ]{1,80} |description/;
const COMMENT = /^\s*(?:#{1,2}|\/\/\/?|--)(?: +|$)/;
const TRAILING_COMMENT = /\S\s{1,80}(?:#|\/\/) +/;
const DESCRIPTION = /^\s*["']?description["']?: (["']?)/;
const SWITCHED_OFF = /^(?:export )?[\w.-]+(?: ?=|: ?\S*$)/;
/** `#` is also the prompt of root, and a command has none of these. */
const SENTENCE_SIGN = /^\p{Lu}\p{Ll}|\s(?:the|an?|to|of|for|is|are|be|in|if|and|or|with|your?)\s|[^\0-\u036f]{3}/u;

/** The remarks of a long example. Examples repeat each other, so those in `seen` count as code, and new ones join it. */
export function remarksOf(example: Source, seen: Set<string>): Remarks | undefined {
  if (!MAY_REMARK.test(example.text)) return undefined;
  const lines = example.text.trimEnd().split('\n');
  return lines.length < FEWEST_LINES ? undefined : new RemarkReader(example, lines, seen).read();
}

class RemarkReader {
  private readonly all: Remark[] = [];
  private readonly starts: number[] = [0];
  /** For each line, where its words start if it is a comment, or else 0. */
  private readonly wordStarts: number[];
  private readonly taken = new Set<number>();

  constructor(
    private readonly source: Source,
    private readonly lines: string[],
    private readonly seen: Set<string>,
  ) {
    lines.forEach((line, at) => this.starts.push(this.starts[at] + line.length + 1));
    this.wordStarts = lines.map(wordStartOf);
  }

  read(): Remarks | undefined {
    const { lines, all } = this;
    for (let at = 0; at < lines.length; at++) {
      if (this.wordStarts[at]) at = this.readComment(at) - 1;
      else if (lines[at].length < LONGEST_LINE) this.readCode(at);
    }
    return all.length ? { all, otherCode: lines.filter((_, at) => !this.taken.has(at)).join('\n') } : undefined;
  }

  /** A comment speaks of the code under it, or else of that above it. Returns the line after it. */
  private readComment(start: number): number {
    const { lines, wordStarts } = this;
    let end = start + 1;
    while (wordStarts[end]) end++;
    const texts = lines.slice(start, end).map((line, at) => line.slice(wordStarts[start + at]));
    if (this.seen.has(texts.join('\n')) || !texts.some(isSentence)) return end;
    this.seen.add(texts.join('\n'));
    const paragraphs: Prose[] = [];
    let builder = new RichTextBuilder(this.source);
    for (let at = start; at < end; at++) {
      this.taken.add(at);
      builder.copy(this.starts[at] + wordStarts[at], this.starts[at + 1] - 1);
      builder.space();
      if (at < end - 1 && !/[.#/]$/.test(lines[at].trimEnd())) continue;
      paragraphs.push(builder.build());
      builder = new RichTextBuilder(this.source);
    }
    const isCode = (at: number): boolean => Boolean(lines[at]?.trim()) && !wordStarts[at];
    let [from, to] = isCode(end) ? [end, end] : [start, start];
    while (isCode(to) && to - from < MOST_CONTEXT_LINES) to++;
    while (to === start && isCode(from - 1) && to - from < MOST_CONTEXT_LINES) from--;
    this.add(paragraphs, from, to);
    return end;
  }

  /** A description speaks of the key that holds it, and a comment at the end of a line of that line. */
  private readCode(at: number): void {
    const { lines } = this;
    const line = lines[at].trimEnd();
    const description = DESCRIPTION.exec(line);
    const opening = description ?? TRAILING_COMMENT.exec(line);
    if (!opening) return;
    const start = opening.index + opening[0].length;
    const end = description?.[1] ? line.lastIndexOf(description[1]) : line.length;
    const text = line.slice(start, end);
    if (this.seen.has(text) || !isSentence(text)) return;
    this.seen.add(text);
    const builder = new RichTextBuilder(this.source);
    builder.copy(this.starts[at] + start, this.starts[at] + end);
    const above = description ? lines.slice(Math.max(0, at - MOST_CONTEXT_LINES), at) : [];
    const key = above.findLastIndex((other) => other.search(/\S/) < line.search(/\S/));
    this.add([builder.build()], key < 0 ? at : at - above.length + key, at + 1, line.slice(0, description ? 0 : start));
  }

  /** `lastLine` stands for the last line of the code, if the remark is on that. */
  private add(paragraphs: Prose[], from: number, to: number, lastLine?: string): void {
    const code = this.lines.slice(from, to);
    if (lastLine !== undefined) code[code.length - 1] = lastLine;
    for (let at = from; at < to; at++) this.taken.add(at);
    const lineOf = (at: number): number => this.source.lineAt(this.starts[at]);
    this.all.push({
      paragraphs: paragraphs.map(({ text, anchors }) => ({ text, anchors })),
      code: code.join('\n').trim(),
      context: from < to ? { startLine: lineOf(from), endLine: lineOf(to - 1) } : undefined,
    });
  }
}

/** Code that was commented out counts as code. */
function wordStartOf(line: string): number {
  const start = COMMENT.exec(line)?.[0].length ?? 0;
  return start && !SWITCHED_OFF.test(line.slice(start)) && !isMostlyCode([line.slice(start)]) ? start : 0;
}

function isSentence(text: string): boolean {
  return SENTENCE_SIGN.test(text) && readsAsProse(text);
}
