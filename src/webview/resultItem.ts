import { SORT_LABELS } from '../common/affected';
import type { AffectedHit } from '../protocol/affected';
import { counted } from '../common/counted';
import type { Hit, Place } from '../protocol/search';
import {
  describeFile,
  describeLine,
  describePlace,
  keyOf,
  keyOfChange,
  keyOfHit,
  KIND_ICONS,
  titleOf,
} from '../common/results';
import { CodeBlock, marked } from './codeBlock';
import { button, element, icon, iconButton, redraw } from './dom';
import { excerpt } from './excerpt';
import { post } from './host';
import { WhyPanel } from './whyPanel';

const KIND_NAMES = { comment: 'comment', doc: 'doc', faq: 'FAQ', symbol: 'symbol', message: 'message' };

/** One result. It lives as long as its passage is in the list, and keeps its focus and what is unfolded. */
export class ResultItem {
  readonly element: HTMLElement;
  readonly why = new WhyPanel(() => this.element.focus());
  private readonly cause = element('div', { class: 'cause', hidden: '' });
  private readonly row = element('div', { class: 'row' });
  private readonly code = new CodeBlock();
  private readonly copies = element('div', { class: 'copies', role: 'group', hidden: '' });
  private readonly key: string;

  constructor(hit: Hit) {
    this.key = keyOfHit(hit);
    const attributes = {
      class: 'result',
      role: 'treeitem',
      tabindex: '-1',
      'data-key': this.key,
      ...menuContextOf(this.key),
    };
    this.element = element('div', attributes, this.cause, this.row, this.copies, this.why.element);
  }

  /** Puts the change that caused it above it, for the first result of that change. */
  showCause(hit: AffectedHit | undefined, rootNames: Record<string, string>): void {
    this.cause.hidden = !hit;
    redraw(this.cause, [hit?.change, hit?.sort, rootNames], () => {
      if (!hit) return [];
      const { change, sort } = hit;
      const open = button(
        'link',
        () => post({ type: 'open', key: keyOfChange(change), mode: 'show' }),
        placeLabel(change, rootNames),
      );
      return [
        element(
          'div',
          { class: 'summary' },
          icon(sort === 'outdated' ? 'warning' : 'diff'),
          element('strong', {}, change.summary),
        ),
        open,
        element('div', { class: 'sort' }, `${SORT_LABELS[sort]}:`),
      ];
    });
  }

  update(hit: Hit, rootNames: Record<string, string>, room: number): void {
    // A symbol's text is the start of its code, and so is that of a section with nothing but an example.
    const isCodeAlone = hit.context && (hit.kind === 'symbol' || hit.context.text.split('\n')[0].trim() === hit.text);
    this.code.update(hit);
    redraw(this.row, [{ ...hit, score: 0 }, rootNames, room], () => [
      element(
        'div',
        { class: 'head' },
        icon(KIND_ICONS[hit.kind]),
        element('span', { class: 'title', title: [...hit.trail, titleOf(hit)].join(' › ') }, titleOf(hit)),
        element('span', { class: 'trail', title: hit.trail.join(' › ') }, hit.trail.join(' › ')),
      ),
      !isCodeAlone && element('div', { class: 'text' }, ...excerpt(hit.text, hit.matches, room).map(marked)),
      this.code.element,
      element(
        'div',
        { class: 'meta' },
        placeLabel(hit, rootNames),
        element('span', { class: 'kind' }, KIND_NAMES[hit.kind]),
        hit.alsoAt.length > 0 && this.copiesToggle(hit.alsoAt.length),
      ),
      // Last, so that a screen reader comes to the passage first.
      this.actions(),
    ]);
    redraw(this.copies, [hit.alsoAt, rootNames], () => hit.alsoAt.map((copy) => copyItem(copy, rootNames)));
    this.unfoldCopies(!this.copies.hidden);
  }

  /** Shows or hides the rest of its code, and the other places that have its text. */
  unfold(open: boolean): void {
    this.code.unfold(open);
    this.unfoldCopies(open);
  }

  private unfoldCopies(open: boolean): void {
    const has = this.copies.hasChildNodes();
    this.copies.hidden = !(open && has);
    if (has) this.element.setAttribute('aria-expanded', String(open));
    else this.element.removeAttribute('aria-expanded');
  }

  private actions(): HTMLElement {
    const copy = iconButton('link', 'Copy as Markdown Link', () => post({ type: 'copy', key: this.key }));
    copy.classList.add('copy');
    return element(
      'span',
      { class: 'actions' },
      iconButton('lightbulb', 'Why This Result?', () => toggleExplanation(this.why, this.key)),
      copy,
      iconButton('split-horizontal', 'Open to the Side', () => post({ type: 'open', key: this.key, mode: 'beside' })),
    );
  }

  private copiesToggle(count: number): HTMLElement {
    const toggle = button(
      'link fold',
      () => this.unfoldCopies(this.copies.hidden),
      `+${counted(count, 'copy', 'copies')}`,
    );
    toggle.title = 'The same text stands in other places';
    toggle.tabIndex = -1;
    return toggle;
  }
}

export function toggleExplanation(why: WhyPanel, key: string): void {
  if (why.isOpen) why.close();
  else post({ type: 'explain', key });
}

/** Tells the commands of the context menu which row it was opened on. */
export function menuContextOf(key: string): Record<string, string> {
  return {
    'data-vscode-context': JSON.stringify({ webviewSection: 'result', key, preventDefaultContextMenuItems: true }),
  };
}

/** When room is short, the folders give way before the file's name and line. */
export function placeLabel(place: Place, rootNames: Record<string, string>): HTMLElement {
  const file = describeFile(place, rootNames);
  const cut = file.lastIndexOf('/') + 1;
  return element(
    'span',
    { class: 'place', title: describePlace(place, rootNames) },
    element('span', { class: 'folders' }, file.slice(0, cut)),
    element('span', { class: 'file' }, file.slice(cut)),
    element('span', {}, describeLine(place)),
  );
}

function copyItem(copy: Place, rootNames: Record<string, string>): HTMLElement {
  const attributes = {
    class: 'copy-of',
    role: 'treeitem',
    tabindex: '-1',
    'data-key': keyOf(copy),
    ...menuContextOf(keyOf(copy)),
  };
  return element(
    'div',
    attributes,
    element('span', { class: 'screen-reader' }, 'Also at'),
    placeLabel(copy, rootNames),
  );
}
