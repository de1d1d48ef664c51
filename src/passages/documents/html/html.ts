import { wordSet } from '../../../text/patterns';
import { DocumentBuilder, type DocumentBlock, type Document, type Mark, type RichText } from '../blocks';
import { linesOf, type Line } from '../../prose/prose';
import { RichTextBuilder, sliceRichText, Source } from '../../prose/richText';
import { scanHtml, type HtmlHandler } from './htmlScanner';
import type { InlineCopier } from '../markup/inlineRules';

export function readHtmlBlocks(text: string): Document {
  const document = new DocumentBuilder();
  new HtmlReader(document).read(linesOf(text), 0);
  return document;
}

export const INLINE_STYLES = new Map<string, Mark['style']>([
  ...['b', 'strong'].map((name) => [name, 'strong'] as const),
  ...['i', 'em', 'var'].map((name) => [name, 'emphasis'] as const),
  ...['code', 'tt', 'kbd', 'samp'].map((name) => [name, 'code'] as const),
]);
const HIDDEN = wordSet('script style nav svg template select textarea noscript');
const NESTING = wordSet('ul ol dl dd details blockquote');
const BREAKING = wordSet(
  `title h1 h2 h3 h4 h5 h6 p div pre hr li dt summary table caption tr td th body main section article aside header
  footer address figure figcaption form fieldset legend center button ul ol dl dd details blockquote`,
);

/** Reads HTML into blocks. In Markdown it comes in stretches, and an element may stay open from one to the next. */
export class HtmlReader implements HtmlHandler {
  private source = new Source([]);
  private builder = new RichTextBuilder(this.source);
  private outerDepth = 0;
  private readonly open: string[] = [];
  private hidden?: { name: string; count: number };
  /** The open heading or term, which may wrap its text in other blocks. */
  private leader?: { tag: string; kind: DocumentBlock['kind']; level: number };
  private code?: Line[];
  private row?: { cells: RichText[]; isHeader: boolean; isInCell?: boolean };

  constructor(
    private readonly document: DocumentBuilder,
    private readonly copy?: InlineCopier,
  ) {}

  get isInSummary(): boolean {
    return this.leader?.tag === 'summary';
  }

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
    if (this.code) for (const line of this.source.slice(start, end)) this.code.push(line);
    else if (this.copy) this.copy(this.builder, this.source.text.slice(start, end), start);
    else this.builder.copy(start, end);
  }

  entity(text: string, offset: number): void {
    if (this.hidden) return;
    if (this.code) this.code.push({ ...this.source.slice(offset, offset)[0], text: text.replace('\n', ' ') });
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
      if (name === this.leader?.tag || NESTING.has(name) || (rankOf(name) && this.leader?.kind === 'heading'))
        this.leader = undefined;
      if (name === 'li') this.document.endItem();
      if (name === 'details') this.document.endContainer();
      // Close what was left open inside it too.
      const inside = this.open.slice(-8).reverse().indexOf(name);
      this.open.length -= inside + 1;
    }
  }

  private openBlock(name: string): void {
    // A table that holds headings, lists, code or tables lays out the page; its cells are read as ordinary blocks.
    if (/^(?:tr|table|pre|h\d|[oud]l)$/.test(name)) this.endRow();
    this.endBlock(name);
    if ((name === 'dt' || name === 'dd') && this.open.at(-1) === 'dd') this.open.pop();
    if (NESTING.has(name)) {
      this.open.push(name);
      this.leader = undefined;
    }
    if (name === 'title' || rankOf(name)) {
      if (this.leader?.kind !== 'term') this.leader = { tag: name, kind: 'heading', level: rankOf(name) };
    } else if (name === 'dt' || name === 'summary') {
      this.leader = { tag: name, kind: 'term', level: 0 };
    } else if (name === 'li' && !this.row) {
      this.document.startItem(this.open.at(-1) === 'ol' ? 'number' : 'bullet', this.outerDepth + this.depth - 1);
    } else if (name === 'pre') this.code = [];
    else if (name === 'tr') this.row = { cells: [], isHeader: true };
    else if ((name === 'td' || name === 'th') && this.row) {
      this.row.isHeader &&= name === 'th';
      this.row.isInCell = true;
    }
  }

  private endBlock(tag?: string): void {
    if (this.row && tag !== 'td' && tag !== 'th') return this.builder.space();
    const content = this.builder.build();
    this.builder = new RichTextBuilder(this.source);
    if (this.row) {
      // An empty cell keeps its column, and the space between two cells has none.
      if (content.text || this.row.isInCell) this.row.cells.push(content);
      this.row.isInCell = false;
      return;
    }
    const depth = this.outerDepth + this.depth - Number(this.isInSummary);
    this.document.add(this.leader?.kind ?? 'paragraph', withoutAnchorSign(content), depth, this.leader?.level);
    if (content.text) this.leader = undefined;
  }

  private endRow(): void {
    if (!this.row) return;
    this.endBlock('td');
    const { cells, isHeader } = this.row;
    this.row = undefined;
    const kind = cells.filter(({ text }) => text).length > 1 ? 'row' : 'paragraph';
    this.document.addRow(cells, this.outerDepth + this.depth, isHeader, kind);
  }

  private endCode(): void {
    if (this.code) this.document.addCode(this.code, this.outerDepth + this.depth);
    this.code = undefined;
  }
}

/** The ¶ or # at the end of a heading, which links to it. */
function withoutAnchorSign(content: RichText): RichText {
  const link = content.marks.at(-1);
  const isSign = link?.href?.startsWith('#') && /^[¶#§]$/.test(content.text.slice(link.start));
  return isSign ? sliceRichText(content, 0, link!.start) : content;
}

function rankOf(name: string): number {
  return /^h[1-6]$/.test(name) ? Number(name[1]) : 0;
}

const FURNITURE = /(?<!\S)(?:(?:global-|site-)?nav(?:bar|header|footer)?|breadcrumbs?|toc|footer)(?!\S)/i;

/** Menus, and the ¶ link beside a heading. */
function isPageFurniture(name: string, attributes: Map<string, string>): boolean {
  if (name === 'a') return /\b(?:headerlink|hash-link|header-anchor)\b/.test(attributes.get('class') ?? '');
  if (name !== 'div' && name !== 'ul') return false;
  const [role = '', id = '', classes = ''] = ['role', 'id', 'class'].map((key) => attributes.get(key));
  // Only the id counts: Sphinx gives the class `sidebar` to a box of real text.
  return /^(?:navigation|search|contentinfo)$/.test(role) || id === 'sidebar' || FURNITURE.test(`${id} ${classes}`);
}
