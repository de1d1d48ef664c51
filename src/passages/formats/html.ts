import { DocumentBuilder, type Block, type Document, type Mark, type RichText } from '../blocks';
import { linesOf, type Line } from '../prose';
import { isColumnLabels, joinCells, RichTextBuilder, Source } from '../richText';
import { scanHtml, type HtmlHandler } from './htmlScanner';

export function readHtml(text: string): Document {
  const document = new DocumentBuilder();
  new HtmlReader(document).read(linesOf(text), 0);
  return document;
}

const names = (list: string): Set<string> => new Set(list.split(' '));

export const INLINE_STYLES = new Map<string, Mark['style']>([
  ...['b', 'strong'].map((name) => [name, 'strong'] as const),
  ...['i', 'em', 'var'].map((name) => [name, 'emphasis'] as const),
  ...['code', 'tt', 'kbd', 'samp'].map((name) => [name, 'code'] as const),
]);
const HIDDEN = names('script style nav svg template select textarea noscript');
const NESTING = names('ul ol dl dd details blockquote');
const BREAKING = names(
  `title h1 h2 h3 h4 h5 h6 p div pre hr li dt summary table caption tr td th body main section article aside header \
footer address figure figcaption form fieldset legend center button ul ol dl dd details blockquote`,
);

/** Reads HTML into blocks. In Markdown it comes in stretches, and an element may stay open from one to the next. */
export class HtmlReader implements HtmlHandler {
  private source = new Source([]);
  private builder = new RichTextBuilder(this.source);
  private outerDepth = 0;
  private readonly open: string[] = [];
  private hidden?: { name: string; count: number };
  private kind: Block['kind'] = 'paragraph';
  private level = 0;
  private code?: Line[];
  private row?: { cells: RichText[]; isHeader: boolean };

  constructor(private readonly document: DocumentBuilder) {}

  /** How many lists, definitions, quotes and `<details>` are open. */
  get depth(): number {
    return this.open.length;
  }

  read(lines: readonly Line[], outerDepth: number): void {
    this.source = new Source(lines);
    this.builder = new RichTextBuilder(this.source);
    this.outerDepth = outerDepth;
    scanHtml(this.source.text, this);
    this.endCode();
    this.endRow();
    this.endBlock();
    this.hidden = undefined;
  }

  text(start: number, end: number): void {
    if (this.hidden) return;
    if (this.code) for (const line of this.source.slice(start, end)) this.addCode(line);
    else this.builder.copy(start, end);
  }

  entity(text: string, offset: number): void {
    if (this.hidden) return;
    if (this.code) this.addCode({ ...this.source.slice(offset, offset)[0], text });
    else this.builder.put(text, offset);
  }

  comment(text: string, end: number): void {
    this.document.addComment(text, this.source.lineAt(end));
  }

  openTag(name: string, attributes: Map<string, string>): void {
    if (this.hidden) {
      if (name === this.hidden.name) this.hidden.count++;
    } else if (HIDDEN.has(name) || isPageFurniture(name, attributes)) {
      this.hidden = { name, count: 1 };
    } else if (this.code) {
      return;
    } else if (name === 'a' || INLINE_STYLES.has(name)) {
      this.builder.begin({ style: INLINE_STYLES.get(name), href: attributes.get('href') });
    } else if (name === 'br' || name === 'img') {
      this.builder.space();
    } else if (BREAKING.has(name)) {
      this.openBlock(name);
    }
  }

  closeTag(name: string): void {
    if (this.hidden) {
      if (name === this.hidden.name && --this.hidden.count === 0) this.hidden = undefined;
    } else if (this.code) {
      if (name === 'pre') this.endCode();
    } else if (name === 'a' || INLINE_STYLES.has(name)) {
      this.builder.end();
    } else if (BREAKING.has(name)) {
      if (name === 'tr' || name === 'table') this.endRow();
      this.endBlock(name);
      if (name === 'li') this.document.endItem();
      if (name === 'details') this.document.endContainer();
      if (name === 'dl' && this.open.at(-1) === 'dd') this.open.pop();
      if (name === this.open.at(-1)) this.open.pop();
    }
  }

  private openBlock(name: string): void {
    // A table that holds headings, code or tables lays out the page; its cells are read as ordinary blocks.
    if (/^(?:tr|table|pre|h\d)$/.test(name)) this.endRow();
    this.endBlock(name);
    if ((name === 'dt' || name === 'dd') && this.open.at(-1) === 'dd') this.open.pop();
    if (NESTING.has(name)) this.open.push(name);
    const depth = this.outerDepth + this.depth;
    if (name === 'title' || /^h\d$/.test(name)) {
      if (this.kind !== 'term') [this.kind, this.level] = ['heading', Number(name[1]) || 0];
    } else if (name === 'dt' || name === 'summary') this.kind = 'term';
    else if (name === 'li' && !this.row)
      this.document.startItem(this.open.at(-1) === 'ol' ? 'number' : 'bullet', depth - 1);
    else if (name === 'pre') this.code = [];
    else if (name === 'tr') this.row = { cells: [], isHeader: true };
    else if (name === 'td' && this.row) this.row.isHeader = false;
  }

  private endBlock(tag?: string): void {
    if (this.row && tag !== 'td' && tag !== 'th') return this.builder.space();
    const content = this.builder.build();
    this.builder = new RichTextBuilder(this.source);
    if (this.row) return void this.row.cells.push(content);
    const isSummary = this.kind === 'term' && this.open.at(-1) === 'details';
    this.document.add(this.kind, content, this.outerDepth + this.depth - Number(isSummary), this.level);
    // A term or heading may wrap its text in another block.
    if (content.text || !tag || !/^(?:p|div|button|h\d)$/.test(tag) || this.kind === 'heading') {
      if (content.text || tag !== 'button') [this.kind, this.level] = ['paragraph', 0];
    }
  }

  private endRow(): void {
    if (!this.row) return;
    this.endBlock('td');
    const { cells, isHeader } = this.row;
    this.row = undefined;
    if (!isHeader || !isColumnLabels(cells)) this.document.add('row', joinCells(cells), this.outerDepth + this.depth);
  }

  private addCode(line: Line): void {
    const last = this.code?.at(-1);
    if (last?.line === line.line) last.text += line.text;
    else this.code?.push(line);
  }

  private endCode(): void {
    if (this.code) this.document.addCode(this.code, this.outerDepth + this.depth);
    this.code = undefined;
  }
}

/** Menus, and the ¶ link beside a heading. */
function isPageFurniture(name: string, attributes: Map<string, string>): boolean {
  if (name === 'a') return /\b(?:headerlink|hash-link|header-anchor)\b/.test(attributes.get('class') ?? '');
  return (name === 'div' || name === 'ul') && attributes.get('role') === 'navigation';
}
