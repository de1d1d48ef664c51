import { DocumentBuilder, type Document } from '../blocks';
import { readsAsProse } from '../../code/comments/codeLike';
import { linesOf, type Line } from '../../prose/prose';
import { plainText } from '../../prose/richText';
import { after, codeLines, HeadingStyles, indentedLines, isSignLine, type IndentedLine } from '../markup/lines';
import { LinedText } from '../markup/rewrite';
import { kindOfDirective } from './directives';
import { withSubstitutions } from './substitutions';
import { readRstInline } from './rstInline';
import { readRstTable } from './rstTables';

export default function readRst(text: string): Document {
  const rewrite = withSubstitutions(new LinedText(text));
  const document = new DocumentBuilder();
  readRstLines(linesOf(rewrite.text), document);
  return rewrite.restore(document);
}

export function readRstLines(lines: readonly Line[], document: DocumentBuilder): void {
  new RstReader(indentedLines(lines), document).read();
}

const ITEM = /^(?:[*+•-]|(\(?(?:\d{1,3}|#|[a-z])[.)]))(?:\s+|$)/;
const FIELD = /^:([^:`]{1,100}):(?:\s+|$)/;
const DIRECTIVE = /^\.\.\s+(?:\w+:(?!:))?([\w-]+) ?::(?:\s+|$)/;
const FOOTNOTE = /^\.\.\s+\[[^\]]{1,40}\]\s+/;

/** Depth is indentation, so one pass without recursion reads any nesting. */
class RstReader {
  private readonly styles = new HeadingStyles();

  constructor(
    private readonly lines: IndentedLine[],
    private readonly document: DocumentBuilder,
  ) {}

  read(): void {
    for (let at = 0; at < this.lines.length;) at = this.lines[at].text ? this.readBlock(at) : at + 1;
  }

  /** Each `read` method returns the next line to read, which may be the same one without its marker. */
  private readBlock(at: number): number {
    const { lines, document } = this;
    const line = lines[at];
    if (/^(?:\.\.|__)(?:\s|$)/.test(line.text)) return this.readExplicit(at);
    const end = this.readHeading(at) ?? readRstTable(lines, at, document);
    if (end !== undefined) return end;
    if (isSignLine(line.text, 4)) {
      document.addRule(line.line, line.indent);
      return at + 1;
    }
    const item = ITEM.exec(line.text);
    if (item) {
      document.startItem(item[1] ? 'number' : 'bullet', line.indent, item[1]);
      lines[at] = after(line, item[0].length);
      if (!lines[at].text || !ITEM.test(lines[at].text)) return at;
      // A row of a list-table opens two lists on one line.
      lines[at] = after(lines[at], ITEM.exec(lines[at].text)?.[0].length ?? 0);
    }
    if (!line.text.startsWith('>>>')) return this.readParagraph(at);
    let last = at;
    while (lines[last + 1]?.text) last++;
    document.addCode(codeLines(lines.slice(at, last + 1)), line.indent);
    return last + 1;
  }

  private readHeading(at: number): number | undefined {
    const { lines } = this;
    const isOverlined = isSignLine(lines[at].text) && lines[at + 2]?.text === lines[at].text;
    const start = at + Number(isOverlined);
    // A title may not wrap, but long questions do.
    const end = isOverlined || isUnderline(lines[start + 1], lines[start]) ? start + 1 : start + 2;
    const title = lines.slice(start, end);
    if (title.some(({ text }) => !text || isSignLine(text)) || !isUnderline(lines[end], lines[at])) return undefined;
    if (title.length > 1 && !title[1].text.endsWith('?')) return undefined;
    this.document.add('heading', readRstInline(title), 0, this.styles.levelOf(lines[end].text[0] + isOverlined));
    return end + 1;
  }

  private readParagraph(start: number): number {
    const { lines, document } = this;
    const { indent } = lines[start];
    const field = FIELD.exec(lines[start].text);
    let end = start + 1;
    while (lines[end]?.text && (field ? lines[end].indent > indent : lines[end].indent === indent)) end++;
    const body = lines.slice(start, end).map((line) => (line.text.startsWith('| ') ? after(line, 2) : line));
    if (field) {
      // Fields before the title are metadata.
      if (!document.blocks.length) return end;
      document.startItem('bullet', indent);
      body[0] = after(body[0], 1);
    }
    const last = body[body.length - 1];
    const leadsToCode = last.text.endsWith('::');
    if (leadsToCode) body[body.length - 1] = { ...last, text: last.text.slice(0, /\S::$/.test(last.text) ? -1 : -2) };
    const isTerm = !leadsToCode && Boolean(lines[end]?.text) && lines[end].indent > indent;
    document.add(isTerm ? 'term' : 'paragraph', readRstInline(body), indent);
    document.endItem();
    return leadsToCode ? this.readCode(end, indent) : end;
  }

  private readExplicit(at: number): number {
    const { lines, document } = this;
    const line = lines[at];
    const footnote = FOOTNOTE.exec(line.text);
    if (footnote) return this.readArgument(at, footnote[0].length);
    const [marker, name] = DIRECTIVE.exec(line.text) ?? [];
    const kind = marker ? kindOfDirective(name) : 'silent';
    if (!marker || kind === 'silent') {
      const end = line.text === '..' && !lines[at + 1]?.text ? at + 1 : this.endOfBody(at + 1, line.indent);
      for (const { text, line } of lines.slice(at, end)) document.addComment(text, line);
      return end;
    }
    let options = at + 1;
    while (lines[options]?.text && lines[options].indent > line.indent && !FIELD.test(lines[options].text)) options++;
    for (let option = options; lines[option]?.text && lines[option].indent > line.indent; option++) {
      lines[option] = { ...lines[option], text: '' };
    }
    if (kind === 'code') return this.readCode(at + 1, line.indent);
    // The body is indented, but lies no deeper in the document than its directive.
    if (kind !== 'wrapper') document.startItem(undefined, line.indent);
    const argument = [after(line, marker.length), ...lines.slice(at + 1, options)];
    if (kind === 'signature') document.add('signature', plainText([withoutParameters(argument[0])]), line.indent);
    else if (name === 'rubric') document.add('heading', readRstInline(argument), line.indent, RUBRIC_LEVEL);
    else if (kind === 'titled') document.add('term', readRstInline(argument), line.indent);
    else return kind === 'wrapper' ? at + 1 : this.readArgument(at, marker.length);
    return options;
  }

  /** Text that starts on a directive's line goes on in the indented lines below. */
  private readArgument(at: number, markerLength: number): number {
    const [line, next] = [this.lines[at], this.lines[at + 1]];
    const indent = next?.text && next.indent > line.indent ? next.indent : line.indent + 3;
    this.lines[at] = { ...after(line, markerLength), indent };
    return this.lines[at].text ? this.readParagraph(at) : at + 1;
  }

  private readCode(start: number, indent: number): number {
    const end = this.endOfCode(start, indent);
    this.document.addCode(codeLines(this.lines.slice(start, end)), indent + 1);
    return end;
  }

  /** In a list item, the prose after the code is indented too, only less than the code. */
  private endOfCode(start: number, indent: number): number {
    const { lines } = this;
    const end = this.endOfBody(start, indent);
    let codeIndent: number | undefined;
    for (let at = start; at < end; at++) {
      if (!lines[at].text) continue;
      codeIndent ??= lines[at].indent;
      if (lines[at].indent < codeIndent && !lines[at - 1].text && readsAsProse(lines[at].text)) return at;
    }
    return end;
  }

  private endOfBody(start: number, indent: number): number {
    let end = start;
    while (end < this.lines.length && (!this.lines[end].text || this.lines[end].indent > indent)) end++;
    return end;
  }
}

/** Below any section. */
const RUBRIC_LEVEL = 100;

function isUnderline(line: IndentedLine | undefined, title: IndentedLine): boolean {
  return line?.indent === title.indent && isSignLine(line.text, Math.min(3, Math.max(2, title.text.length)));
}

function withoutParameters(signature: IndentedLine): IndentedLine {
  return { ...signature, text: signature.text.replace(/(?<=\w)\(.*/s, '') };
}
