import { sliceLine, type Line } from '../../prose/prose';

/** A line without the white space at its ends. */
export interface IndentedLine extends Line {
  /** The width of what stood before the text, with a tab stop every eight. */
  indent: number;
}

export function indentedLines(lines: readonly Line[]): IndentedLine[] {
  return lines.map(({ text, line, column }) => {
    const start = Math.max(0, text.search(/\S/));
    let indent = 0;
    for (let at = 0; at < start; at++) indent += text[at] === '\t' ? 8 - (indent % 8) : 1;
    return { text: text.trim(), line, column: column + start, indent };
  });
}

/** What follows a marker at the start of a line, as if the marker were indentation. */
export function after(line: IndentedLine, markerLength: number): IndentedLine {
  return { ...sliceLine(line, markerLength), indent: line.indent + markerLength };
}

/** Lines of code, with their indentation back. */
export function codeLines(lines: readonly IndentedLine[]): Line[] {
  return lines.map(({ text, line, column, indent }) => ({
    text: ' '.repeat(indent) + text,
    line,
    column: column - indent,
  }));
}

/** A line of one sign repeated, which underlines a heading or stands as a rule. */
export function isSignLine(text: string, shortest = 3): boolean {
  return (
    text.length >= shortest && text[0] === text[1] && /^[!-/:-@[-`{-~─━═]/.test(text) && !text.replaceAll(text[0], '')
  );
}

/** Ranks styles of heading in the order in which a document first uses them. */
export class HeadingStyles {
  private readonly seen: string[] = [];

  levelOf(style: string): number {
    return this.seen.indexOf(style) + 1 || this.seen.push(style);
  }
}
