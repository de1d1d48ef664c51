import { cellsOf, isRow, textOfBlock } from '../common/answers';
import { linkKind } from '../common/results';
import type { AnswerBlock, AnswerSpan } from '../protocol/passage';
import { type Child, element } from './dom';
import { post } from './host';

const STYLE_TAGS = { code: 'code', strong: 'strong', emphasis: 'em' } as const;

/** Draws a run of an answer's blocks. It may start inside a list, whose outer items are then left out. */
export function renderBlocks(blocks: AnswerBlock[]): HTMLElement {
  const top = element('div', { class: 'blocks' });
  const openItems: { depth: number; node: HTMLElement }[] = [];
  for (const block of blocks) {
    const { kind, spans, depth = 0, number } = block;
    while (openItems.length > 0 && openItems[openItems.length - 1].depth >= depth) openItems.pop();
    const parent = openItems.at(-1)?.node ?? top;
    if (kind === 'item') {
      const node = element('li', number === undefined ? {} : { value: String(number) }, ...spans.map(renderSpan));
      continued(parent, number === undefined ? 'ul' : 'ol').append(node);
      openItems.push({ depth, node });
    } else if (isRow(block)) {
      const cells = cellsOf(block).map((cell) => element(kind === 'header' ? 'th' : 'td', {}, ...cell.map(renderSpan)));
      const table = kind === 'header' ? parent.appendChild(element('table')) : continued(parent, 'table');
      table.append(element('tr', {}, ...cells));
    } else if (kind === 'code') parent.append(element('pre', {}, textOfBlock(block)));
    else parent.append(element(kind === 'heading' ? 'h3' : 'p', {}, ...spans.map(renderSpan)));
  }
  return top;
}

/** The list or table that `parent` ends with, or a new one. */
function continued(parent: HTMLElement, tag: 'ul' | 'ol' | 'table'): Element {
  const last = parent.lastElementChild;
  return last?.localName === tag ? last : parent.appendChild(element(tag));
}

/** A link has no `href`, so that only the extension can follow it, after checking it again. */
function renderSpan({ text, style, href }: AnswerSpan): Child {
  const content = style ? element(STYLE_TAGS[style], {}, text) : text;
  if (href === undefined || !linkKind(href)) return content;
  const link = element('a', { role: 'link', tabindex: '0', title: href }, content);
  link.addEventListener('keydown', ({ key }) => key === 'Enter' && link.click());
  link.addEventListener('click', (event) => {
    event.stopPropagation();
    post({ type: 'followLink', href });
  });
  return link;
}
