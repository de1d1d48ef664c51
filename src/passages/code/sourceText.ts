import type { LineRange } from '../../protocol/passage';
import { ProseBuilder, type Prose } from '../prose/prose';
import { lastAtMost, type Span } from './outline/outline';

/** A file's text, whose lines end in `\n`, and the way from its offsets to lines and columns. */
export class SourceText {
  private readonly lineStarts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  get lineCount(): number {
    return this.lineStarts.length;
  }

  /** 1-based. */
  lineAt(offset: number): number {
    return lastAtMost(this.lineStarts, offset) + 1;
  }

  startOf(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length + 1;
  }

  /** The start of a line: enough to judge it by, however long it is. Empty outside the file. */
  headOf(line: number): string {
    const start = this.startOf(line);
    return this.text.slice(start, Math.min(this.startOf(line + 1) - 1, start + LONGEST_HEAD));
  }

  /** What stands before an offset, on its line and the ones above. */
  before(offset: number, length: number): string {
    return this.text.slice(Math.max(0, offset - length), offset);
  }

  linesOf({ start, end }: Span): LineRange {
    return { startLine: this.lineAt(start), endLine: this.lineAt(Math.max(start, end - 1)) };
  }

  proseOf({ start, end }: Span): Prose {
    const builder = new ProseBuilder();
    this.copy(start, end, builder);
    return builder.build();
  }

  copy(start: number, end: number, builder: ProseBuilder): void {
    for (let line = this.lineAt(start), at = start; at < end; at = this.startOf(++line)) {
      if (at > start) builder.space();
      builder.add(this.text.slice(at, Math.min(end, this.startOf(line + 1))), line, at - this.startOf(line) + 1);
    }
  }

  /** Adds text that stands for what the file has at an offset, as a character does for its escape. */
  put(text: string, offset: number, builder: ProseBuilder): void {
    const line = this.lineAt(offset);
    builder.add(text, line, offset - this.startOf(line) + 1);
  }
}

const LONGEST_HEAD = 300;
