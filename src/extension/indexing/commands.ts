import * as vscode from 'vscode';
import { counted } from '../../common/counted';
import { describeFile } from '../../common/results';
import { registerCommands } from '../commands';
import { inert } from '../inertText';
import { rootNames, uriOf } from '../roots';
import type { EngineRunner } from './engineRunner';
import { describeStatus } from './statusBar';

export function register(context: vscode.ExtensionContext, runner: EngineRunner): void {
  registerCommands(context, {
    showStatus: () => showStatus(runner),
    pauseIndexing: async () => (await runner.use()).setPaused(true),
    resumeIndexing: async () => (await runner.use()).setPaused(false),
    rebuildIndex: () => runner.rebuild(),
    showSkippedFiles: () => showSkippedFiles(runner),
    showLog: () => runner.log.show(),
    openSettings: () => vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${context.extension.id}`),
  });

  let paused = false;
  const subscription = runner.onDidChangeStatus(({ state }) => {
    if (paused === (state === 'paused')) return;
    paused = !paused;
    void vscode.commands.executeCommand('setContext', 'gloss.paused', paused);
  });
  context.subscriptions.push(subscription);
}

async function showStatus(runner: EngineRunner): Promise<void> {
  await runner.use();
  const { status } = runner;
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

async function showSkippedFiles(runner: EngineRunner): Promise<void> {
  const skipped = await (await runner.use()).skipped();
  if (skipped.length === 0) {
    const soFar = runner.status.state === 'ready' ? '' : ' so far';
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
