import type { Mark, RichText } from '../documents/blocks';
import { joinProse, ProseBuilder, proseOf, sliceProse, type Line } from './prose';

/** Marked-up lines as one string, whose offsets lead back to the file. No line break parts stretches of one line. */
export class Source {
  readonly text: string;
  private readonly starts: number[] = [];
  private cursor = 0;

  constructor(private readonly lines: readonly Line[]) {
    let text = '';
    lines.forEach((line, at) => {
      if (at && line.line !== lines[at - 1].line) text += '\n';
      this.starts.push(text.length);
      text += line.text;
    });
    this.text = text;
  }

  /** The lines between two offsets; at least one. Quick when calls move through the text in order. */
  slice(start: number, end: number): Line[] {
    const { starts, lines } = this;
    while (this.cursor > 0 && starts[this.cursor] > start) this.cursor--;
    while (starts[this.cursor + 1] <= start) this.cursor++;
    const found: Line[] = [];
    for (let at = this.cursor; at === this.cursor || starts[at] <= end; at++) {
      const from = Math.max(0, start - starts[at]);
      const { text, line, column } = lines[at];
      found.push({ text: text.slice(from, end - starts[at]), line, column: column + from });
    }
    return found;
  }

  lineAt(offset: number): number {
    return this.slice(offset, offset)[0].line;
  }
}

type Style = Pick<Mark, 'style' | 'href'>;

/** Builds a block's text from the stretches of a source that are not markup. */
export class RichTextBuilder {
  private readonly prose = new ProseBuilder();
  private readonly marks: Mark[] = [];
  private readonly open: Mark[] = [];

  constructor(private readonly source: Source) {}

  copy(start: number, end: number, style?: Style): void {
    if (style) this.begin(style);
    let before: Line | undefined;
    for (const line of this.source.slice(start, end)) {
      if (before && before.line !== line.line) this.prose.space();
      this.prose.add(line.text, line.line, line.column);
      before = line;
    }
    if (style) this.end();
  }

  /** Adds text that stands for the markup at an offset, as a character does for its entity. */
  put(text: string, offset: number): void {
    const [{ line, column }] = this.source.slice(offset, offset);
    this.prose.add(text, line, column);
  }

  space(): void {
    this.prose.space();
  }

  begin({ style, href }: Style): void {
    this.open.push({ start: this.prose.length, end: 0, style, href });
  }

  /** Ends the mark begun last. */
  end(): void {
    const mark = this.open.pop();
    if (!mark || mark.start === this.prose.length || (!mark.style && mark.href === undefined)) return;
    mark.end = this.prose.length;
    this.marks.push(mark);
  }

  build(): RichText {
    while (this.open.length) this.end();
    const { text, anchors } = this.prose.build();
    // The builder adds a space only when the next word comes, which is after that word's mark began.
    for (const mark of this.marks) if (text[mark.start] === ' ') mark.start++;
    return { text, anchors, marks: this.marks };
  }
}

export function plainText(lines: readonly Line[]): RichText {
  const { text, anchors } = proseOf(lines);
  return { text, anchors, marks: [] };
}

export function sliceRichText(whole: RichText, start: number, end = whole.text.length): RichText {
  const part = sliceProse(whole, start, end);
  const from = whole.text[start] === ' ' ? start + 1 : start;
  const marks: Mark[] = [];
  for (let at = firstEndingAfter(whole.marks, from); whole.marks[at]?.start < end; at++) {
    const mark = whole.marks[at];
    const [markStart, markEnd] = [Math.max(0, mark.start - from), Math.min(part.text.length, mark.end - from)];
    if (markStart < markEnd) marks.push({ ...mark, start: markStart, end: markEnd });
  }
  return { ...part, marks };
}

function firstEndingAfter(marks: readonly Mark[], offset: number): number {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (marks[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

export const CELL_SEPARATOR = ' · ';

export function joinCells(cells: readonly RichText[]): RichText {
  const filled = cells.filter((cell) => cell.text);
  const marks: Mark[] = [];
  let offset = 0;
  for (const [column, cell] of cells.entries()) {
    if (!cell.text) continue;
    for (const mark of cell.marks) marks.push({ ...mark, start: mark.start + offset, end: mark.end + offset });
    marks.push({ start: offset, end: offset + cell.text.length, column });
    offset += cell.text.length + CELL_SEPARATOR.length;
  }
  const { text, anchors } = joinProse(filled, CELL_SEPARATOR);
  return { text, anchors, marks };
}

/** A header row that only labels its columns says nothing by itself. */
export function isColumnLabels(cells: readonly RichText[]): boolean {
  return cells.every((cell) => cell.text.split(' ', 5).length < 5);
}
