import assert from 'node:assert/strict';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { eventually } from '../../browser/harness/eventually';
import { writeFiles } from '../../browser/harness/sampleWorkspace';
import { DIR, expectWordAt, ROOT } from './gloss';
import { MemoryFiles } from './memoryFiles';

/** The editor takes one change of folders at a time, and refuses others meanwhile. */
async function changeFolders(deleteCount: number, ...added: vscode.Uri[]) {
  const changed = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
  const folders = added.map((uri) => ({ uri }));
  await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(1, deleteCount, ...folders)));
  await changed;
}

describe('workspace folders', () => {
  afterEach(async () => {
    const extra = vscode.workspace.workspaceFolders!.length - 1;
    if (extra > 0) await changeFolders(extra);
  });

  it('are added and removed live, each with its own settings', async () => {
    const marina = writeFiles(join(DIR, 'la marína'), {
      'berths.md': 'The catamaran takes two berths.\n',
      'old.md': 'The catamaran took one berth.\n',
      '.vscode/settings.json': JSON.stringify({ 'gloss.exclude': ['old.md', 'src'] }),
    });
    await changeFolders(0, vscode.Uri.file(marina));
    await expectWordAt('catamaran', `${marina}/berths.md:1`);
    await expectWordAt('Thumbnails', `${ROOT}/src/cache.py:3`);
    await changeFolders(1);
    await expectWordAt('catamaran');
  });

  it('may be nested, and a file is then found once', async () => {
    await changeFolders(0, vscode.Uri.file(join(ROOT, 'src')));
    await expectWordAt('Thumbnails', `${join(ROOT, 'src')}/cache.py:3`);
    await changeFolders(1);
    await expectWordAt('Thumbnails', 'src/cache.py:3');
  });

  it('may be virtual: files are read through the editor, followed, and opened', async () => {
    const files = new MemoryFiles({
      '/repo/.gitignore': 'out/\n',
      '/repo/out/copy.md': 'The dinghy was copied here.\n',
      '/repo/lib/boats.rs': 'use std::fmt;\n\n/// The dinghy is towed behind.\npub fn tow() {}\n',
    });
    const provider = vscode.workspace.registerFileSystemProvider('memory', files, { isCaseSensitive: true });
    await changeFolders(0, vscode.Uri.parse('memory:/repo'));
    await expectWordAt('dinghy', 'memory:/repo/lib/boats.rs:3');

    await vscode.commands.executeCommand('gloss.searchInSidebar', 'the dinghy is towed behind.');
    await vscode.commands.executeCommand('gloss.nextResult');
    const editor = vscode.window.activeTextEditor!;
    assert.deepEqual([editor.document.uri.toString(), editor.selection.active.line], ['memory:/repo/lib/boats.rs', 2]);
    await vscode.commands.executeCommand('gloss.clearResults');
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');

    files.set('/repo/README.md', 'A second dinghy is on order.\n');
    files.set('/repo/lib/boats.rs', undefined);
    await expectWordAt('dinghy', 'memory:/repo/README.md:1');
    files.set('/repo/.gitignore', 'README.md\n');
    await expectWordAt('dinghy', 'memory:/repo/out/copy.md:1');
    await changeFolders(1);
    await expectWordAt('dinghy');
    provider.dispose();
  });
});
