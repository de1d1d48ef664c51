import * as vscode from 'vscode';
import { type ErrorCode, GlossError, messageOf } from '../../common/errors';
import type { ExplainRequest, Explanation, Hit } from '../../protocol/search';
import { EMPTY_FORM } from '../../common/results';
import type { TypedQuery, Results, SearchForm, SidebarState } from '../../protocol/webview';
import type { EngineRunner } from '../indexing/engineRunner';
import { Timer } from '../timer';
import { type DiffSource, find, isEmpty, type Search } from './request';

export const PAGE_SIZE = 20;
const HISTORY_LENGTH = 50;
const STORAGE_KEY = 'sidebar';
const SAVE_DELAY_MS = 200;

const PROBLEM_KINDS: Partial<Record<ErrorCode, 'hint' | 'notice'>> = {
  'bad-query': 'hint',
  'query-too-long': 'hint',
  'empty-query': 'hint',
  'bad-input': 'notice',
};

/** The sidebar's search and its results. Only the search is stored: results are found anew, so none is stale. */
export class SearchModel {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  history: TypedQuery[];
  results: Results | null = null;
  problem: SidebarState['problem'] = null;

  private current: Search;
  private shownRequest?: ExplainRequest;
  private inFlight?: AbortController;
  private readonly saveTimer = new Timer(SAVE_DELAY_MS, () => this.save());

  constructor(
    private readonly storage: vscode.Memento,
    private readonly runner: Pick<EngineRunner, 'use'>,
    private readonly diffOf: DiffSource,
  ) {
    const stored = storage.get<{ search: Search; history: TypedQuery[] }>(STORAGE_KEY);
    this.current = stored?.search ?? { form: EMPTY_FORM, typing: false, limit: PAGE_SIZE };
    this.history = stored?.history ?? [];
  }

  get form(): SearchForm {
    return this.current.form;
  }

  get searching(): boolean {
    return this.inFlight !== undefined;
  }

  /** A stored search has not been run yet, and is taken to have some. */
  get mayHaveResults(): boolean {
    return this.results
      ? Boolean(this.results.answer ?? this.results.hits.length)
      : !this.problem && !isEmpty(this.form);
  }

  search(form: SearchForm, typing = false): Promise<void> {
    this.update({ form, typing, limit: PAGE_SIZE, source: undefined });
    return this.renew();
  }

  /** As `search`, but it stays with the passage that related ones are sought for, wherever that has moved. */
  refine(form: SearchForm, typing = false): Promise<void> {
    this.update({ form, typing, limit: PAGE_SIZE, source: form.relatedTo && this.current.source });
    return this.renew();
  }

  showMore(): Promise<void> {
    this.update({ limit: this.current.limit + PAGE_SIZE });
    return this.renew();
  }

  /** Runs the current search on the index as it is now. */
  async renew(): Promise<void> {
    this.inFlight?.abort();
    const flight = (this.inFlight = new AbortController());
    const search = this.current;
    try {
      this.changed.fire();
      const found = isEmpty(search.form)
        ? undefined
        : await find(await this.runner.use(), search, this.diffOf, flight.signal);
      if (flight.signal.aborted) return;
      this.results = found?.results ?? null;
      this.shownRequest = found?.request;
      this.problem = null;
      if (found?.results.source) this.update({ source: found.results.source });
    } catch (error) {
      if (flight.signal.aborted) return;
      const kind = (error instanceof GlossError && PROBLEM_KINDS[error.code]) || 'error';
      this.problem = { kind, message: messageOf(error) };
      this.results = null;
    }
    this.inFlight = undefined;
    this.changed.fire();
  }

  async explain(hit: Hit): Promise<Explanation> {
    return (await this.runner.use()).explain(this.shownRequest ?? { query: '' }, hit);
  }

  /** Only a query that has been answered enters the history, and so none that was refused. */
  rememberShown(): void {
    if (this.results) this.remember(this.results.form.query);
  }

  remember(query: TypedQuery): void {
    const text = query.text.trim();
    const last = this.history.at(-1);
    if (text === '' || (last?.text === text && last.literal === query.literal)) return;
    this.setHistory([...this.history.filter((past) => past.text !== text), { ...query, text }].slice(-HISTORY_LENGTH));
  }

  setHistory(history: TypedQuery[]): void {
    this.history = history;
    this.saveTimer.start();
    this.changed.fire();
  }

  dispose(): void {
    this.inFlight?.abort();
    this.saveTimer.dispose();
    this.changed.dispose();
  }

  private update(change: Partial<Search>): void {
    this.current = { ...this.current, ...change };
    this.saveTimer.start();
  }

  private save(): void {
    void this.storage.update(STORAGE_KEY, { search: this.current, history: this.history });
  }
}
