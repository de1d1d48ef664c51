import { rowOf } from './languages';
import { movedBy, type Comment, type Span } from './outline/outline';
import { literally, matchAt, oneOf, raw } from './patterns';
import { between } from './table/parts';
import type { Syntax } from './table/row';

/** Each list is ordered by start. */
export interface LexedFile {
  comments: Comment[];
  /** Strings with their quotes, and all else in which a comment marker means nothing. */
  literals: Literal[];
  /** The literals that span lines. A line that starts inside one declares nothing. */
  longLiterals: Span[];
}

export interface Literal extends Span {
  /** It is only the text of a here-document, and has no quotes. */
  isHeredoc?: boolean;
}

/** Finds comments and strings in one pass, in time and memory that grow no faster than the text. */
export function lex(text: string, language: string): LexedFile {
  const lexer = new Lexer(text, rowOf(language).syntax);
  lexer.read();
  return lexer;
}

/** Whether `lex` would find any. It reads only up to the first. */
export function hasComment(text: string, language: string): boolean {
  const lexer = new Lexer(text, rowOf(language).syntax);
  lexer.read(1);
  return lexer.comments.length > 0;
}

class Lexer implements LexedFile {
  readonly comments: Comment[] = [];
  readonly literals: Literal[] = [];
  readonly longLiterals: Span[] = [];
  private readonly pattern: RegExp;

  constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
  ) {
    this.pattern = patternOf(syntax);
  }

  read(mostComments = Infinity): void {
    const { pattern, text } = this;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const tag = match.groups?.heredoc;
      pattern.lastIndex = tag ? this.readHeredocs(tag) : this.add(match);
      if (this.comments.length >= mostComments) return;
    }
  }

  /** Returns where the token ends. */
  private add({ 0: token, 1: comment, index: start, input }: RegExpExecArray): number {
    const { syntax } = this;
    const end = start + token.length;
    if (comment === undefined) {
      this.addLiteral({ start, end }, token.includes('\n'));
      return end;
    }
    const span = { start, end: (syntax.nests && nestedEnd(input, start, syntax)) || end };
    this.comments.push(syntax.docstrings && comment[0] === '"' ? { ...span, isDocstring: true } : span);
    return span.end;
  }

  private addLiteral(literal: Literal, isLong: boolean): void {
    if (isLong) this.longLiterals.push(literal);
    const language = isLong && this.syntax.embeds?.(this.text, literal);
    if (!language) return void this.literals.push(literal);
    const quotes = matchAt(/["']*/y, this.text, literal.start).length;
    const script = lex(this.text.slice(literal.start + quotes, literal.end - quotes), language);
    for (const comment of script.comments) this.comments.push(movedBy(comment, literal.start + quotes));
    for (const inner of script.literals) this.literals.push(movedBy(inner, literal.start + quotes));
  }

  /** The rest of the announcing line is code, and may announce more. Their texts follow it. Returns where they end. */
  private readHeredocs(firstTag: string): number {
    const { pattern, text } = this;
    const tags = [firstTag];
    let at = pattern.lastIndex + matchAt(REST_OF_COMMAND, text, pattern.lastIndex).length;
    const upToText = text.slice(0, at);
    for (let match = pattern.exec(upToText); match; match = pattern.exec(upToText)) {
      if (match.groups?.heredoc) tags.push(match.groups.heredoc);
      else pattern.lastIndex = this.add(match);
    }
    for (const tag of tags) {
      const last = lastLineOfHeredoc(text, at, tag);
      this.literals.push({ start: at, end: last.start, isHeredoc: true });
      this.longLiterals.push({ start: at, end: last.end });
      at = last.end;
    }
    return at;
  }
}

/** A backslash continues a line. */
const REST_OF_COMMAND = /(?:.*\\\n){0,100}.*/y;
/** A sentence that only starts with the word ends nothing. */
const LONE_WORD = /^[ \t]*([\w.-]+)(?![\w.-]| +\w)/gm;

function lastLineOfHeredoc(text: string, from: number, tag: string): Span {
  LONE_WORD.lastIndex = from;
  for (let match = LONE_WORD.exec(text); match; match = LONE_WORD.exec(text)) {
    if (match[1] === tag) return { start: match.index, end: LONE_WORD.lastIndex };
  }
  return { start: text.length, end: text.length };
}

const patterns = new Map<Syntax, RegExp>();

function patternOf(syntax: Syntax): RegExp {
  if (!patterns.has(syntax)) {
    const { comments = [], line, blocks = [], literals, heredoc } = syntax;
    const allComments = [
      // `(*)` is an operator, and `(**)` an empty comment.
      ...blocks.map(([open, close]) => between(literally(open) + raw`(?!(?<=\*)\))`, literally(close))),
      ...(line ? [`(?:${line}).*`] : []),
      ...comments,
    ];
    const others = heredoc ? [...literals, heredoc] : literals;
    patterns.set(syntax, new RegExp(oneOf(`(${allComments.join('|') || '(?!)'})`, ...others), 'gm'));
  }
  return patterns.get(syntax)!;
}

const USUAL_BLOCKS: [string, string][] = [
  ['/*', '*/'],
  ['{-', '-}'],
];

/** Undefined if no block comment starts here. */
function nestedEnd(text: string, start: number, { blocks = USUAL_BLOCKS }: Syntax): number | undefined {
  const [open, close] = blocks.findLast(([marker]) => text.startsWith(marker, start)) ?? [];
  if (!open || !close) return undefined;
  const marker = new RegExp(oneOf(literally(open), literally(close)), 'g');
  marker.lastIndex = start + open.length;
  let depth = 1;
  for (let match = marker.exec(text); match; match = marker.exec(text)) {
    depth += match[0] === open ? 1 : -1;
    if (!depth) return marker.lastIndex;
  }
  return text.length;
}
