/** Text taken from a file, with the anchors (see `Passage`) that lead back to it. */
export interface Prose {
  text: string;
  anchors: number[];
}

/** A stretch of one line of a file. The line and the UTF-16 column are 1-based. */
export interface Line {
  text: string;
  line: number;
  column: number;
}

const ODD_SPACE = /\s{2,}|[^\S ]/g;

/** Builds prose from pieces of a file. White space becomes single spaces, with none at either end. */
export class ProseBuilder {
  private text = '';
  private readonly anchors: number[] = [];
  private spaceIsDue = false;

  /** Appends text that starts at this place in the file and stays on its line. */
  add(piece: string, line: number, column: number): this {
    let start = 0;
    ODD_SPACE.lastIndex = 0;
    for (let gap = ODD_SPACE.exec(piece); gap; gap = ODD_SPACE.exec(piece)) {
      this.addRun(piece.slice(start, gap.index), line, column + start);
      this.spaceIsDue = true;
      start = gap.index + gap[0].length;
    }
    this.addRun(start ? piece.slice(start) : piece, line, column + start);
    return this;
  }

  /** Keeps the next piece from running into the last, as at the end of a line. */
  space(): this {
    this.spaceIsDue = true;
    return this;
  }

  get length(): number {
    return this.text.length;
  }

  build(): Prose {
    return { text: this.text, anchors: this.anchors };
  }

  private addRun(run: string, line: number, column: number): void {
    if (!run) return;
    const start = run.charCodeAt(0) === 32 ? 1 : 0;
    const end = run.charCodeAt(run.length - 1) === 32 ? run.length - 1 : run.length;
    if (start) this.spaceIsDue = true;
    if (start >= end) return;
    if (this.spaceIsDue && this.text) this.text += ' ';
    const { anchors } = this;
    const last = anchors.length - 3;
    const runsOn =
      last >= 0 &&
      anchors[last + 1] === line &&
      anchors[last + 2] + this.text.length - anchors[last] === column + start;
    if (!runsOn) anchors.push(this.text.length, line, column + start);
    this.text += run.slice(start, end);
    this.spaceIsDue = end < run.length;
  }
}

/** The 1-based line and column in the file of the character at an offset into the text. */
export function placeOf({ anchors }: Pick<Prose, 'anchors'>, offset: number): { line: number; column: number } {
  const at = anchorAt(anchors, offset);
  return { line: anchors[at + 1], column: anchors[at + 2] + offset - anchors[at] };
}

/** The first and last line of prose that is not empty. */
export function lineRangeOf({ anchors }: Prose): { startLine: number; endLine: number } {
  let startLine = anchors[1];
  let endLine = startLine;
  // The cells of a table's row may each wrap, so lines need not rise.
  for (let at = 4; at < anchors.length; at += 3) {
    startLine = Math.min(startLine, anchors[at]);
    endLine = Math.max(endLine, anchors[at]);
  }
  return { startLine, endLine };
}

export function proseOf(lines: readonly Line[]): Prose {
  const builder = new ProseBuilder();
  for (const { text, line, column } of lines) builder.add(text, line, column).space();
  return builder.build();
}

/** The part between two offsets, without white space at its ends. */
export function sliceProse({ text, anchors }: Prose, start: number, end = text.length): Prose {
  const part = text.slice(start, end).trimEnd();
  const trimmed = part.trimStart();
  if (!trimmed) return { text: '', anchors: [] };
  const from = start + part.length - trimmed.length;
  const first = anchorAt(anchors, from);
  const kept = [0, anchors[first + 1], anchors[first + 2] + from - anchors[first]];
  for (let at = first + 3; at < anchors.length && anchors[at] < from + trimmed.length; at += 3) {
    kept.push(anchors[at] - from, anchors[at + 1], anchors[at + 2]);
  }
  return { text: trimmed, anchors: kept };
}

export function joinProse(parts: readonly Prose[], separator: string): Prose {
  if (parts.length === 1) return parts[0];
  let text = '';
  const anchors: number[] = [];
  for (const part of parts) {
    if (!part.text) continue;
    if (text) text += separator;
    for (let at = 0; at < part.anchors.length; at += 3) {
      anchors.push(text.length + part.anchors[at], part.anchors[at + 1], part.anchors[at + 2]);
    }
    text += part.text;
  }
  return { text, anchors };
}

/** The lines of a text that starts at this place in a file. CRLF, LF and a lone CR each end a line, as in the editor. */
export function linesOf(text: string, line = 1, column = 1): Line[] {
  const lines: Line[] = [];
  for (const part of text.split(/\r\n?|\n/)) {
    lines.push({ text: part, line: line + lines.length, column: lines.length ? 1 : column });
  }
  return lines;
}

export function sliceLine({ text, line, column }: Line, start: number, end?: number): Line {
  return { text: text.slice(start, end), line, column: column + start };
}

function anchorAt(anchors: ArrayLike<number>, offset: number): number {
  let low = 0;
  let high = anchors.length / 3 - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (anchors[middle * 3] <= offset) low = middle;
    else high = middle - 1;
  }
  return low * 3;
}
