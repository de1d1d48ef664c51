import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { FILES, writeFiles } from '../../browser/harness/sampleWorkspace';
import { expectWordAt, ROOT, uriOf } from './gloss';

const discardEdits = () => vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');

async function edit(change: (edit: vscode.WorkspaceEdit) => void) {
  const workspaceEdit = new vscode.WorkspaceEdit();
  change(workspaceEdit);
  await vscode.workspace.applyEdit(workspaceEdit);
}

describe('the index', () => {
  it('follows what another program creates, edits, renames and deletes', async () => {
    writeFiles(ROOT, { 'zoo/birds.md': 'The pelican nests on the pier.\n' });
    await expectWordAt('pelican', 'zoo/birds.md:1');
    writeFiles(ROOT, { 'zoo/birds.md': '# Birds\n\nThe cormorant nests on the pier.\n' });
    await expectWordAt('cormorant', 'zoo/birds.md:3');
    await expectWordAt('pelican');
    renameSync(join(ROOT, 'zoo'), join(ROOT, 'jardín zoológico'));
    await expectWordAt('cormorant', 'jardín zoológico/birds.md:3');
    rmSync(join(ROOT, 'jardín zoológico'), { recursive: true });
    await expectWordAt('cormorant');
  });

  it('follows unsaved text through a rename, and forgets it when it is discarded', async () => {
    writeFiles(ROOT, { 'tide.py': '# The harbour master logs each arrival.\nx = 1\n' });
    const editor = await vscode.window.showTextDocument(uriOf('tide.py'));
    await editor.edit((text) => text.insert(new vscode.Position(2, 0), '\n# The narwhal comes at high tide.\ny = 2\n'));
    await expectWordAt('narwhal', 'tide.py:4');
    await edit((files) => files.renameFile(uriOf('tide.py'), uriOf('tides.py')));
    await expectWordAt('narwhal', 'tides.py:4');
    await vscode.window.showTextDocument(uriOf('tides.py'));
    await discardEdits();
    await expectWordAt('narwhal');
    await expectWordAt('arrival', 'tides.py:1');
  });

  it('follows the unsaved cells of a notebook', async () => {
    await vscode.window.showNotebookDocument(await vscode.workspace.openNotebookDocument(uriOf('analysis.ipynb')));
    const cell = new vscode.NotebookCellData(vscode.NotebookCellKind.Markup, 'The albatross is left out.', 'markdown');
    await edit((cells) => cells.set(uriOf('analysis.ipynb'), [vscode.NotebookEdit.insertCells(0, [cell])]));
    await expectWordAt('albatross', 'analysis.ipynb (cell 1):1');
    await expectWordAt('flipper', 'analysis.ipynb (cell 4):2');
    await discardEdits();
    await expectWordAt('flipper', 'analysis.ipynb (cell 3):2');
  });

  it('follows .gitignore', async () => {
    await expectWordAt('walrus');
    writeFiles(ROOT, { '.gitignore': '' });
    await expectWordAt('walrus', 'build/notes.md:1');
    writeFiles(ROOT, { '.gitignore': FILES['.gitignore'] });
    await expectWordAt('walrus');
  });
});
