import { scoreLines, wordLines } from '../common/explanation';
import type { Explanation } from '../protocol/search';
import { type Child, element, iconButton } from './dom';
import { heatMap } from './heatMap';

/** "Why this result?", below a result or the answer card. It is empty while it is closed. */
export class WhyPanel {
  readonly element = element('div', { class: 'why' });

  constructor(private readonly focusOwner: () => void) {}

  get isOpen(): boolean {
    return this.element.hasChildNodes();
  }

  /** A string is shown in place of an explanation. */
  show(explanation: Explanation | string, lead?: string): void {
    const close = iconButton('close', 'Close', () => {
      this.close();
      this.focusOwner();
    });
    const head = element('div', { class: 'head' }, element('span', { class: 'title' }, 'Why this result?'), close);
    const isText = typeof explanation === 'string';
    const lines = isText ? [element('p', {}, explanation)] : [lead && element('p', {}, lead), ...facts(explanation)];
    const summary = element('div', { id: 'facts' }, ...lines);
    const attributes = { role: 'group', tabindex: '-1', 'aria-label': 'Why this result?', 'aria-describedby': 'facts' };
    const panel = element('div', attributes, head, summary, !isText && foldedMap(explanation));
    this.element.replaceChildren(panel);
    panel.focus({ preventScroll: true });
    requestAnimationFrame(() => this.element.scrollIntoView({ block: 'nearest' }));
  }

  close(): void {
    this.element.replaceChildren();
  }
}

function facts(explanation: Explanation): Child[] {
  const { total, parts } = scoreLines(explanation);
  const line = (label: string, text: string): Child => element('p', {}, element('strong', {}, label), text);
  const rows = parts.map(({ points, reason }) =>
    element('li', {}, element('span', { class: 'points' }, points), element('span', {}, ` for ${reason}`)),
  );
  return [
    ...wordLines(explanation).map(({ label, words }) => line(`${label}:`, ` ${words}`)),
    line(`Score ${total}:`, ''),
    element('ul', {}, ...rows),
  ];
}

function foldedMap(explanation: Explanation): Child {
  if (explanation.similarities.length === 0) return element('p', {}, 'The model cannot read these words.');
  return element('details', {}, element('summary', {}, "The model's heat map"), heatMap(explanation));
}
