import type { LexedFile } from '../lexer';
import { matchAt } from '../patterns';
import { lastAtMost, mergeSpans, SpanCursor, type Span } from './outline';
import type { StatementRules } from './statementRules';

/** The lines at one indentation. */
interface Level {
  indent: number;
  /** They are statements, of a function or of a block within one. */
  inFunction: boolean;
  /** The first line of its latest statement. */
  head?: Line;
}

/** From its first character to its last. One that starts in a string or a comment is as deep as can be. */
interface Line extends Span {
  indent: number;
}

/** A statement is scanned once for each level above it, so this keeps the time linear. */
const DEEPEST = 24;
const LONGEST_HEAD = 300;
const IN_TOKEN = 2 ** 24;

/**
 * The runs of statements within functions that hold nothing but locals. In a language whose functions nest, whole
 * bodies cannot be kept from the parser, but these can. They are half of an application's TypeScript or Python.
 */
export function plainStatementsOf(text: string, lexed: LexedFile, rules: StatementRules): Span[] {
  const lines = linesOf(text, lexed);
  const textOf = ({ start, end }: Line): string => text.slice(Math.max(start, end - LONGEST_HEAD), end);
  const { literals } = lexed;
  const literalStarts = literals.map(({ start }) => start);
  const runs: Span[] = [];
  const levels: Level[] = [{ indent: 0, inFunction: false }];
  let needed = -1;
  let runIndent = 0;

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    const above = lines[at - 1];
    if (line.indent === IN_TOKEN) continue;
    while (line.indent < levels[levels.length - 1].indent) levels.pop();
    let level = levels[levels.length - 1];
    if (line.indent > level.indent) {
      const opened = level.head && above.indent === level.indent && rules.opens(textOf(above), textOf(level.head));
      const inFunction = opened === 'function' || (opened === 'block' && level.inFunction);
      level = { indent: line.indent, inFunction };
      levels.push(level);
    }
    if (level.head && matchAt(rules.continues, text, line.start)) continue;
    const followsWhole = !level.head || rules.ends.test(text[above.end - 1]);
    level.head = line;
    if (level.inFunction && rules.docstring && matchAt(rules.docstring, text, line.start)) {
      const { start } = levels.findLast(({ inFunction }) => !inFunction)!.head!;
      while (runs.length && runs[runs.length - 1].start > start) runs.pop();
    }
    if (!level.inFunction || !followsWhole || levels.length > DEEPEST || !matchAt(rules.starts, text, line.start))
      continue;

    if (needed < line.start) {
      rules.needed.lastIndex = line.start;
      needed = rules.needed.exec(text)?.index ?? text.length;
    }
    let last = at;
    for (let next = lines[last + 1]; next && lines[last].end <= needed; next = lines[++last + 1]) {
      if (next.indent < line.indent || (next.indent === line.indent && !matchAt(rules.continues, text, next.start)))
        break;
    }
    const { end } = lines[last];
    if (end > needed || !rules.ends.test(text[end - 1])) continue;
    if (!isBalanced(text, line.start, end, literals, lastAtMost(literalStarts, line.start))) continue;
    const run = runs.at(-1);
    if (run?.end === above.end && runIndent === line.indent) run.end = end;
    else runs.push({ start: line.start, end });
    runIndent = line.indent;
    at = last;
  }
  return runs;
}

/** Indentation can mislead, so a statement must also close the brackets that it opens, and no others. */
function isBalanced(text: string, start: number, end: number, literals: Span[], firstLiteral: number): boolean {
  let depth = 0;
  let next = literals[firstLiteral]?.start < start ? firstLiteral + 1 : firstLiteral;
  for (let at = start; at < end && depth >= 0; at++) {
    const code = text.charCodeAt(at);
    if (next < literals.length && literals[next].start === at) at = literals[next++].end - 1;
    else if (code < DEPTH_CHANGES.length) depth += DEPTH_CHANGES[code];
  }
  return depth === 0;
}

const DEPTH_CHANGES = Int8Array.from({ length: 128 }, (_, code) => {
  const sign = String.fromCharCode(code);
  return Number('([{'.includes(sign)) - Number(')]}'.includes(sign));
});

/** Those that are not blank. */
function linesOf(text: string, { comments, longLiterals }: LexedFile): Line[] {
  const lines: Line[] = [];
  const tokens = new SpanCursor(mergeSpans(comments, longLiterals));
  for (let lineStart = 0; lineStart < text.length;) {
    const lineEnd = (text.indexOf('\n', lineStart) + 1 || text.length + 1) - 1;
    let start = lineStart;
    let end = lineEnd;
    while (start < end && text.charCodeAt(start) <= 32) start++;
    while (start < end && text.charCodeAt(end - 1) <= 32) end--;
    if (start < end) lines.push({ start, end, indent: tokens.holds(lineStart - 1) ? IN_TOKEN : start - lineStart });
    lineStart = lineEnd + 1;
  }
  return lines;
}
