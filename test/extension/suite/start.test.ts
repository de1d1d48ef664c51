import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../../browser/harness/eventually';
import { ASK } from '../../browser/harness/sampleWorkspace';
import { extension, places, uriOf, workerCount } from './gloss';

describe('start-up', () => {
  it('registers each command of the manifest', async () => {
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    );
  });

  it('starts its worker on first use and not before, even while a FAQ is open, and keeps no other', async () => {
    await extension.activate();
    await vscode.window.showTextDocument(uriOf('docs/FAQ.md'));
    await vscode.commands.executeCommand('vscode.executeCodeLensProvider', uriOf('docs/FAQ.md'));
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    const editorsOwn = workerCount();

    assert.equal((await places(ASK.shutdown))[0], 'src/server.go:3');
    await eventually(() => assert.equal(workerCount(), editorsOwn + 1));
  });

  it('has a key that no other command has', async () => {
    const defaults = await vscode.workspace.openTextDocument(
      vscode.Uri.parse('vscode://defaultsettings/keybindings.json'),
    );
    const bindings = [...defaults.getText().matchAll(/"key": "([^" ]+)[^"]*",\s*"command": "([^"]+)"/g)];
    const key = bindings.find(([, , command]) => command === 'gloss.search')?.[1];
    assert.deepEqual(
      bindings.filter((binding) => binding[1] === key).map((binding) => binding[2]),
      ['gloss.search'],
    );
  });
});
