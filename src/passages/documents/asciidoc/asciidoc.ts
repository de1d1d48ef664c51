import { DocumentBuilder, type Document } from '../blocks';
import { linesOf, sliceLine, type Line } from '../../prose/prose';
import { LinedText } from '../markup/rewrite';
import { withAttributes } from './attributes';
import { readAsciidocInline } from './asciidocInline';
import { after, codeLines, indentedLines, isSignLine, type IndentedLine } from '../markup/lines';

export default function readAsciidoc(text: string): Document {
  const { rewrite, keywords } = withAttributes(new LinedText(text));
  const reader = new AsciidocReader(indentedLines(linesOf(rewrite.text)));
  reader.read();
  return { ...rewrite.restore(reader.document), keywords };
}

const HEADING = /^(={1,6}|#{1,6})\s+(?=\S)/;
const UNDERLINES = '=-~^+';
const ITEM = /^(?:(\*{1,5}|-)|(\.{1,5}|\d{1,3}\.|<\d{1,2}>))\s+(?=\S)/;
const TERM = /(?<=[^\s:;])(:{2,4}|;;)(?:\s+|$)/;
const ATTRIBUTES = /^\[(?:\[.*\]|[\w.#%,"][^\]]*)?\]$/;
/** An attribute's definition, or a macro such as include:: and image::. */
const SILENT = /^(?::!?[\w-]+!?:(?:\s|$)|[a-z]+::[^\s[]*\[.*\]$|<<<$)/;
const ADMONITION = /^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+/;

class AsciidocReader {
  readonly document = new DocumentBuilder();
  /** The markers of the open lists and the delimiters of the open blocks, outermost first. */
  private readonly open: { marker: string; isList: boolean; isQuestions?: boolean }[] = [];
  /** The line in brackets that stood before the next block. */
  private attributes = '';
  private isContinued = false;

  constructor(private readonly lines: IndentedLine[]) {}

  read(): void {
    for (let at = 0; at < this.lines.length;) {
      const { text, line } = this.lines[at];
      if (text.startsWith('//') && !isDelimiter(text)) this.document.addComment(text, line);
      else if (text === '+') this.isContinued = true;
      else if (ATTRIBUTES.test(text)) this.attributes += text;
      else if (text && !SILENT.test(text)) {
        at = this.readHeading(at) ?? this.readDelimited(at) ?? this.readText(at);
        this.attributes = '';
        continue;
      }
      at++;
    }
  }

  /** Each `read` method returns the next line to read. */
  private readHeading(at: number): number | undefined {
    const [line, underline] = [this.lines[at], this.lines[at + 1]?.text ?? ''];
    const marker = !line.indent && HEADING.exec(line.text);
    const rank = isSignLine(underline, 2) ? UNDERLINES.indexOf(underline[0]) + 1 : 0;
    const isUnderlined = rank && /^[^.\s]/.test(line.text) && Math.abs(line.text.length - underline.length) <= 2;
    if (!marker && (!isUnderlined || isDelimiter(line.text) || underline === this.innermostBlock())) return undefined;
    const title = marker ? after(line, marker[0].length) : line;
    this.closeLists();
    const content = readAsciidocInline([{ ...title, text: title.text.replace(/ =+$/, '') }]);
    this.document.add('heading', content, this.open.length, marker ? marker[1].length : rank);
    return at + (marker ? 1 : 2);
  }

  private readDelimited(at: number): number | undefined {
    const { lines, document, open } = this;
    const { text, line } = lines[at];
    if (text === "'''" || text === '---' || text === '***') {
      this.closeLists();
      document.addRule(line, open.length);
      return at + 1;
    }
    if (!isDelimiter(text)) return undefined;
    if (text === this.innermostBlock()) {
      this.closeLists();
      open.pop();
      return at + 1;
    }
    this.attach();
    if (text === '--' || '=*_'.includes(text[0])) {
      open.push({ marker: text, isList: false });
      return at + 1;
    }
    const closing = text.startsWith('```') ? '```' : text;
    let end = at + 1;
    while (end < lines.length && lines[end].text !== closing) end++;
    const body = lines.slice(at + 1, end);
    if (text[0] === '/') for (const comment of body) document.addComment(comment.text, end + 1);
    else if (text[0] === '|') this.readTable(body);
    else if (text[0] !== '+') {
      document.addCode(codeLines(body), open.length, { startLine: line, endLine: Math.min(end + 1, lines.length) });
    }
    return end + 1;
  }

  private readText(start: number): number {
    const { lines, document, open } = this;
    let first = lines[start];
    const item = ITEM.exec(first.text);
    const term = !item && !first.indent && TERM.exec(first.text);
    if (term) {
      this.openItem(term[1]);
      document.add('term', readAsciidocInline([sliceLine(first, 0, term.index)]), open.length - 1);
      const added = document.blocks.at(-1);
      if (added?.kind === 'term' && open.at(-1)?.isQuestions) added.isQuestion = true;
      first = after(first, term.index + term[0].length);
      this.isContinued = !first.text;
      if (!first.text) return start + 1;
    } else if (item) {
      this.openItem(item[1] ?? item[2].replace(/\d+/, '1'));
      document.startItem(item[1] ? 'bullet' : 'number', open.length - 1, item[2]);
      first = after(first, item[0].length);
    } else if (/^\.[^\s.]/.test(first.text)) {
      const wasContinued = this.isContinued;
      this.attach();
      const isCollapsible = `${this.attributes}${lines[start + 1]?.text}`.includes('%collapsible');
      const title = readAsciidocInline([after(first, 1)]);
      title.marks.push({ start: 0, end: title.text.length, style: 'strong' });
      document.add(isCollapsible ? 'term' : 'paragraph', title, open.length);
      this.isContinued = wasContinued;
      return start + 1;
    }

    const isLiteral =
      !item && !term && (/^\[(?:source|literal|listing)/.test(this.attributes) || this.isLiteral(first));
    if (!item && !term) this.attach();
    let end = start + 1;
    while (lines[end]?.text && !this.interrupts(lines[end], isLiteral)) end++;
    const rest = lines.slice(start + 1, end);
    if (isLiteral) {
      document.addCode(codeLines([first, ...rest]), open.length);
    } else {
      const body = [after(first, ADMONITION.exec(first.text)?.[0].length ?? 0), ...rest];
      const prose = body.filter(({ text }) => !text.startsWith('//') && !SILENT.test(text));
      for (const { text, line } of rest) if (text.startsWith('//')) document.addComment(text, line);
      document.add('paragraph', readAsciidocInline(prose), open.length);
    }
    document.endItem();
    return end;
  }

  private isLiteral({ indent }: IndentedLine): boolean {
    return indent > 0 && !(this.isContinued && this.document.blocks.at(-1)?.kind === 'term');
  }

  private interrupts({ text, indent }: IndentedLine, isLiteral: boolean): boolean {
    if (text === '+' || isDelimiter(text) || (!indent && ATTRIBUTES.test(text))) return true;
    const isInList = this.open.at(-1)?.isList ?? false;
    return (isInList && !indent && TERM.test(text)) || ((isInList || !isLiteral) && ITEM.test(text));
  }

  private readTable(body: IndentedLine[]): void {
    const cells: Line[][] = [];
    let width = 0;
    for (const line of body) {
      // A cell's bar may follow its span, alignment and style, as in `2+^a|`.
      const bars = Array.from(line.text.matchAll(/(?:(?<!\S)[\d.*+<>^]{0,9}[adehlms]?)?(?<!\\)\|/g));
      if (bars[0]?.index !== 0) (cells.at(-1) ?? cells[cells.push([]) - 1]).push(sliceLine(line, 0, bars[0]?.index));
      bars.forEach((bar, at) => cells.push([sliceLine(line, bar.index + bar[0].length, bars[at + 1]?.index)]));
      if (!width && !bars.length && !line.text) cells.length = 0;
      width ||= bars.length;
    }
    const declared = /cols="?([^"\]]*)/.exec(this.attributes)?.[1];
    if (declared) width = Number(/^(\d+)(?:\*|$)/.exec(declared)?.[1]) || declared.split(/[,;]/).length;
    for (let at = 0; at < cells.length; at += width || 1) {
      const texts = cells.slice(at, at + (width || 1)).map(readAsciidocInline);
      const isHeader = !at && (this.attributes.includes('header') || body[1]?.text === '') && cells.length > width;
      this.document.addRow(texts, this.open.length, isHeader);
    }
  }

  private openItem(marker: string): void {
    const { open } = this;
    const same = open.findLastIndex((outer) => !outer.isList || outer.marker === marker);
    if (open[same]?.isList) open.length = same + 1;
    else open.push({ marker, isList: true, isQuestions: this.attributes.includes('qanda') });
    this.isContinued = false;
  }

  /** A block ends the lists before it, unless a `+` joins it to their last item. */
  private attach(): void {
    if (!this.isContinued) this.closeLists();
    this.isContinued = false;
  }

  private closeLists(): void {
    while (this.open.at(-1)?.isList) this.open.pop();
  }

  private innermostBlock(): string | undefined {
    return this.open.findLast(({ isList }) => !isList)?.marker;
  }
}

function isDelimiter(text: string): boolean {
  return (isSignLine(text, 4) && '-.=*_+/'.includes(text[0])) || /^(?:--$|\|={3,}$|```)/.test(text);
}
