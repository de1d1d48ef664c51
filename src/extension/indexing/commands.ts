import * as vscode from 'vscode';
import { counted } from '../../common/counted';
import { describeFile } from '../../common/results';
import { registerCommands } from '../commands';
import { inert } from '../inertText';
import { rootNames, uriOf } from '../roots';
import type { Indexer } from './indexer';
import { describeStatus } from './statusBar';

export function register(context: vscode.ExtensionContext, indexer: Indexer): void {
  registerCommands(context, {
    showStatus: () => showStatus(indexer),
    pauseIndexing: async () => (await indexer.use()).setPaused(true),
    resumeIndexing: async () => (await indexer.use()).setPaused(false),
    rebuildIndex: () => indexer.rebuild(),
    showSkippedFiles: () => showSkippedFiles(indexer),
    showLog: () => indexer.log.show(),
    openSettings: () => vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${context.extension.id}`),
  });

  let paused = false;
  const subscription = indexer.onDidChangeStatus(({ state }) => {
    if (paused === (state === 'paused')) return;
    paused = !paused;
    void vscode.commands.executeCommand('setContext', 'gloss.paused', paused);
  });
  context.subscriptions.push(subscription);
}

async function showStatus(indexer: Indexer): Promise<void> {
  await indexer.use();
  const { status } = indexer;
  const actions = [
    { label: '$(search) Search Comments and Docs', command: 'search' },
    status.state === 'paused'
      ? { label: '$(debug-continue) Resume Indexing', command: 'resumeIndexing' }
      : { label: '$(debug-pause) Pause Indexing', command: 'pauseIndexing' },
    { label: '$(refresh) Rebuild Index', command: 'rebuildIndex' },
    ...(status.overPassageLimit ? [{ label: '$(folder) Choose Folders to Index...', command: 'chooseFolders' }] : []),
    { label: '$(list-flat) Show Skipped Files', description: String(status.skipped), command: 'showSkippedFiles' },
    { label: '$(output) Show Log', command: 'showLog' },
    { label: '$(gear) Open Settings', command: 'openSettings' },
  ];
  const action = await vscode.window.showQuickPick(actions, { title: 'Gloss', placeHolder: describeStatus(status) });
  if (action) await vscode.commands.executeCommand(`gloss.${action.command}`);
}

async function showSkippedFiles(indexer: Indexer): Promise<void> {
  const skipped = await (await indexer.use()).skipped();
  if (skipped.length === 0) {
    const soFar = indexer.status.state === 'ready' ? '' : ' so far';
    void vscode.window.showInformationMessage(`Gloss has skipped no files${soFar}.`);
    return;
  }
  const names = rootNames();
  const items = skipped.map((file) => ({ label: inert(describeFile(file, names)), detail: inert(file.reason), file }));
  const picked = await vscode.window.showQuickPick(items, {
    title: `Gloss skipped ${counted(skipped.length, 'file')}`,
    placeHolder: 'Pick a file to reveal it in the Explorer',
    matchOnDetail: true,
  });
  if (picked) await vscode.commands.executeCommand('revealInExplorer', uriOf(picked.file));
}
