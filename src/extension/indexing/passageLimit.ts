import * as vscode from 'vscode';
import { counted } from '../../common/counted';
import { MAX_PASSAGES } from '../../common/limits';
import { registerCommands } from '../commands';
import { inert } from '../inertText';
import { folders } from '../roots';
import type { EngineRunner } from './engineRunner';

/** Past the passage limit, offers once to narrow `gloss.include` to some folders. */
export function register(context: vscode.ExtensionContext, runner: EngineRunner): void {
  registerCommands(context, { chooseFolders });

  const subscription = runner.onDidChangeStatus(async ({ overPassageLimit }) => {
    if (!overPassageLimit) return;
    subscription.dispose();
    const effect = overPassageLimit === 'names' ? 'leaves out some names and messages' : 'searches only a part of it';
    const message = `This workspace has more than ${counted(MAX_PASSAGES, 'passage')}, so Gloss ${effect}.`;
    if (await vscode.window.showWarningMessage(message, 'Choose Folders...')) {
      await vscode.commands.executeCommand('gloss.chooseFolders');
    }
  });
  context.subscriptions.push(subscription);
}

async function chooseFolders(): Promise<void> {
  if (folders().length === 0) throw new Error('No folder is open. Open one, and Gloss searches its comments and docs.');
  const root = folders().length === 1 ? folders()[0] : await vscode.window.showWorkspaceFolderPick();
  if (!root) return;

  const configuration = vscode.workspace.getConfiguration('gloss', root);
  const included = configuration.get<string[]>('include', []);
  const subfolders = (await vscode.workspace.fs.readDirectory(root.uri))
    .filter(([name, type]) => type & vscode.FileType.Directory && name !== '.git')
    .map(([name]) => ({ label: inert(name), glob: `${name.replace(/[*?[\]{}]/g, '[$&]')}/**` }));
  const offered = [{ label: 'Files at the top', glob: '*.*' }, ...subfolders];
  const others = included.filter((glob) => !offered.some((item) => item.glob === glob));
  const items = [...offered, ...others.map((glob) => ({ label: inert(glob), glob }))];

  const picked = await vscode.window.showQuickPick(
    items.map((item) => ({ ...item, picked: included.includes(item.glob) })),
    {
      title: 'Gloss: Choose Folders to Index',
      placeHolder: 'Saved as gloss.include. Pick none to index them all.',
      canPickMany: true,
    },
  );
  if (!picked) return;
  const globs = picked.map(({ glob }) => glob);
  await configuration.update(
    'include',
    globs.length > 0 ? globs : undefined,
    vscode.ConfigurationTarget.WorkspaceFolder,
  );
}
