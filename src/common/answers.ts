// What the card, the palette and a copied reply must agree on when they show a FAQ's answer.
import type { FaqHit } from '../protocol/faq';
import type { AnswerBlock, AnswerSpan } from '../protocol/passage';

/** A folded answer shows blocks from the matching one on, until it has about this many characters. */
const FOLDED_LENGTH = 320;

export function textOfBlock({ spans }: AnswerBlock): string {
  return spans.map(({ text }) => text).join('');
}

export function isRow(block: AnswerBlock | undefined): boolean {
  return block?.kind === 'row' || block?.kind === 'header';
}

/** The cells of a table's row, the empty ones included. */
export function cellsOf({ spans }: AnswerBlock): AnswerSpan[][] {
  const cells: AnswerSpan[][] = [];
  // Some readers cannot tell the cells of a row apart.
  if (spans.every(({ column }) => column === undefined)) return [spans];
  for (const span of spans) if (span.column !== undefined) (cells[span.column] ??= []).push(span);
  return Array.from(cells, (cell) => cell ?? []);
}

/** The index of the block that matches best. */
export function bestBlockAt({ blocks, bestLine, bestCell }: FaqHit): number {
  const isBest = ({ kind, cell, endLine }: AnswerBlock): boolean =>
    kind !== 'header' && cell === bestCell && endLine >= bestLine;
  return Math.max(0, blocks.findIndex(isBest));
}

/** The blocks that a folded answer shows, and how many of the others come before them. */
export function openingOf(answer: FaqHit): { blocks: AnswerBlock[]; skipped: number } {
  const { blocks } = answer;
  const lengthOf = (from: number, to: number): number => blocks.slice(from, to).map(textOfBlock).join('').length;
  if (lengthOf(0, Infinity) <= FOLDED_LENGTH) return { blocks, skipped: 0 };
  const best = bestBlockAt(answer);
  // Code and the paragraph that leads into it make no sense without each other.
  let start = blocks[best].kind === 'code' ? Math.max(0, best - 1) : best;
  if (lengthOf(0, best + 1) <= FOLDED_LENGTH) start = 0;
  let end = best + 1;
  while (end < blocks.length && lengthOf(start, end + 1) <= FOLDED_LENGTH) end++;
  const shown = blocks.slice(start, blocks[end]?.kind === 'code' ? end + 1 : end);
  const above =
    blocks[start].kind === 'row' ? blocks.slice(0, start).findLast(({ kind }) => kind !== 'row') : undefined;
  return above?.kind === 'header'
    ? { blocks: [above, ...shown], skipped: start - 1 }
    : { blocks: shown, skipped: start };
}
