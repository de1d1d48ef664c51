import * as vscode from 'vscode';
import type { Engine } from '../../protocol/engine';
import { type ErrorCode, GlossError, messageOf } from '../../common/errors';
import type { Explanation, Hit, SearchRequest } from '../../protocol/search';
import { EMPTY_FORM } from '../../common/results';
import type { TypedQuery, Results, SearchForm, SidebarState } from '../../protocol/webview';
import type { EngineRunner } from '../indexing/engineRunner';
import { Timer } from '../timer';
import { filtersOf, resultsOf } from './request';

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

interface Search {
  form: SearchForm;
  typing: boolean;
  limit: number;
}

/** The sidebar's search and its results. Only the search is stored: results are found anew, so none is stale. */
export class SearchModel {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  history: TypedQuery[];
  results: Results | null = null;
  problem: SidebarState['problem'] = null;

  private current: Search;
  private shownRequest?: SearchRequest;
  private inFlight?: AbortController;
  private readonly saveTimer = new Timer(SAVE_DELAY_MS, () => this.save());

  constructor(
    private readonly storage: vscode.Memento,
    private readonly runner: EngineRunner,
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

  search(form: SearchForm, typing = false): Promise<void> {
    this.current = { form, typing, limit: PAGE_SIZE };
    this.saveTimer.start();
    return this.renew();
  }

  showMore(): Promise<void> {
    this.current = { ...this.current, limit: this.current.limit + PAGE_SIZE };
    this.saveTimer.start();
    return this.renew();
  }

  /** Runs the current search on the index as it is now. */
  async renew(): Promise<void> {
    this.inFlight?.abort();
    const flight = (this.inFlight = new AbortController());
    const { form } = this.current;
    try {
      this.changed.fire();
      const isEmpty = !form.relatedTo && form.query.text.trim() === '';
      const found = isEmpty ? undefined : await find(await this.runner.use(), this.current, flight.signal);
      if (flight.signal.aborted) return;
      this.results = found && !found.noPassages ? found.results : null;
      this.shownRequest = found?.request;
      this.problem = found?.noPassages ? { kind: 'notice', message: found.noPassages } : null;
    } catch (error) {
      if (flight.signal.aborted) return;
      const kind = (error instanceof GlossError && PROBLEM_KINDS[error.code]) || 'error';
      this.problem = { kind, message: messageOf(error) };
      if (kind !== 'hint') this.results = null;
    }
    this.inFlight = undefined;
    this.changed.fire();
  }

  async explain(hit: Hit): Promise<Explanation> {
    return (await this.runner.use()).explain(this.shownRequest ?? { query: '' }, hit);
  }

  remember(query: TypedQuery): void {
    const text = query.text.trim();
    if (text === '' || this.history.at(-1)?.text === text) return;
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

  private save(): void {
    void this.storage.update(STORAGE_KEY, { search: this.current, history: this.history });
  }
}

async function find(
  engine: Engine,
  { form, typing, limit }: Search,
  signal: AbortSignal,
): Promise<{ results: Results; request: SearchRequest; noPassages?: string }> {
  if (form.relatedTo) {
    const response = await engine.related(form.relatedTo, limit);
    if (!response) {
      throw new GlossError(
        'bad-input',
        'Gloss has no passage at that line. Put the cursor in a comment or a paragraph.',
      );
    }
    return { results: resultsOf(form, response), request: { query: response.query, literal: true } };
  }
  const request = { query: form.query.text, literal: form.query.literal, typing, limit, filters: filtersOf(form) };
  const response = await engine.search(request, signal);
  return { results: resultsOf(form, response), request, noPassages: response.noPassages };
}
