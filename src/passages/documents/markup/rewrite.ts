import type { LineRange, Passage } from '../../../protocol/passage';
import { lineRangeOf, type Line, type Prose } from '../../prose/prose';
import type { Document, DocumentBlock } from '../blocks';
import type { Remark } from '../remarks';

/** What stands for a value that is filled in only when the page is built. */
export const UNKNOWN_VALUE = '…';

/** A text whose lines end in LF, and the way between its offsets and its 1-based lines and columns. */
export class LinedText {
  readonly text: string;
  private starts?: number[];

  constructor(text: string) {
    this.text = text.replace(/\r\n?/g, '\n');
  }

  lineAt(offset: number): number {
    return lastAtOrBefore(this.lineStarts, offset) + 1;
  }

  placeAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line, column: offset - this.startOf(line) + 1 };
  }

  startOf(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length;
  }

  endOf(line: number): number {
    return (this.lineStarts[line] ?? this.text.length + 1) - 1;
  }

  /** The stretches of lines between two offsets. */
  linesBetween(start: number, end: number): Line[] {
    const { line, column } = this.placeAt(start);
    const texts = this.text.slice(start, end).split('\n');
    return texts.map((text, at) => ({ text, line: line + at, column: at ? 1 : column }));
  }

  private get lineStarts(): number[] {
    if (this.starts) return this.starts;
    const starts = [0];
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1);
    return (this.starts = starts);
  }
}

/**
 * A new text made of pieces of a file, such as a page without its template code. A reader reads the new text, and
 * `restore` leads the places of what it found back to the file.
 */
export class Rewrite {
  private readonly pieces: string[] = [];
  /** For each piece: where it starts in the new text and in the file, and whether the file holds it. */
  private readonly starts: number[] = [];
  private readonly origins: number[] = [];
  private readonly isKept: boolean[] = [];
  private length = 0;
  private substituted = 0;
  private result?: LinedText;

  constructor(readonly file: LinedText) {}

  keep(start: number, end: number): void {
    if (end > start) this.append(this.file.text.slice(start, end), start, true);
  }

  /** Adds text that stands for the markup at an offset of the file. */
  put(text: string, offset: number): void {
    if (text) this.append(text, offset, false);
  }

  /** Adds the value of a variable. All values together may about double the file, so that no file can blow up. */
  substitute(value: string, offset: number): void {
    this.substituted += value.length;
    const words = this.substituted > this.file.text.length + 10_000 ? [UNKNOWN_VALUE] : wordsOfValue(value);
    for (const word of words) this.put(word, offset);
  }

  /** Nothing may be added once it has been asked for. */
  get text(): string {
    return this.rewritten.text;
  }

  restore(document: Document): Document {
    if (this.isUnchanged) return document;
    const blocks = document.blocks.filter(({ text }) => !isMostlyUnknown(text));
    return {
      ...document,
      blocks: blocks.map((block) => this.restoreBlock(block)),
      duplicateMarks: document.duplicateMarks.map((line) => this.rangeOf({ startLine: line, endLine: line }).endLine),
    };
  }

  restorePassage(passage: Passage): Passage {
    const restored = { ...passage, ...this.rangeOf(passage), anchors: this.anchorsOf(passage) };
    return passage.context ? { ...restored, context: this.rangeOf(passage.context) } : restored;
  }

  private get isUnchanged(): boolean {
    return this.pieces.length === 1 && this.isKept[0] && this.length === this.file.text.length;
  }

  private restoreBlock(block: DocumentBlock): DocumentBlock {
    const restored = { ...block, anchors: this.anchorsOf(block) };
    const range = block.text ? lineRangeOf(restored) : this.rangeOf(block);
    if (!block.codeLines) return { ...restored, ...range };
    const fences = this.rangeOf(block);
    restored.startLine = Math.min(range.startLine, fences.startLine);
    restored.endLine = Math.max(range.endLine, fences.endLine);
    if (block.remarks) restored.remarks = { ...block.remarks, all: block.remarks.all.map(this.restoreRemark, this) };
    return { ...restored, codeLines: this.rangeOf(block.codeLines) };
  }

  private restoreRemark({ paragraphs, code, context }: Remark): Remark {
    return {
      paragraphs: paragraphs.map((prose) => ({ text: prose.text, anchors: this.anchorsOf(prose) })),
      code,
      context: context && this.rangeOf(context),
    };
  }

  private anchorsOf({ text, anchors }: Prose): number[] {
    const restored: number[] = [];
    const add = (offset: number, position: number): void => {
      const { line, column } = this.file.placeAt(this.originOf(position));
      restored.push(offset, line, column);
    };
    for (let at = 0; at < anchors.length; at += 3) {
      const [offset, line] = [anchors[at], anchors[at + 1]];
      const start = this.rewritten.startOf(line) + anchors[at + 2] - 1;
      // A run ends in the space or separator that joins it to the next, which is not from the new text.
      const { length } = text.slice(offset, anchors[at + 3]).replace(/(?: ·)? $/, '');
      add(offset, start);
      for (let piece = lastAtOrBefore(this.starts, start) + 1; this.starts[piece] < start + length; piece++) {
        add(offset + this.starts[piece] - start, this.starts[piece]);
      }
    }
    return restored;
  }

  private rangeOf({ startLine, endLine }: LineRange): LineRange {
    const { rewritten, file } = this;
    const last = Math.max(rewritten.startOf(endLine), rewritten.endOf(endLine) - 1);
    const [from, to] = [rewritten.startOf(startLine), last].map((position) => file.lineAt(this.originOf(position)));
    return { startLine: Math.min(from, to), endLine: Math.max(from, to) };
  }

  private originOf(position: number): number {
    const piece = lastAtOrBefore(this.starts, position);
    return this.origins[piece] + (this.isKept[piece] ? position - this.starts[piece] : 0);
  }

  private get rewritten(): LinedText {
    return (this.result ??= new LinedText(this.pieces.join('')));
  }

  private append(text: string, origin: number, isKept: boolean): void {
    const last = this.pieces.length - 1;
    if (isKept && this.isKept[last] && this.origins[last] + this.pieces[last].length === origin) {
      this.pieces[last] += text;
    } else {
      this.pieces.push(text);
      this.starts.push(this.length);
      this.origins.push(origin);
      this.isKept.push(isKept);
    }
    this.length += text.length;
  }
}

/** Each word of a value is put at the place of its name, since the whole would reach far past it. */
export function wordsOfValue(value: string): string[] {
  return value.replace(/\s+/g, ' ').match(/\S{1,20}| /gu) ?? [];
}

function isMostlyUnknown(text: string): boolean {
  const unknown = text.split(UNKNOWN_VALUE).length - 1;
  return unknown > 0 && unknown > (text.match(/[\p{L}\p{N}]{2,}/gu)?.length ?? 0);
}

/** The index of the last of some rising numbers that is no greater than `value`, or 0. */
function lastAtOrBefore(numbers: readonly number[], value: number): number {
  let [low, high] = [0, numbers.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (numbers[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
