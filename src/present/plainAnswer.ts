import { cellsOf, isRow, textOfBlock } from '../common/answers';
import type { AnswerBlock, AnswerSpan } from '../protocol/passage';

/**
 * An answer as plain text that also reads as Markdown: lists keep their numbers and nesting, tables their header, code
 * is indented, and each link's target follows its text.
 */
export function plainAnswer(blocks: AnswerBlock[]): string {
  /** For each open list item, where its text starts. */
  const margins: string[] = [];
  const texts = blocks.map((block, at) => {
    const { kind, depth = 0, number } = block;
    const before = blocks[at - 1] as AnswerBlock | undefined;
    const margin = margins[depth - 1] ?? '';
    const continuesTable = kind === 'row' && isRow(before);
    const gap = !before ? '' : continuesTable || (kind === 'item' && before.kind === 'item') ? '\n' : '\n\n';
    let text =
      kind === 'code'
        ? textOfBlock(block)
            .trimEnd()
            .replace(/^(?=.)/gm, '    ')
        : inline(block.spans);
    if (isRow(block)) text = rowText(block);
    if (kind === 'item') {
      const marker = number === undefined ? '- ' : `${number}. `;
      margins[depth] = margin + ' '.repeat(marker.length);
      text = marker + text;
    }
    return gap + text.replace(/^(?=.)/gm, margin);
  });
  return texts.join('');
}

function rowText(row: AnswerBlock): string {
  const cells = cellsOf(row).map((spans) => inline(spans).replaceAll('|', '\\|'));
  const line = (texts: string[]): string => `| ${texts.join(' | ')} |`;
  return row.kind === 'header' ? `${line(cells)}\n${line(cells.map(() => '---'))}` : line(cells);
}

function inline(spans: AnswerSpan[]): string {
  return spans
    .map(({ text, href }, at) => (href && href !== text && href !== spans[at + 1]?.href ? `${text} <${href}>` : text))
    .join('');
}
