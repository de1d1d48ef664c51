// What the extension and its page must agree on when they show a result.
import type { AnswerBlock, PassageKind } from '../protocol/passage';
import type { Hit, Place, SearchResponse } from '../protocol/search';
import type { SearchForm } from '../protocol/webview';

export const EMPTY_FORM: SearchForm = { query: { text: '' }, kind: '', language: '', include: '', exclude: '' };

/** Names a result across renewals of the list. */
export function keyOf(place: Place): string {
  return JSON.stringify([place.root, place.path, place.cell, place.startLine, place.endLine]);
}

/** A hit's key tells it from another part of the same long line, too. */
export function keyOfHit(hit: Hit): string {
  return keyOf(hit) + hit.text;
}

export function keyOfChange(change: Place): string {
  return `change ${keyOf(change)}`;
}

export function liesIn(part: Place, whole: Place): boolean {
  const sameFile = part.root === whole.root && part.path === whole.path && part.cell === whole.cell;
  return sameFile && part.startLine >= whole.startLine && part.endLine <= whole.endLine;
}

/** In a notebook, an answer goes on past the cell of its question, which is all that its place covers. */
export function liesInAnswer(part: Place, answer: Place & { blocks?: AnswerBlock[] }): boolean {
  const inCell = answer.blocks?.filter(({ cell }) => cell !== undefined && cell === part.cell) ?? [];
  const [first, last] = [inCell.at(0), inCell.at(-1)];
  const there = first && last && { ...answer, cell: part.cell, startLine: first.startLine, endLine: last.endLine };
  return liesIn(part, answer) || (there !== undefined && liesIn(part, there));
}

/** For a list that shows the FAQ's answer whole, and so need not repeat its passages. */
export function hitsBesideAnswer({ hits, answer }: SearchResponse): Hit[] {
  return answer ? hits.filter((hit) => !liesInAnswer(hit, answer)) : hits;
}

export const ANSWER_KEY = 'answer';

/** Where a link in a FAQ answer leads. Undefined for all that must not be followed, such as `command:` and `file:`. */
export function linkKind(href: string): 'web' | 'workspace' | undefined {
  if (/^(https?:\/\/|mailto:)\S+$/i.test(href)) return 'web';
  return /^[^:\\]+$/.test(href) && !href.startsWith('//') ? 'workspace' : undefined;
}

/** A place as a person reads it: `docs/setup.md:12`. The root is named only where there are several. */
export function describePlace(place: Place, rootNames: Record<string, string>): string {
  return describeFile(place, rootNames) + describeLine(place);
}

export function describeFile(file: { root: string; path: string }, rootNames: Record<string, string>): string {
  const named = Object.keys(rootNames).length > 1 || file.path === '';
  return [named ? rootNames[file.root] : '', file.path].filter(Boolean).join('/');
}

export function describeLine({ cell, startLine }: Place): string {
  return cell === undefined ? `:${startLine}` : `, cell ${cell + 1}:${startLine}`;
}

export const KIND_ICONS: Record<PassageKind, string> = {
  comment: 'comment',
  doc: 'book',
  faq: 'question',
  symbol: 'symbol-method',
  message: 'quote',
};

export function titleOf(hit: Hit): string {
  return hit.title || hit.path.slice(hit.path.lastIndexOf('/') + 1);
}
