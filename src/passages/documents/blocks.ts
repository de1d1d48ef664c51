import type { AnswerSpan, LineRange } from '../../protocol/passage';
import { anyOf, sequence } from '../../text/patterns';
import { lineRangeOf, ProseBuilder, type Line, type Prose } from '../prose/prose';
import { isColumnLabels, joinCells, Source } from '../prose/richText';
import { remarksOf, type Remarks } from './remarks';

/** What every document reader yields, so that packing and FAQ detection know no markup. */
export interface Document {
  blocks: DocumentBlock[];
  /** The lines on which a comment that holds `gloss-allow-duplicate` ends. */
  duplicateMarks: number[];
  /** A comment at the top says that a tool wrote it. */
  generated: boolean;
  /** Other names for the whole page, such as its aliases. */
  keywords?: string;
  /** Its front matter gives a date, as a blog post's does. */
  dated?: boolean;
}

export interface DocumentBlock extends RichText {
  /**
   * A `term` names the deeper blocks after it: a definition list's term, or a `<summary>`. A `signature` does too, and
   * also titles them. A `rule` is a horizontal line, and has no text.
   */
  kind: 'heading' | 'paragraph' | 'term' | 'signature' | 'row' | 'code' | 'rule';
  /** A heading's rank; lower ones enclose higher ones. */
  level: number;
  /** Greater inside a list item, quote or definition than at its start. Only comparisons mean anything. */
  depth: number;
  /** Set on the first block of a list item. */
  item?: 'bullet' | 'number';
  /** The number that such an item is written with. */
  number?: number;
  /** On a table's first row: the labels of the columns, which are no block, or the row itself if it is the header. */
  header?: RichText | 'self';
  /** The markup itself says that this term is a question. */
  isQuestion?: boolean;
  /** All of a `code` block, with its line breaks and indentation. Its `text` is only its first line with a word. */
  code?: string;
  /** The lines of `code`, which leave out any fences. */
  codeLines?: LineRange;
  /** The sentences within `code`. */
  remarks?: Remarks;
  startLine: number;
  endLine: number;
}

export interface RichText extends Prose {
  /** By rising end. */
  marks: Mark[];
}

/** A styled or linked stretch of a text. Marks may overlap. */
export interface Mark extends Omit<AnswerSpan, 'text'> {
  start: number;
  end: number;
}

const FILE_IS_GENERATED = /\b(?:file|page|document) (?:is|was|has been) (?:auto(?:matically)?[- ]?)?generated/;
const DO_NOT_EDIT = /\bdo not (?:edit|modify)/;
const GENERATED = anyOf(
  [
    /@generated\b/,
    FILE_IS_GENERATED,
    sequence([/\bgenerated (?:by|from|file)\b[^]*/, DO_NOT_EDIT]),
    sequence([DO_NOT_EDIT, /\b[^]*generated\b/]),
  ],
  'i',
);

/** Whether a comment says that a tool wrote its file. */
export function saysGenerated(comment: string): boolean {
  return GENERATED.test(comment.slice(0, 500));
}

/** Collects the blocks of one document in order. */
export class DocumentBuilder implements Document {
  readonly blocks: DocumentBlock[] = [];
  readonly duplicateMarks: number[] = [];
  generated = false;
  keywords?: string;
  private openedItem?: { item: DocumentBlock['item']; depth: number; number?: number };
  private labels?: RichText;
  private readonly remarked = new Set<string>();

  /** The next block takes this depth, and starts a list item if one is given. */
  startItem(item: DocumentBlock['item'], depth: number, marker = ''): void {
    this.openedItem = { item, depth, number: Number(/\d+/.exec(marker)?.[0] ?? 1) };
  }

  endItem(): void {
    this.openedItem = undefined;
  }

  /** A duplicate mark just before `</details>` is about the entry inside, so it moves up to the last block's line. */
  endContainer(): void {
    const [marks, last] = [this.duplicateMarks, this.blocks.at(-1)];
    if (last && marks[marks.length - 1] > last.endLine) marks[marks.length - 1] = last.endLine;
  }

  /** Adds a block unless its text is empty. */
  add(kind: DocumentBlock['kind'], content: RichText, depth: number, level = 0): void {
    if (content.text) this.push(kind, content, depth, level, lineRangeOf(content));
  }

  addRow(cells: readonly RichText[], depth: number, isHeader = false, kind: DocumentBlock['kind'] = 'row'): void {
    const content = joinCells(cells);
    if (!content.text) return;
    if (isHeader && isColumnLabels(cells)) return void (this.labels = content);
    const header = isHeader ? 'self' : this.labels;
    const block = this.push(kind, content, depth, 0, lineRangeOf(content));
    if (header) block.header = header;
  }

  /** Several stretches may share a line, as between HTML tags. `range` includes the fences, if there are any. */
  addCode(stretches: readonly Line[], depth: number, range?: LineRange): void {
    const first = stretches.find(({ text }) => text.trim());
    if (!first) return;
    const source = new Source(stretches.filter(({ line }) => line >= first.line));
    const lines = source.text.trimEnd().split('\n');
    const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
    const opening = new ProseBuilder();
    const worded = stretches.find(({ text }) => /\p{L}/u.test(text)) ?? first;
    for (const { text, line, column } of stretches) if (line === worded.line) opening.add(text, line, column);
    const last = stretches.findLast(({ text }) => text.trim()) ?? first;
    const codeLines = { startLine: first.line, endLine: last.line };
    const block = this.push('code', { ...opening.build(), marks: [] }, depth, 0, range ?? codeLines);
    block.codeLines = codeLines;
    block.remarks = remarksOf(source, this.remarked);
    block.code = lines.map((line) => line.slice(indent).trimEnd()).join('\n');
  }

  addRule(line: number, depth: number): void {
    this.push('rule', { text: '', anchors: [], marks: [] }, depth, 0, { startLine: line, endLine: line });
  }

  addComment(text: string, endLine: number): void {
    if (text.includes('gloss-allow-duplicate')) this.duplicateMarks.push(endLine);
    this.generated ||= this.blocks.length < 2 && saysGenerated(text);
  }

  private push(
    kind: DocumentBlock['kind'],
    { text, anchors, marks }: RichText,
    depth: number,
    level: number,
    { startLine, endLine }: LineRange,
  ): DocumentBlock {
    const item = this.openedItem?.item;
    depth = this.openedItem?.depth ?? depth;
    const block: DocumentBlock = {
      kind,
      text,
      anchors,
      marks,
      level,
      depth,
      item,
      code: undefined,
      startLine,
      endLine,
    };
    if (item === 'number') block.number = this.openedItem?.number;
    this.blocks.push(block);
    this.labels = undefined;
    this.openedItem = undefined;
    return block;
  }
}
