import { linesOf, sliceLine, type Line } from '../../prose/prose';
import type { Comment, Span } from '../outline/outline';
import { oneOf, raw } from '../patterns';
import type { Syntax } from '../table/row';

/** One comment as its reader sees it: a block comment, a docstring, or a run of line comments. */
export interface CommentBlock extends Span {
  /** Without markers, but with the indentation that follows them. */
  lines: Line[];
  /** The opening marker, such as `///`. */
  marker: string;
  /** Written for a documentation tool, so it may hold that tool's markup. */
  isDoc: boolean;
  isDocstring: boolean;
  /** It documents the module around it, and not what follows. */
  isInner: boolean;
  /** It documents what stands before it, as Doxygen's `///<` does. */
  pointsBack: boolean;
  /** Code stands before it on its line. */
  isTrailing: boolean;
  /** The offset at which its first line starts. */
  lineStart: number;
}

export function blocksOf(text: string, comments: Comment[], syntax: Syntax): CommentBlock[] {
  const blocks: CommentBlock[] = [];
  const cursor = new LineCursor(text);
  const lineMarker = syntax.line ? new RegExp(`^(?:${syntax.line})`) : undefined;
  let run: { block: CommentBlock; line: number; column: number } | undefined;
  for (const { start, end, isDocstring = false } of comments) {
    const { line, lineStart, indentEnd } = cursor.moveTo(start);
    const column = start - lineStart + 1;
    const source = text.slice(start, end).trimEnd();
    if (run && line === run.line + 1 && source === run.block.marker && indentEnd === start && endsInBlanks(run.block)) {
      // Further empty lines change nothing, and a file may have millions.
      run.block.end = start + source.length;
      run.line = line;
      continue;
    }
    const { marker, closer, isDoc } = markersOf(source, syntax, lineMarker);
    const isTrailing = indentEnd < start;
    const lines = withoutMarkers(source, marker, closer, line, column);
    const precedesCode = /^[ \t]\S/.test(text.slice(end, end + 2)) && marker === '/*';
    const isOneLine = lines.length === 1 && !isDocstring && !precedesCode && !marker.startsWith('/**');
    const continues = (block: CommentBlock, above: number): boolean =>
      !isTrailing && family(marker) === family(block.marker) && (!block.isTrailing || column === above);

    if (run && isOneLine && line === run.line + 1 && continues(run.block, run.column)) {
      run.block.lines.push(lines[0]);
      run.block.end = start + source.length;
      run.line = line;
    } else {
      const block: CommentBlock = {
        start,
        end: start + source.length,
        lines,
        marker,
        isDoc: isDoc || isDocstring,
        isDocstring,
        isInner: syntax.innerMarkers?.includes(/^@\w+/.exec(marker)?.[0] ?? marker) ?? false,
        pointsBack: /.[<^]$/.test(marker),
        isTrailing,
        lineStart,
      };
      blocks.push(block);
      run = isOneLine ? { block, line, column } : undefined;
    }
  }
  return blocks;
}

function endsInBlanks({ lines }: CommentBlock): boolean {
  return lines.length > 1 && !lines[lines.length - 1].text && !lines[lines.length - 2].text;
}

interface Markers {
  marker: string;
  closer: string;
  isDoc: boolean;
}

/** The language's own markers come before the usual ones. */
function markersOf(comment: string, { blocks, docMarkers }: Syntax, lineMarker?: RegExp): Markers {
  const [open, closer = ''] = blocks?.find(([marker]) => comment.startsWith(marker)) ?? [];
  const own = open?.trimEnd() ?? lineMarker?.exec(comment)?.[0];
  if (own) return { marker: own, closer, isDoc: docMarkers?.includes(own) ?? false };
  const marker = OPENER.exec(comment)?.[0] ?? '';
  return { marker, closer: closerOf(marker), isDoc: DOC_OPENER.test(marker) };
}

/** Doxygen's `<`, and not the start of a tag as in `///<summary>`. */
const POINTS_BACK = raw`(?:<(?!\/|\w+(?: ?\/?>| \w+ ?=)))?`;
const SLASHES = raw`\/\/(?:[/!](?!\/)${POINTS_BACK}|\/*)`;
const SLASH_STAR = raw`\/\*(?:[*!](?![*/])${POINTS_BACK})?`;
const HASHES = raw`#\[=*\[|#(?:['|:](?=\s|$)|#*)`;
const DASHES = raw`--\[=*\[|--(?: ?[|^](?=\s)|-*)`;
const OTHER_BLOCKS = raw`\{-(?: ?[|^])?|<!--|<#|=begin\b.*`;
const DOCSTRING = raw`(?:@\w+\s+(?:~[sS])?|[rRuU])?(?:"""|'''|"|')`;
/** Perl's POD has no marker: its first line is already markup. */
const POD = '(?==[a-z])';
const OPENER = new RegExp(`^${oneOf(SLASHES, SLASH_STAR, HASHES, DASHES, OTHER_BLOCKS, DOCSTRING, POD)}`);
const DOC_OPENER = /^(?:\/\/[/!]<?|\/\*[*!]<?|#['|]|---|(?:--|\{-) ?[|^]|<#|@.*|.*["']|)$/s;

/** Line comments join when their family is the same. `///` and `//` differ, but Haskell's `-- |` goes on as `--`. */
function family(marker: string): string {
  return /^\/\/[/!]$/.test(marker) ? marker : marker.slice(0, /^[#%;!']/.test(marker) ? 1 : 2).toLowerCase();
}

function closerOf(marker: string): string {
  if (marker.startsWith('/*')) return '*/';
  if (marker.startsWith('{-')) return '-}';
  if (marker.startsWith('=begin')) return '=end';
  if (marker.endsWith('[')) return marker.slice(marker.indexOf('[')).replaceAll('[', ']');
  if (marker === '<!--') return '-->';
  if (marker === '<#') return '#>';
  return /["']*$/.exec(marker)![0];
}

function withoutMarkers(source: string, marker: string, closer: string, line: number, column: number): Line[] {
  let end = source.endsWith(closer) ? source.length - closer.length : source.length;
  if (closer === '*/') while (source[end - 1] === '*' && end > marker.length) end--;
  const lines = linesOf(source.slice(marker.length, end), line, column + marker.length);
  if (lines.length === 1) return lines;

  const rest = lines.slice(1);
  const starred = closer.startsWith('*') && rest.filter(({ text }) => STAR.test(text)).length * 2 >= countFilled(rest);
  if (starred) return [lines[0], ...rest.map((each) => sliceLine(each, STAR.exec(each.text)?.[0].length ?? 0))];
  // The first line starts at its marker, so its indentation says nothing about the others'.
  const indent = marginOf(rest);
  return [sliceLine(lines[0], indentOf(lines[0].text)), ...rest.map((each) => sliceLine(each, indent))];
}

const STAR = /^\s*\*+/;

function countFilled(lines: Line[]): number {
  return lines.filter(({ text }) => /\S/.test(text)).length;
}

/** The least indentation among the lines that are not blank. */
export function marginOf(lines: Line[]): number {
  // Not Infinity, which would make V8 store every column as a float.
  let margin = -1;
  for (const { text } of lines) {
    const indent = text.search(/\S/);
    if (indent >= 0 && (margin < 0 || indent < margin)) margin = indent;
  }
  return Math.max(0, margin);
}

export function indentOf(text: string): number {
  return Math.max(0, text.search(/\S/));
}

/** Finds the lines of rising offsets in one pass over a text. */
class LineCursor {
  line = 1;
  lineStart = 0;
  indentEnd = 0;
  private nextLineStart: number;
  private readonly indent = /\s*/y;

  constructor(private readonly text: string) {
    this.nextLineStart = this.findNextLine();
    this.measureIndent();
  }

  moveTo(offset: number): this {
    if (offset < this.nextLineStart) return this;
    while (offset >= this.nextLineStart) {
      this.line++;
      this.lineStart = this.nextLineStart;
      this.nextLineStart = this.findNextLine();
    }
    this.measureIndent();
    return this;
  }

  private findNextLine(): number {
    return this.text.indexOf('\n', this.lineStart) + 1 || this.text.length + 1;
  }

  private measureIndent(): void {
    this.indent.lastIndex = this.lineStart;
    this.indent.test(this.text);
    this.indentEnd = this.indent.lastIndex;
  }
}
