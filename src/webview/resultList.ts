import type { Explanation } from '../protocol/search';
import { ANSWER_KEY, keyOfHit } from '../common/results';
import type { OpenMode, SidebarState } from '../protocol/webview';
import { AnswerCard } from './answerCard';
import { button, consume, element } from './dom';
import { post } from './host';
import { ResultItem } from './resultItem';

/** About how much of a passage its three lines show, in characters for each pixel of width. */
const CHARACTERS_A_PIXEL = 0.4;
const PAGE_STEP = 5;
const CONFIRMATION_MS = 1200;

/** The answer card and the results, as one list for the keyboard. Each element with a `data-key` is a stop in it. */
export class ResultList {
  private readonly card = new AnswerCard();
  private readonly tree = element('div', { role: 'tree', 'aria-label': 'Results', hidden: '' });
  private readonly more = button('link more', () => this.showMore(), 'Show More');
  readonly element = element('div', { id: 'results' }, this.card.element, this.tree, this.more);

  private items = new Map<string, ResultItem>();
  private active?: HTMLElement;
  private state?: SidebarState;
  /** The list was entered by the mouse, and not through the search box, which Escape then need not pass either. */
  private clicked = false;

  constructor(private readonly focusSearchBox: () => void) {
    this.more.hidden = true;
    this.element.addEventListener('keydown', (event) => this.onKeyDown(event));
    this.element.addEventListener('click', (event) => this.onClick(event, 'show'));
    this.element.addEventListener('dblclick', (event) => this.onClick(event, 'open'));
    this.element.addEventListener('contextmenu', ({ target }) => stopAround(target)?.focus({ preventScroll: true }));
    this.element.addEventListener('focusin', ({ target }) => {
      this.activate(stopAround(target) ?? this.active);
      if (this.active) post({ type: 'activate', key: keyOfStop(this.active) });
    });
    document.addEventListener('copy', (event) => {
      const isInField = document.activeElement?.matches('input, textarea');
      if (!this.active || isInField || hasSelectedText(this.active)) return;
      event.preventDefault();
      post({ type: 'copy', key: keyOfStop(this.active) });
    });
    window.addEventListener('resize', () => this.state && this.update(this.state));
  }

  update(state: SidebarState): void {
    const { results, rootNames } = state;
    const isNewSearch = JSON.stringify(results?.form) !== JSON.stringify(this.state?.results?.form);
    const focused = this.element.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
    const activeIndex = this.active ? this.stops().indexOf(this.active) : -1;
    this.state = state;

    const room = Math.round((innerWidth * CHARACTERS_A_PIXEL) / 10) * 10;
    const hits = new Map(results?.hits.map((hit) => [keyOfHit(hit), hit]));
    for (const [key, item] of this.items) if (!hits.has(key)) item.element.remove();
    this.items = new Map([...hits].map(([key, hit]) => [key, this.items.get(key) ?? new ResultItem(hit)]));
    let lastCause = '';
    [...hits].forEach(([key, hit], index) => {
      const item = this.items.get(key)!;
      if (isNewSearch) item.why.close();
      const cause = 'change' in hit ? JSON.stringify([hit.sort, hit.change]) : '';
      item.showCause('change' in hit && cause !== lastCause ? hit : undefined, rootNames);
      lastCause = cause;
      item.update(hit, rootNames, room);
      const there = this.tree.children.item(index);
      if (there !== item.element) this.tree.insertBefore(item.element, there);
    });
    if (isNewSearch) this.card.why.close();
    this.card.update(results?.answer ?? results?.closest ?? null, rootNames, Boolean(results?.closest));
    this.tree.hidden = hits.size === 0;
    this.more.hidden = !results?.more;
    this.element.dataset.query = results?.form.query.text ?? '';
    this.element.setAttribute('aria-busy', String(state.searching));

    const stops = this.stops();
    const kept = stops.find((stop) => stop === this.active) ?? stops[Math.min(activeIndex, stops.length - 1)];
    this.activate(isNewSearch && !focused ? undefined : kept);
    if (!focused || focused === document.activeElement || !document.hasFocus()) return;
    if (this.active) this.active.focus({ preventScroll: true });
    else this.focusSearchBox();
  }

  /** Enters the list from the search box. */
  focus(): void {
    this.clicked = false;
    this.goTo(this.active ?? this.stops()[0]);
  }

  select(key: string): void {
    this.activate(this.stopOf(key));
    if (document.hasFocus()) this.active?.focus({ preventScroll: true });
    this.active?.scrollIntoView({ block: 'nearest' });
  }

  confirmCopy(key: string): void {
    const stop = this.stopOf(key);
    const copy = stop?.querySelector('.copy') ?? stop;
    copy?.classList.add('done');
    setTimeout(() => copy?.classList.remove('done'), CONFIRMATION_MS);
  }

  showExplanation(key: string, explanation: Explanation | string): void {
    for (const { why } of [this.card, ...this.items.values()]) why.close();
    if (key === ANSWER_KEY)
      this.card.why.show(explanation, 'Of all entries of the FAQ, this one fits your question best.');
    else this.items.get(key)?.why.show(explanation);
  }

  private stops(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>('[data-key]')].filter((stop) => !stop.closest('[hidden]'));
  }

  private stopOf(key: string): HTMLElement | undefined {
    return this.stops().find((stop) => stop.dataset.key === key);
  }

  /** Exactly one stop is reached by Tab: the active one, or else the first. */
  private activate(active: HTMLElement | undefined): void {
    this.active = active;
    this.stops().forEach((stop, index) => {
      stop.tabIndex = (active ? stop === active : index === 0) ? 0 : -1;
      stop.classList.toggle('active', stop === active);
      if (stop.role === 'treeitem') stop.setAttribute('aria-selected', String(stop === active));
    });
  }

  private goTo(stop: HTMLElement | undefined): void {
    if (!stop) return;
    stop.focus({ preventScroll: true });
    stop.querySelector('.cause')?.scrollIntoView({ block: 'nearest' });
    (stop.querySelector('.row') ?? stop).scrollIntoView({ block: 'nearest' });
    open(stop, 'preview');
  }

  private showMore(): void {
    // The button may be gone afterwards, so the focus waits where the new results will start.
    this.stops().at(-1)?.focus({ preventScroll: true });
    post({ type: 'more' });
  }

  private onClick(event: MouseEvent, mode: OpenMode): void {
    const stop = stopAround(event.target);
    if (!stop || hasSelectedText(stop) || (event.target as Element).closest('.why, .cause')) return;
    this.clicked = true;
    open(stop, event.ctrlKey || event.metaKey || event.altKey ? 'beside' : mode);
  }

  private onKeyDown(event: KeyboardEvent): void {
    const stops = this.stops();
    const stop = stopAround(event.target) ?? stops.at(-1);
    const action = stop && !event.altKey && this.actionFor(event, stop, stops);
    if (!action) return;
    consume(event);
    action();
  }

  private actionFor(event: KeyboardEvent, stop: HTMLElement, stops: HTMLElement[]): (() => void) | undefined {
    const index = stops.indexOf(stop);
    const item = [this.card, ...this.items.values()].find((candidate) => candidate.element.contains(stop));
    const modified = event.ctrlKey || event.metaKey;
    const goTo = (target: number) => () => this.goTo(stops[Math.max(0, Math.min(target, stops.length - 1))]);
    const closeWhy = (): void => {
      item?.element.focus();
      item?.why.close();
    };
    const leave = this.clicked ? () => post({ type: 'escape' }) : this.focusSearchBox;
    if (event.key === 'Enter' && event.target === stop) return () => open(stop, modified ? 'beside' : 'open');
    if (event.key === 'ArrowUp' && (index === 0 || modified)) return this.focusSearchBox;
    if (modified) return undefined;
    const actions: Record<string, (() => void) | undefined> = {
      ' ': event.target === stop ? () => open(stop, 'show') : undefined,
      ArrowUp: goTo(index - 1),
      ArrowDown: index === stops.length - 1 && !this.more.hidden ? () => this.showMore() : goTo(index + 1),
      PageUp: goTo(index - PAGE_STEP),
      PageDown: goTo(index + PAGE_STEP),
      Home: goTo(0),
      End: goTo(Infinity),
      ArrowRight: () => item?.unfold(true),
      ArrowLeft: () => {
        closeWhy();
        item?.unfold(false);
      },
      '?': item?.why.isOpen ? closeWhy : () => post({ type: 'explain', key: keyOfStop(stop) }),
      Escape: item?.why.isOpen ? closeWhy : leave,
    };
    return actions[event.key];
  }
}

function stopAround(target: EventTarget | null): HTMLElement | undefined {
  return (target instanceof Element && target.closest<HTMLElement>('[data-key]')) || undefined;
}

function open(stop: HTMLElement, mode: OpenMode): void {
  post({ type: 'open', key: keyOfStop(stop), mode });
}

function keyOfStop(stop: HTMLElement): string {
  return stop.dataset.key ?? '';
}

function hasSelectedText(stop: HTMLElement): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && stop.contains(selection.anchorNode);
}
