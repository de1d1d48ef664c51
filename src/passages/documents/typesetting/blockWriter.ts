import { linesOf, type Line } from '../../prose/prose';
import { isColumnLabels, joinCells, RichTextBuilder, Source } from '../../prose/richText';
import { DocumentBuilder, type Document, type DocumentBlock, type Mark, type RichText } from '../blocks';
import { wordsOfValue } from '../markup/rewrite';

/** Makes blocks for a reader that goes through a text command by command. Offsets count in `text`. */
export class BlockWriter {
  readonly document = new DocumentBuilder();
  /** Its lines end in LF. */
  readonly text: string;
  /** How many lists and definitions are open. */
  depth = 0;
  private readonly source: Source;
  private builder: RichTextBuilder;
  private open = { kind: 'paragraph' as DocumentBlock['kind'], level: 0, depth: 0 };
  private cells: RichText[] = [];
  private code?: Line[];
  /** What values may still add, so that no file can blow up. */
  private budget: number;

  constructor(text: string) {
    this.source = new Source(linesOf(text));
    this.text = this.source.text;
    this.builder = new RichTextBuilder(this.source);
    this.budget = text.length + 10_000;
  }

  get kind(): DocumentBlock['kind'] {
    return this.open.kind;
  }

  copy(start: number, end: number): void {
    if (end <= start) return;
    if (this.code) for (const line of this.source.slice(start, end)) this.code.push(line);
    else this.builder.copy(start, end);
  }

  /** Adds text that stands for the command at an offset. */
  put(text: string, offset: number): void {
    if (!text || (this.budget -= text.length - 1) < 0) return;
    if (this.code) this.code.push({ ...this.source.slice(offset, offset)[0], text });
    else for (const word of wordsOfValue(text)) this.builder.put(word, offset);
  }

  beginStyle(style: Mark['style'], href?: string): void {
    this.builder.begin({ style, href });
  }

  endStyle(): void {
    this.builder.end();
  }

  /** Ends the open block. What follows is a paragraph, unless another kind is given. */
  start(kind: DocumentBlock['kind'] = 'paragraph', level = 0): void {
    const { document, open, code, cells } = this;
    const content = this.takeText();
    if (code) document.addCode(code, open.depth);
    else if (open.kind === 'row') document.add('row', joinCells([...cells, content]), open.depth);
    else document.add(open.kind, content, open.depth, open.level);
    // A term lies outside the definition that it opens.
    const depth = kind === 'heading' ? 0 : this.depth - Number(kind === 'term' || kind === 'signature');
    this.open = { kind, level, depth };
    [this.cells, this.code] = [[], kind === 'code' ? [] : undefined];
  }

  startItem(item: DocumentBlock['item']): void {
    this.start();
    this.document.startItem(item, this.depth - 1);
  }

  /** Ends the open block, and goes into a list or out of one. */
  nest(change: number): void {
    this.depth = Math.max(0, this.depth + change);
    this.start();
    this.document.endItem();
  }

  endCell(): void {
    if (this.open.kind === 'row') this.cells.push(this.takeText());
  }

  /** Drops the open row if it only labels the columns. */
  dropLabels(): void {
    this.endCell();
    if (isColumnLabels(this.cells)) this.cells = [];
  }

  addComment(start: number, end: number): void {
    this.document.addComment(this.text.slice(start, end), this.source.lineAt(start));
  }

  finish(): Document {
    this.start();
    return this.document;
  }

  private takeText(): RichText {
    const content = this.builder.build();
    this.builder = new RichTextBuilder(this.source);
    return content;
  }
}

const ACCENTS: Record<string, string> = {
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '"': '\u0308',
  c: '\u0327',
  ',': '\u0327',
  v: '\u030c',
};

/** TeX and Texinfo write an accent as a command before its letter. */
export function accented(accent: string, letter: string): string {
  return (letter + (ACCENTS[accent] ?? '')).normalize();
}
