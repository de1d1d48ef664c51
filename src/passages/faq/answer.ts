import type { AnswerBlock, AnswerSpan } from '../../protocol/passage';
import type { DocumentBlock, Mark } from '../documents/blocks';

export function answerBlockOf(block: DocumentBlock): AnswerBlock {
  const { kind, item, startLine, endLine } = block;
  const spans = spansOf(block);
  if (kind === 'code') return { kind, spans: [{ text: block.code ?? '' }], startLine, endLine };
  if (kind === 'heading' || kind === 'signature') return { kind: 'heading', spans, startLine, endLine };
  return { kind: item || kind === 'row' ? 'item' : 'paragraph', spans, startLine, endLine };
}

/** Where marks overlap, the innermost style and link win. */
function spansOf({ text, marks }: DocumentBlock): AnswerSpan[] {
  const edges = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  const waiting = marks.toSorted((a, b) => b.start - a.start || a.end - b.end);
  const open: Mark[] = [];
  return edges.slice(1).map((end, at) => {
    const start = edges[at];
    while (open.length && open[open.length - 1].end <= start) open.pop();
    while (waiting.at(-1)?.start === start) open.push(...waiting.splice(-1));
    const innermost = open.slice(-4).filter((mark) => mark.end > start);
    const style = innermost.findLast((mark) => mark.style)?.style;
    const href = innermost.findLast((mark) => mark.href)?.href;
    return { text: text.slice(start, end), ...(style && { style }), ...(href && { href }) };
  });
}
