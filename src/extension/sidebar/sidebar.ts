import * as vscode from 'vscode';
import { EMPTY_FORM } from '../../common/results';
import type { HostMessage, PageCommand, PageMessage, SearchForm } from '../../protocol/webview';
import { findInFiles, openFolder, showError } from '../commands';
import type { Navigator } from '../editors/navigator';
import { type EngineRunner, onDidChangeAnswers } from '../indexing/engineRunner';
import { folders, rootNames, rootOf } from '../roots';
import { Timer } from '../timer';
import { loadPage } from './page';
import { ResultActions } from './resultActions';
import { SearchModel } from './searchModel';

export const VIEW_ID = 'gloss.sidebar';

/** While the index changes, results are renewed this often at most, so that they can be read. */
const RENEW_MS = 500;
const PROGRESS_MS = 150;

/** The view in the activity bar. It carries messages between the page and the search model. */
export class Sidebar implements vscode.WebviewViewProvider {
  readonly model: SearchModel;
  readonly actions: ResultActions;
  private view?: vscode.WebviewView;
  /** What the page is to hear once it has loaded; undefined after that. */
  private unheard?: HostMessage[] = [];
  private outdated = true;
  private hasResults = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly runner: EngineRunner,
    private readonly navigator: Navigator,
  ) {
    this.model = new SearchModel(context.workspaceState, runner);
    this.actions = new ResultActions(this.model, navigator, (message) => this.post(message));
    const renewTimer: Timer = new Timer(RENEW_MS, () => {
      if (this.model.searching) renewTimer.start();
      else if (this.view?.visible) void this.renewIfOutdated();
    });
    const onOutdated = (): void => {
      this.outdated = true;
      renewTimer.start();
    };
    const drawTimer = new Timer(PROGRESS_MS, () => this.draw());
    context.subscriptions.push(
      this.model,
      renewTimer,
      drawTimer,
      this.model.onDidChange(() => this.draw()),
      runner.onDidChangeStatus(() => drawTimer.start()),
      onDidChangeAnswers(runner, onOutdated),
      vscode.workspace.onDidChangeWorkspaceFolders(onOutdated),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    loadPage(view.webview, this.context.extensionUri);
    view.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message).catch(showError));
    view.onDidChangeVisibility(() => (view.visible ? this.wake() : this.navigator.clearHighlights()));
    view.onDidDispose(() => {
      this.view = undefined;
      this.unheard = [];
    });
    this.wake();
  }

  /** Reveals the view with the focus in its search box. */
  async focus(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
    this.post({ type: 'focus' });
  }

  /** Starts a new search, without the filters of the last one. */
  async show(form: Partial<SearchForm>, typing = false): Promise<void> {
    if (form.query) this.model.remember(form.query);
    await Promise.all([this.setForm({ ...EMPTY_FORM, ...form }, typing), this.focus()]);
  }

  setForm(form: SearchForm, typing = false): Promise<void> {
    this.post({ type: 'form', form });
    return this.search(form, typing);
  }

  async renewIfOutdated(): Promise<void> {
    if (!this.outdated) return;
    this.outdated = false;
    const { folder, relatedTo } = this.model.form;
    const gone = [folder, relatedTo].some((file) => file && !folders().map(rootOf).includes(file.root));
    await (gone ? this.setForm({ ...this.model.form, folder: undefined, relatedTo: undefined }) : this.model.renew());
  }

  private search(form: SearchForm, typing: boolean): Promise<void> {
    this.outdated = false;
    this.actions.forgetActive();
    this.navigator.clearHighlights();
    return this.model.search(form, typing);
  }

  /** Opening the view starts the indexing, so that it runs while the question is typed. */
  private wake(): void {
    if (folders().length > 0) void this.runner.use();
    void this.renewIfOutdated();
    this.draw();
  }

  private async receive(message: PageMessage): Promise<unknown> {
    switch (message.type) {
      case 'ready': {
        const unheard = this.unheard ?? [];
        this.unheard = undefined;
        this.post({ type: 'form', form: this.model.form });
        this.draw();
        return unheard.forEach((waiting) => this.post(waiting));
      }
      case 'search':
        if (!message.typing) this.model.remember(message.form.query);
        return this.search(message.form, message.typing);
      case 'more':
        return this.model.showMore();
      case 'open':
        return this.actions.open(message.mode, message.key);
      case 'explain':
        return this.actions.explain(message.key);
      case 'copy':
        return this.actions.copy(message.key);
      case 'followLink':
        return this.actions.followLink(message.href);
      case 'escape':
        await this.navigator.cancelPreview();
        return vscode.commands.executeCommand('workbench.action.focusActiveEditorGroup');
      case 'blur':
        if (this.model.results) this.model.remember(this.model.results.form.query);
        return this.navigator.keepPreview();
      case 'command':
        return this.run(message.command);
    }
  }

  private run(command: PageCommand): Thenable<unknown> {
    if (command === 'openFolder') return openFolder();
    if (command === 'findInFiles') return findInFiles(this.model.form.query.text);
    return vscode.commands.executeCommand(`gloss.${command}`);
  }

  private draw(): void {
    const { history, results, problem, searching } = this.model;
    const hasResults = Boolean(results?.answer ?? results?.hits.length);
    if (hasResults !== this.hasResults)
      void vscode.commands.executeCommand('setContext', 'gloss.hasResults', hasResults);
    this.hasResults = hasResults;
    if (this.unheard || !this.view?.visible) return;
    const status = folders().length > 0 ? this.runner.status : null;
    this.post({ type: 'state', state: { history, results, problem, searching, status, rootNames: rootNames() } });
  }

  private post(message: HostMessage): void {
    if (this.unheard) this.unheard = [...this.unheard.filter(({ type }) => type !== message.type), message];
    else void this.view?.webview.postMessage(message);
  }
}
