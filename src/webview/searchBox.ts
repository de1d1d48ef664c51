import { describeFile, EMPTY_FORM } from '../common/results';
import type { TypedQuery, SearchForm, SidebarState } from '../protocol/webview';
import { type Child, consume, element, icon, iconButton, redraw } from './dom';
import { FilterPanel } from './filterPanel';
import { post } from './host';

const TYPING_PAUSE_MS = 60;
/** A half-typed glob means something else, so these wait longer. */
const FILTER_PAUSE_MS = 300;

/** What stands in place of a query, and so ends when one is typed. */
const ASKED_BY_QUERY = { relatedTo: undefined, affectedBy: undefined };

/** The question, its history, and what narrows it. */
export class SearchBox {
  readonly element: HTMLElement;
  private readonly input = element('textarea', {
    id: 'query',
    rows: '1',
    placeholder: 'Ask in plain words',
    spellcheck: 'false',
    'aria-label': 'Search comments and docs',
    'aria-describedby': 'hint',
  });
  private readonly hint = element('div', { id: 'hint', role: 'alert' });
  private readonly chips = element('div', { class: 'chips' });
  private readonly progress = element('div', { class: 'progress' });
  private readonly filters = new FilterPanel((change, typed) => this.change(change, typed ? FILTER_PAUSE_MS : 0));

  private form = EMPTY_FORM;
  private typing = true;
  private timer?: number;
  private state?: SidebarState;
  /** While the arrows walk through the history: the entries, ending with what was typed, and the one shown. */
  private recall?: { queries: TypedQuery[]; index: number };

  constructor(private readonly focusResults: () => void) {
    const field = element('div', { class: 'field' }, this.input, this.filters.toggle);
    const parts = [this.progress, field, this.hint, this.filters.element, this.chips];
    this.element = element('div', { class: 'form', role: 'search' }, ...parts);
    this.input.addEventListener('keydown', (event) => this.onKeyDown(event));
    this.input.addEventListener('input', () => {
      this.recall = undefined;
      this.typing = true;
      this.change({ query: { text: this.input.value }, ...ASKED_BY_QUERY }, TYPING_PAUSE_MS);
    });
    this.filters.element.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      consume(event);
      this.focus();
    });
  }

  setForm(form: SearchForm): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.form = form;
    this.recall = undefined;
    this.input.value = form.query.text;
    this.filters.setForm(form);
    this.drawChips();
  }

  update(state: SidebarState): void {
    this.state = state;
    this.element.hidden = state.status === null;
    const hint = state.problem?.kind === 'hint' ? state.problem.message : '';
    redraw(this.hint, hint, () => [hint]);
    this.input.setAttribute('aria-invalid', String(hint !== ''));
    this.progress.classList.toggle('busy', state.searching || state.status?.state === 'indexing');
    this.filters.setLanguages(state.status?.languages ?? [], this.form.language);
    this.drawChips();
  }

  focus({ select = false } = {}): void {
    this.input.focus();
    if (select) this.input.select();
  }

  ask(query: TypedQuery): void {
    this.input.value = query.text;
    this.typing = false;
    this.change({ query, ...ASKED_BY_QUERY }, 0);
    this.focus();
  }

  /** `unfiltered` is the query without its own filters, if it has any. */
  clearFilters(unfiltered?: string): void {
    const { query, relatedTo } = this.form;
    this.setForm({ ...EMPTY_FORM, relatedTo, query: unfiltered ? { text: unfiltered } : query });
    this.send();
    this.focus();
  }

  private change(change: Partial<SearchForm>, delay: number): void {
    this.form = { ...this.form, ...change };
    this.filters.markActive(this.form);
    this.drawChips();
    clearTimeout(this.timer);
    if (delay === 0) this.send();
    else this.timer = window.setTimeout(() => this.send(), delay);
  }

  private send(): void {
    this.timer = undefined;
    post({ type: 'search', form: this.form, typing: this.typing });
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.shiftKey || event.altKey) return;
    const { value, selectionStart, selectionEnd } = this.input;
    const hasQuery = !this.form.relatedTo && !this.form.affectedBy;
    if (!hasQuery && event.key === 'ArrowUp') return;
    if (event.key === 'Enter' && !hasQuery) this.focusResults();
    else if (event.key === 'Enter') this.ask(this.form.query);
    else if (event.key === 'Escape') post({ type: 'escape' });
    else if (event.key === 'ArrowUp' && !value.slice(0, selectionStart).includes('\n')) this.walkHistory(-1);
    else if (event.key === 'ArrowDown' && !value.slice(selectionEnd).includes('\n')) {
      if (this.recall && !event.ctrlKey && !event.metaKey) this.walkHistory(1);
      else this.focusResults();
    } else return;
    if (event.key === 'Enter') this.recall = undefined;
    consume(event);
  }

  private walkHistory(direction: 1 | -1): void {
    const earlier = this.state?.history.filter(({ text }) => text !== this.form.query.text.trim()) ?? [];
    const { queries, index } = this.recall ?? { queries: [...earlier, this.form.query], index: earlier.length };
    const query = queries[index + direction];
    if (!query) return;
    this.recall = query === queries.at(-1) ? undefined : { queries, index: index + direction };
    this.input.value = query.text;
    this.typing = true;
    this.change({ query }, TYPING_PAUSE_MS);
  }

  private drawChips(): void {
    const { folder, affectedBy } = this.form;
    const { results } = this.state ?? {};
    const isShown = JSON.stringify(results?.form.relatedTo) === JSON.stringify(this.form.relatedTo);
    const relatedTo = (isShown && results?.source) || this.form.relatedTo;
    this.filters.setAvailable(!affectedBy);
    const names = this.state?.rootNames ?? {};
    const chip = (name: string, text: string, change: Partial<SearchForm>): Child => {
      const remove = iconButton('close', `Remove: ${text}`, () => {
        this.change(change, 0);
        this.focus();
      });
      return element('div', { class: 'chip', title: text }, icon(name), element('span', {}, text), remove);
    };
    redraw(this.chips, [folder, relatedTo, affectedBy, names], () => [
      folder && chip('folder', `In ${describeFile(folder, names)}`, { folder: undefined }),
      relatedTo &&
        chip('references', `Related to ${describeFile(relatedTo, names)}:${relatedTo.line}`, { relatedTo: undefined }),
      affectedBy &&
        chip('git-compare', affectedBy.since ? `Changes since ${affectedBy.since}` : 'Uncommitted changes', {
          affectedBy: undefined,
        }),
    ]);
  }
}
