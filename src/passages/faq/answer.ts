import type { AnswerBlock, AnswerSpan } from '../../protocol/passage';
import type { DocumentBlock, Mark, RichText } from '../documents/blocks';

/** A reader's depths mean something only beside each other, so they become counts of the list items around a block. */
export function answerBlocksOf(blocks: readonly DocumentBlock[]): AnswerBlock[] {
  const openItems: { depth: number; number?: number }[] = [];
  return blocks.flatMap((block) => {
    let before: (typeof openItems)[number] | undefined;
    while (openItems.length && openItems[openItems.length - 1].depth >= block.depth) before = openItems.pop();
    const place = (): Pick<AnswerBlock, 'depth' | 'startLine' | 'endLine'> => ({
      ...(openItems.length > 0 && { depth: Math.min(openItems.length, DEEPEST) }),
      startLine: block.startLine,
      endLine: block.endLine,
    });
    if (!block.item) return contentOf(block).map((content) => ({ ...content, ...place() }));

    // As in Markdown, only the number of a list's first item counts.
    const number =
      block.item === 'bullet' ? undefined : before?.number === undefined ? block.number : before.number + 1;
    const item = { kind: 'item' as const, ...(number !== undefined && { number }), ...place() };
    openItems.push({ depth: block.depth, number });
    if (block.kind !== 'code' && block.kind !== 'row') return { ...item, spans: spansOf(block) };
    return [{ ...item, spans: [] }, ...contentOf(block).map((content) => ({ ...content, ...place() }))];
  });
}

/** Each level is indented further, so that the text of a list without end would grow with its square. */
const DEEPEST = 8;

function contentOf(block: DocumentBlock): Pick<AnswerBlock, 'kind' | 'spans'>[] {
  const { kind, header } = block;
  if (kind === 'code') return [{ kind, spans: [{ text: block.code ?? '' }] }];
  if (kind === 'heading' || kind === 'signature') return [{ kind: 'heading', spans: spansOf(block) }];
  if (kind !== 'row') return [{ kind: 'paragraph', spans: spansOf(block) }];
  const row = { kind: header === 'self' ? ('header' as const) : kind, spans: spansOf(block) };
  return header && header !== 'self' ? [{ kind: 'header', spans: spansOf(header) }, row] : [row];
}

/** Where marks overlap, the innermost style and link win. */
function spansOf({ text, marks }: RichText): AnswerSpan[] {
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
    const column = open.slice(0, 4).find((mark) => mark.column !== undefined && mark.end > start)?.column;
    return {
      text: text.slice(start, end),
      ...(style && { style }),
      ...(href && { href }),
      ...(column !== undefined && { column }),
    };
  });
}
