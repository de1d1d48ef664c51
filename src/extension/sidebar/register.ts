import * as vscode from 'vscode';
import { EMPTY_FORM } from '../../common/results';
import { registerCommands } from '../commands';
import type { Navigator } from '../editors/navigator';
import { chooseChanges } from '../git/chooseChanges';
import type { EngineRunner } from '../indexing/engineRunner';
import { fileOf, fileOfDocument } from '../roots';
import { Sidebar, VIEW_ID } from './sidebar';

/** The page's context menu names the result under the pointer. */
type MenuContext = { key?: string } | undefined;

export function register(context: vscode.ExtensionContext, runner: EngineRunner, navigator: Navigator): Sidebar {
  const sidebar = new Sidebar(context, runner, navigator);
  const { actions, model } = sidebar;
  const webviewOptions = { retainContextWhenHidden: true };
  context.subscriptions.push(vscode.window.registerWebviewViewProvider(VIEW_ID, sidebar, { webviewOptions }));

  // While the view is hidden, and after a reload, results are found only when a command needs them.
  const onResults = (act: () => Promise<void>): Promise<void> => sidebar.renewIfOutdated().then(act);
  registerCommands(context, {
    searchInSidebar: (text?: unknown) =>
      typeof text === 'string' ? sidebar.show({ query: { text } }) : sidebar.focus(),
    searchInFolder: (uri?: vscode.Uri) => searchInFolder(sidebar, uri),
    searchSelection: () => searchSelection(sidebar),
    findRelated: () => findRelated(sidebar),
    affectedDocs: (since?: unknown) => affectedDocs(sidebar, typeof since === 'string' ? since : undefined),
    nextResult: () => onResults(() => actions.step(1)),
    previousResult: () => onResults(() => actions.step(-1)),
    openResultBeside: (menu: MenuContext) => onResults(() => actions.open('beside', menu?.key)),
    explainResult: (menu: MenuContext) => onResults(() => sidebar.focus().then(() => actions.explain(menu?.key))),
    copyResultLink: (menu: MenuContext) => onResults(() => actions.copy(menu?.key)),
    clearResults: () => sidebar.setForm(EMPTY_FORM),
    clearHistory: () => model.setHistory([]),
  });
  return sidebar;
}

async function searchInFolder(sidebar: Sidebar, uri: vscode.Uri | undefined): Promise<void> {
  const folder = uri && fileOf(uri);
  if (!folder) return inform('Right-click a folder in the Explorer to search in it.');
  await sidebar.narrow({ folder });
}

async function searchSelection(sidebar: Sidebar): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const range = editor?.selection.isEmpty
    ? editor.document.getWordRangeAtPosition(editor.selection.active)
    : editor?.selection;
  const text = range && editor?.document.getText(range).replace(/\s+/g, ' ').trim();
  if (!text) return inform('Select some text in an editor, and Gloss searches for it.');
  await sidebar.show({ query: { text, literal: true } });
}

async function findRelated(sidebar: Sidebar): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const file = editor && fileOfDocument(editor.document);
  if (!file) return inform('Put the cursor in a comment, a function or a paragraph, in a file of the workspace.');
  await sidebar.show({ relatedTo: { ...file, line: editor.selection.active.line + 1 } });
}

async function affectedDocs(sidebar: Sidebar, since: string | undefined): Promise<void> {
  const affectedBy = await chooseChanges(since);
  if (affectedBy) await sidebar.show({ affectedBy });
}

function inform(message: string): void {
  void vscode.window.showInformationMessage(message);
}
