import type { LexedFile } from '../lexer';
import { oneOf, oneWordOf, raw } from '../patterns';
import type { Grammar } from './grammars';
import { lastAtMost, mergeSpans, SpanCursor, type Span } from './outline';
import { plainStatementsOf } from './statements';

/**
 * A file without its comments and imports, the bodies of its functions and its tables of data. The parser is ten times slower
 * than the lexer, and is needed only for what is declared around them.
 */
export interface Skeleton {
  text: string;
  /** From an offset in the skeleton to the same place in the file. */
  toFile(offset: number): number;
}

/** `cutsBodies` is for a parser that finds the comments itself, and would otherwise lose only plain statements. */
export function skeletonOf(text: string, lexed: LexedFile, grammar: Grammar, cutsBodies = false): Skeleton {
  const imports = importsOf(text, lexed, grammar);
  if (!grammar.comments) {
    // How the parser recovers from an error, which macros make usual, depends on the length of what it passes over.
    const standsApart = (start: number): boolean => !grammar.hasMacros && (start === 0 || text[start - 1] === '\n');
    const comments = lexed.comments.filter(({ start }) => text.startsWith('//', start) || standsApart(start));
    return without(text, mergeSpans(mergeSpans(bodiesOf(text, lexed, false), comments), imports));
  }
  const statements = grammar.statements ? plainStatementsOf(text, lexed, grammar.statements) : [];
  const bodies = cutsBodies ? bodiesOf(text, lexed, true) : [];
  const replaced = statements.map((span): Cut => ({ ...span, standIn: grammar.statements!.standIn }));
  return without(text, mergeSpans<Cut>(mergeSpans(bodies, imports), replaced));
}

interface Cut extends Span {
  /** It takes the place of the cut's last characters, so that what ends with the cut still ends there. */
  standIn?: string;
}

function without(text: string, cuts: Cut[]): Skeleton {
  let skeleton = '';
  // Where each part starts in the skeleton, and how much was cut before it.
  const starts = [0];
  const shifts = [0];
  let kept = 0;
  for (const { start, end, standIn = '' } of cuts) {
    if (start < kept) continue;
    skeleton += text.slice(kept, start);
    starts.push(skeleton.length);
    skeleton += standIn;
    shifts.push(end - skeleton.length);
    kept = end;
  }
  return { text: skeleton + text.slice(kept), toFile: (offset) => offset + shifts[lastAtMost(starts, offset)] };
}

function importsOf(text: string, { comments, longLiterals }: LexedFile, { imports }: Grammar): Span[] {
  if (!imports) return [];
  const opaque = new SpanCursor(mergeSpans(comments, longLiterals));
  const found: Span[] = [];
  imports.lastIndex = 0;
  for (let match = imports.exec(text); match; match = imports.exec(text)) {
    if (!opaque.overlaps(match.index, imports.lastIndex)) found.push({ start: match.index, end: imports.lastIndex });
  }
  return found;
}

// A line is scanned once for each level above it, so the limit on indentation keeps the time linear.
const INDENT = raw`(?<indent>[ \t]{0,32})(?=\S)`;
// Millions of repeats would overflow the regular expression's stack.
const DEEPER_LINES = raw`(?:(?:\k<indent>[ \t].*)?\n){1,500000}`;
/** The lines between two brackets, where the closing one is indented like the line that opens them. */
const BRACKETED = new RegExp(raw`^${INDENT}.*[{[]\n(?=(?<body>${DEEPER_LINES}))\k<body>(?=\k<indent>[}\]])`, 'gm');

const TYPE_KEYWORD = oneWordOf('class record interface enum namespace impl trait mod struct union extern');
/** A head with parameters or an assignment opens a body or a table, unless it is one of these. */
const OPENS_MEMBERS = new RegExp(
  oneOf(
    raw`\b${TYPE_KEYWORD}\b[^()=]*$`,
    raw`^\s*(?:\S+ ){0,5}(?:(?:class|record|trait) |impl\b|(?:struct|enum) \w+<)`,
  ),
);
/** What is declared in a body titles the comments around it. */
const DECLARES = new RegExp(raw`\bfn \w|macro_rules!|@Override|\b${TYPE_KEYWORD} .{0,200}\{$`, 'm');

function bodiesOf(text: string, { comments, longLiterals }: LexedFile, keepsComments: boolean): Span[] {
  const found: Span[] = [];
  const opaque = mergeSpans(comments, longLiterals);
  const opaqueStarts = opaque.map(({ start }) => start);
  const splitsToken = (offset: number): boolean => {
    const token = opaque[lastAtMost(opaqueStarts, offset - 1)];
    return token?.start < offset && offset < token.end;
  };
  const commentCursor = new SpanCursor(comments);
  BRACKETED.lastIndex = 0;
  for (let match = BRACKETED.exec(text); match; match = BRACKETED.exec(text)) {
    const { body } = match.groups!;
    const end = BRACKETED.lastIndex;
    const start = end - body.length;
    const head = headOf(text, match.index, start - 1);
    const stays =
      !/[)=]/.test(head) ||
      OPENS_MEMBERS.test(head) ||
      splitsToken(start - 1) ||
      splitsToken(end) ||
      (keepsComments ? /\/[/*]|\*\//.test(body) : commentCursor.overlaps(start, end) && DECLARES.test(body));
    if (stays) BRACKETED.lastIndex = start;
    else found.push({ start, end });
  }
  return found;
}

const LONGEST_HEAD = 300;

/** The line that opens a block, with the one before it if the bracket stands alone. */
function headOf(text: string, lineStart: number, lineEnd: number): string {
  const line = text.slice(Math.max(lineStart, lineEnd - LONGEST_HEAD), lineEnd);
  if (line.trim().length > 1) return line;
  const before = text.slice(Math.max(0, lineStart - LONGEST_HEAD), lineStart).trimEnd();
  return `${before.slice(before.lastIndexOf('\n') + 1)} {`;
}
