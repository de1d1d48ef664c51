import * as vscode from 'vscode';
import { EMPTY_FORM } from '../../common/results';
import type { HostMessage, PageCommand, PageMessage, SearchForm } from '../../protocol/webview';
import { findInFiles, openFolder, showError } from '../commands';
import type { Navigator } from '../editors/navigator';
import { GitChanges } from '../git/changes';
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
const VISIBLE_KEY = 'sidebarVisible';
/** A view that the window restores is asked for within this time of the extension's start. */
const RESTORE_MS = 10_000;

/** The view in the activity bar. It carries messages between the page and the search model. */
export class Sidebar implements vscode.WebviewViewProvider {
  readonly model: SearchModel;
  readonly actions: ResultActions;
  private view?: vscode.WebviewView;
  /** What the page is to hear once it has loaded; undefined after that. */
  private unheard?: HostMessage[] = [];
  private outdated = true;
  private hasResults = false;
  private readonly started = Date.now();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly runner: EngineRunner,
    private readonly navigator: Navigator,
  ) {
    const changes: GitChanges = new GitChanges(() => this.model.form.affectedBy && onOutdated());
    this.model = new SearchModel(context.workspaceState, runner, (changeSet) => changes.diffOf(changeSet));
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
      changes,
      renewTimer,
      drawTimer,
      this.model.onDidChange(() => this.draw()),
      runner.onDidChangeStatus(() => drawTimer.start()),
      onDidChangeAnswers(runner, onOutdated),
      vscode.workspace.onDidChangeWorkspaceFolders(onOutdated),
    );
    this.draw();
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    loadPage(view.webview, this.context.extensionUri);
    view.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message).catch(showError));
    // The focus that comes with a first click on the icon is lost while the page loads. A restored view must not take it.
    const { workspaceState } = this.context;
    const isRestored = workspaceState.get(VISIBLE_KEY) && Date.now() - this.started < RESTORE_MS;
    if (!isRestored) this.post({ type: 'focus' });
    void workspaceState.update(VISIBLE_KEY, true);
    view.onDidChangeVisibility(() => {
      void workspaceState.update(VISIBLE_KEY, view.visible);
      if (view.visible) this.wake();
      else this.navigator.clearHighlights();
    });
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
    await Promise.all([this.setForm({ ...EMPTY_FORM, ...form }, typing), this.focus()]);
    this.model.rememberShown();
  }

  /** Narrows the search that is shown. */
  async narrow(change: Partial<SearchForm>): Promise<void> {
    const form = { ...this.model.form, affectedBy: undefined, ...change };
    this.post({ type: 'form', form });
    await Promise.all([this.refine(form, false), this.focus()]);
  }

  setForm(form: SearchForm, typing = false): Promise<void> {
    this.post({ type: 'form', form });
    this.forgetShown();
    return this.model.search(form, typing);
  }

  async renewIfOutdated(): Promise<void> {
    if (!this.outdated) return;
    this.outdated = false;
    const { folder, relatedTo } = this.model.form;
    const gone = [folder, relatedTo].some((file) => file && !folders().map(rootOf).includes(file.root));
    await (gone ? this.setForm({ ...this.model.form, folder: undefined, relatedTo: undefined }) : this.model.renew());
  }

  private refine(form: SearchForm, typing: boolean): Promise<void> {
    this.forgetShown();
    return this.model.refine(form, typing);
  }

  private forgetShown(): void {
    this.outdated = false;
    this.actions.activate(undefined);
    this.navigator.clearHighlights();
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
        await this.refine(message.form, message.typing);
        return !message.typing && !this.model.searching && this.model.rememberShown();
      case 'more':
        return this.model.showMore();
      case 'open':
        return this.actions.open(message.mode, message.key);
      case 'activate':
        return this.actions.activate(message.key);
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
        this.model.rememberShown();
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
    const hasResults = this.model.mayHaveResults;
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
