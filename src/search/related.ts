import type { Passage } from '../protocol/passage';
import type { Cursor } from '../protocol/search';
import { terms } from '../text/terms';

/** A passage that keeps this share of its words through an edit is still the same one. */
const LEAST_OVERLAP = 0.5;
/** A comment's markers, or a fence, lie this close to its words. */
const NEAR_LINES = 2;

/** Of a file's passages, the one that a cursor means. */
export function passageAtCursor<T extends Passage>(inFile: T[], at: Cursor): T | undefined {
  if (at.passage) return followed(inFile, at.passage, at.line);
  const { line } = at;
  const passages = inFile.filter(({ cell }) => cell === at.cell).sort((a, b) => a.startLine - b.startLine);
  const below = passages.find(({ startLine }) => startLine > line);
  const above = passages.findLast(({ endLine }) => endLine < line);
  const covers = (range?: { startLine: number; endLine: number }): boolean =>
    range !== undefined && range.startLine <= line && line <= range.endLine;
  // A heading has no passage of its own, and titles the next.
  const isTitled = below && (below.kind === 'doc' || below.kind === 'faq' || below.startLine - line <= NEAR_LINES);
  return (
    passages.find(covers) ??
    declarationAround(passages, line) ??
    passages.find(({ context }) => covers(context)) ??
    (isTitled ? below : undefined) ??
    (above && line - above.endLine <= NEAR_LINES ? above : undefined)
  );
}

/** The innermost, counting the line that opens its comment. */
function declarationAround<T extends Passage>(passages: T[], line: number): T | undefined {
  const declarations = passages.filter(({ declares, testTitle }) => declares !== undefined || testTitle);
  const endsOne = declarations.some(({ context }) => context?.endLine === line);
  const around = declarations.findLast((passage, at) => {
    const { kind, title, startLine, context = passage } = passage;
    const opening = kind === 'comment' && !endsOne ? startLine - 1 : startLine;
    if (Math.min(opening, context.startLine) > line) return false;
    if (context.endLine >= startLine) return line <= context.endLine;
    // A docstring's context stops short of the body, which runs up to the next declaration beside it.
    const next = declarations.slice(at + 1).find((other) => other.title !== title && !other.trail.includes(title));
    return !next || line < (next.context ?? next).startLine;
  });
  // A long comment is several passages, of which the first says what the thing is for.
  return around && declarations.find((other) => other.title === around.title && startOf(other) === startOf(around));
}

function startOf(passage: Passage): number {
  return (passage.context ?? passage).startLine;
}

function followed<T extends Passage>(
  passages: T[],
  before: Pick<Passage, 'title' | 'text'>,
  line: number,
): T | undefined {
  const termsOf = ({ title, text }: typeof before): Set<string> =>
    new Set(terms(`${title}\n${text}`).map((term) => term.text));
  const had = termsOf(before);
  const overlapOf = (passage: T): number => {
    if (passage.text === before.text && passage.title === before.title) return Infinity;
    const has = termsOf(passage);
    return [...has].filter((term) => had.has(term)).length / Math.max(has.size, had.size);
  };
  return passages
    .map((passage) => ({ passage, overlap: overlapOf(passage), distance: Math.abs(passage.startLine - line) }))
    .filter(({ overlap }) => overlap >= LEAST_OVERLAP)
    .sort((a, b) => b.overlap - a.overlap || a.distance - b.distance)[0]?.passage;
}
