import { SYNTAXES, type Syntax } from './syntaxes';
import type { Comment, Span } from './outline/outline';

export interface LexedFile {
  comments: Comment[];
  /** The comments, and the literals that span lines: a line that starts inside one declares nothing. */
  opaque: Span[];
}

/** Finds comments in one pass, in time and memory that grow no faster than the text. */
export function lex(text: string, language: string): LexedFile {
  const tokens: LexedFile = { comments: [], opaque: [] };
  const syntax = SYNTAXES[language];
  if (!syntax) return tokens;
  const pattern = patternOf(syntax);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [token, comment] = match;
    const start = match.index;
    if (comment && syntax.nests && /^(?:\/\*|\{-)/.test(comment)) pattern.lastIndex = nestedEnd(text, start);
    const span = { start, end: pattern.lastIndex };
    if (comment)
      tokens.comments.push(comment[0] === '"' && language !== 'graphql' ? { ...span, isDocstring: true } : span);
    if (comment || token.includes('\n')) tokens.opaque.push(span);
  }
  return tokens;
}

const patterns = new Map<Syntax, RegExp>();

function patternOf(syntax: Syntax): RegExp {
  if (!patterns.has(syntax)) {
    patterns.set(syntax, new RegExp(`(${syntax.comments.join('|')})|${syntax.literals.join('|')}`, 'gm'));
  }
  return patterns.get(syntax)!;
}

function nestedEnd(text: string, start: number): number {
  const marker = text[start] === '/' ? /\/\*|\*\//g : /\{-|-\}/g;
  marker.lastIndex = start + 2;
  let depth = 1;
  for (let match = marker.exec(text); match; match = marker.exec(text)) {
    depth += match[0][0] === text[start] ? 1 : -1;
    if (!depth) return marker.lastIndex;
  }
  return text.length;
}
