import type { FaqHit } from '../protocol/faq';
import type { AnswerBlock, AnswerSpan } from '../protocol/passage';
import { ANSWER_KEY, keyOf, linkKind } from '../common/results';
import { button, type Child, element, icon, iconButton, redraw } from './dom';
import { post } from './host';
import { placeLabel } from './resultItem';

/** A folded answer shows blocks from the matching one on, until it has about this many characters. */
const FOLDED_LENGTH = 320;

const STYLE_TAGS = { code: 'code', strong: 'strong', emphasis: 'em' } as const;

/** The FAQ's answer, above the results. A long one opens at the paragraph that matches. */
export class AnswerCard {
  readonly element = element('article', { class: 'answer', 'data-key': ANSWER_KEY, tabindex: '-1', hidden: '' });
  /** The entry that the user has unfolded. */
  private unfolded?: string;

  update(answer: FaqHit | null, rootNames: Record<string, string>): void {
    this.element.hidden = answer === null;
    this.element.setAttribute('aria-label', `Answer from the FAQ: ${answer?.title ?? ''}`);
    const whole = answer !== null && this.unfolded === keyOf(answer);
    redraw(this.element, [answer && { ...answer, score: 0, matches: [] }, rootNames, whole], () => {
      if (!answer) return [];
      const folded = matchingBlocks(answer);
      const toggle = (): void => {
        this.unfolded = whole ? undefined : keyOf(answer);
        this.update(answer, rootNames);
        this.element.querySelector<HTMLElement>('.whole')?.focus();
      };
      const copy = iconButton('copy', 'Copy the Answer with Its Link', () => post({ type: 'copy', key: ANSWER_KEY }));
      copy.classList.add('copy');
      const openSource = (): void => post({ type: 'open', key: ANSWER_KEY, mode: 'open' });
      return [
        element('div', { class: 'label' }, icon('pass'), element('span', {}, 'From the FAQ'), copy),
        element('h2', {}, answer.title),
        element('div', { class: 'blocks' }, ...renderBlocks(whole ? answer.blocks : folded)),
        element(
          'div',
          { class: 'links' },
          button('link source', openSource, placeLabel(answer, rootNames)),
          folded.length < answer.blocks.length &&
            button('link whole', toggle, whole ? 'Show Less' : 'Show Whole Answer'),
        ),
      ];
    });
  }
}

function matchingBlocks({ blocks, bestLine }: FaqHit): AnswerBlock[] {
  const lengthOf = (some: AnswerBlock[]): number =>
    some.reduce((sum, { spans }) => spans.reduce((total, { text }) => total + text.length, sum), 0);
  if (lengthOf(blocks) <= FOLDED_LENGTH) return blocks;
  const start = Math.max(
    blocks.findIndex(({ endLine }) => endLine >= bestLine),
    0,
  );
  let end = start + 1;
  while (end < blocks.length && lengthOf(blocks.slice(start, end + 1)) <= FOLDED_LENGTH) end++;
  // A paragraph that leads into code makes no sense without it.
  return blocks.slice(start, blocks[end]?.kind === 'code' ? end + 1 : end);
}

function renderBlocks(blocks: AnswerBlock[]): HTMLElement[] {
  const nodes: HTMLElement[] = [];
  for (const { kind, spans } of blocks) {
    if (kind === 'code') nodes.push(element('pre', {}, spans.map(({ text }) => text).join('')));
    else if (kind !== 'item') nodes.push(element(kind === 'heading' ? 'h3' : 'p', {}, ...spans.map(renderSpan)));
    else {
      if (nodes.at(-1)?.tagName !== 'UL') nodes.push(element('ul'));
      nodes.at(-1)?.append(element('li', {}, ...spans.map(renderSpan)));
    }
  }
  return nodes;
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
