import { counted, grouped } from '../common/counted';
import type { EngineStatus } from '../protocol/engine';
import type { PageCommand, TypedQuery, Results, SidebarState } from '../protocol/webview';
import { button, type Child, element, fill, icon, redraw } from './dom';
import { hasFilters } from './filterPanel';
import { post } from './host';
import type { SearchBox } from './searchBox';

const RECENT_QUERIES = 5;

/** Indexing that ends sooner than this, as after a save, is not worth moving the results for. */
const QUIET_MS = 700;

const OPERATORS = [
  ['in:docs', 'or in:comments, in:faq'],
  ['in:code', 'names and messages'],
  ['lang:go', 'one language'],
  ['path:src/**', 'some files'],
  ['not:word', 'without a word'],
  ['"a phrase"', 'exactly this'],
];

/** All that stands above the results: the state of the index, what became of the query, and the welcome. */
export class Notices {
  private readonly index = element('div', { id: 'index-state' });
  private readonly outcome = element('div', { id: 'outcome', role: 'status' });
  private readonly spoken = element('div', { class: 'screen-reader', role: 'status' });
  private readonly welcome = element('div', { id: 'welcome' });
  readonly element = element('div', {}, this.index, this.outcome, this.spoken, this.welcome);
  private quietUntil?: number;
  private state?: SidebarState;

  constructor(private readonly box: SearchBox) {}

  update(state: SidebarState): void {
    this.state = state;
    const { status, results, problem, history } = state;
    const failure = status?.state === 'failed' ? status.error : problem?.kind === 'error' ? problem.message : undefined;
    const settled = status?.state === 'ready';
    const notice = settled && problem?.kind === 'notice' ? problem.message : undefined;
    const isIdle = status !== null && !results && !failure && !problem;

    this.drawIndexState();
    const verdict = results && {
      ...results,
      hits: results.hits.length,
      answer: Boolean(results.answer),
      closest: Boolean(results.closest),
    };
    redraw(this.outcome, [status === null, failure, notice, verdict, settled], () => {
      if (status === null) return noFolder();
      if (failure)
        return [
          banner(
            'error',
            failure,
            link('Open Settings', 'openSettings'),
            link('Show Log', 'showLog'),
            link('Rebuild Index', 'rebuildIndex'),
          ),
        ];
      if (notice) return [banner('info', notice)];
      return results ? this.describe(results, settled) : [];
    });
    const size = settled ? status.passages : undefined;
    redraw(this.welcome, [isIdle, history, size], () => (isIdle ? this.greet(history, size) : []));
  }

  announce(text: string): void {
    fill(this.spoken, element('span', {}, text));
  }

  private drawIndexState(): void {
    const status = this.state?.status;
    if (status?.state !== 'indexing') this.quietUntil = undefined;
    else if (this.quietUntil === undefined) {
      this.quietUntil = Date.now() + QUIET_MS;
      setTimeout(() => this.drawIndexState(), QUIET_MS + 1);
    }
    const shown = status && Date.now() >= (this.quietUntil ?? 0) ? status : undefined;
    const partial = Boolean(this.state?.results);
    redraw(this.index, [shown, partial], () => [shown && indexState(shown, partial)]);
  }

  private describe(
    { form, hits, answer, closest, weak, more, notes, unfiltered, verdict }: Results,
    settled: boolean,
  ): Child[] {
    const isEmpty = hits.length === 0 && !answer;
    const noteLines = notes.map((note) => element('p', { class: 'note' }, note));
    if (verdict) return [banner(isEmpty ? 'pass' : 'info', verdict), ...noteLines];
    const isFiltered = hasFilters(form) || form.folder !== undefined || unfiltered !== undefined;
    const clear = isFiltered && button('link', () => this.box.clearFilters(unfiltered), 'Clear Filters');
    const find = link('Find in Files', 'findInFiles');
    const outcome = isEmpty ? `No results${settled ? '' : ' so far'}.` : 'Nothing matches well.';
    const doubt = form.relatedTo
      ? banner('info', isEmpty ? 'No other passage is about this.' : 'No other passage is closely related.', clear)
      : banner('info', `${outcome} Try other words, or a text search.`, find, clear);
    const card = answer ? 'An answer from the FAQ, and ' : closest ? 'The closest question in the FAQ, and ' : '';
    const count = `${card}${counted(hits.length, 'result')}${more ? ' or more' : ''}.`;
    return [(isEmpty || weak) && doubt, ...noteLines, !isEmpty && element('span', { class: 'screen-reader' }, count)];
  }

  private greet(history: TypedQuery[], passages: number | undefined): Child[] {
    if (passages === 0) {
      const message = 'This workspace has nothing that Gloss can read. Ignored and excluded files are left out.';
      return [
        banner('info', message, link('Show Skipped Files', 'showSkippedFiles'), link('Open Settings', 'openSettings')),
      ];
    }
    const recent = history.slice(-RECENT_QUERIES).reverse();
    const recall = (query: TypedQuery): Child =>
      button('recent', () => this.box.ask(query), icon('history'), element('span', {}, query.text));
    const operators = OPERATORS.flatMap(([name, meaning]) => [element('dt', {}, name), element('dd', {}, meaning)]);
    return [
      element(
        'p',
        {},
        'Ask how, why or where, or paste an error. Gloss finds the docs, comments, names and messages that answer.',
      ),
      recent.length > 0 && element('h2', {}, 'Recent'),
      ...recent.map(recall),
      element('h2', {}, 'Narrow a question'),
      element('dl', {}, ...operators),
      passages !== undefined && element('p', {}, `${counted(passages, 'passage')} indexed.`),
    ];
  }
}

function indexState({ state, filesDone, filesTotal, overPassageLimit }: EngineStatus, hasResults: boolean): Child {
  const partial = hasResults ? ' Results may be incomplete.' : '';
  if (state === 'paused')
    return banner('debug-pause', `Indexing is paused.${partial}`, link('Resume', 'resumeIndexing'));
  if (state === 'indexing') {
    const progress = filesTotal > 0 ? `: ${grouped(filesDone)} of ${counted(filesTotal, 'file')}.` : '...';
    return element('p', { class: 'note' }, `Indexing${progress}${partial}`);
  }
  const effect =
    overPassageLimit === 'names' ? 'some names and messages are left out' : 'only a part of it is searched';
  const message = `This workspace has more passages than Gloss takes, so ${effect}.`;
  return overPassageLimit && banner('warning', message, link('Choose Folders', 'chooseFolders'));
}

function noFolder(): Child[] {
  return [
    element('p', { class: 'plain' }, 'No folder is open. Open one, and Gloss searches its comments and docs.'),
    button('primary', () => post({ type: 'command', command: 'openFolder' }), 'Open Folder'),
  ];
}

function banner(iconName: string, message: string, ...actions: Child[]): HTMLElement {
  const links = actions.some(Boolean) && element('div', { class: 'links' }, ...actions);
  return element('div', { class: 'banner' }, icon(iconName), element('div', {}, message, links));
}

function link(label: string, command: PageCommand): HTMLElement {
  return button('link', () => post({ type: 'command', command }), label);
}
