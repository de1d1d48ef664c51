import { LEXICONS, type Lexicon } from './lexicons';
import type { Comment, Span } from './outline/outline';

export interface Tokens {
  comments: Comment[];
  /** The comments, and the literals that span lines: a line that starts inside one declares nothing. */
  opaque: Span[];
}

/** Finds comments in one pass, in time and memory that grow no faster than the text. */
export function lex(text: string, language: string): Tokens {
  const tokens: Tokens = { comments: [], opaque: [] };
  const lexicon = LEXICONS[language];
  if (!lexicon) return tokens;
  const pattern = patternOf(lexicon);
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [token, comment] = match;
    const start = match.index;
    if (comment && lexicon.nests && /^(?:\/\*|\{-)/.test(comment)) pattern.lastIndex = nestedEnd(text, start);
    const span = { start, end: pattern.lastIndex };
    if (comment)
      tokens.comments.push(comment[0] === '"' && language !== 'graphql' ? { ...span, isDocstring: true } : span);
    if (comment || token.includes('\n')) tokens.opaque.push(span);
  }
  return tokens;
}

const patterns = new Map<Lexicon, RegExp>();

function patternOf(lexicon: Lexicon): RegExp {
  if (!patterns.has(lexicon)) {
    patterns.set(lexicon, new RegExp(`(${lexicon.comments.join('|')})|${lexicon.literals.join('|')}`, 'gm'));
  }
  return patterns.get(lexicon)!;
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
