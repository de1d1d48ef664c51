import { fire, openFolders, settings, vscode } from './vscode';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { FileFeed } from '../../../src/extension/indexing/fileFeed';
import { readSettings } from '../../../src/extension/indexing/settings';
import { unsavedText } from '../../../src/extension/indexing/unsavedText';
import { readPassages } from '../../../src/passages/read';

test('files.encoding counts for each language that has its own', () => {
  const [root] = openFolders('/w');
  settings.workspace = {
    'files.encoding': 'utf16le',
    '[bat]': { 'files.encoding': 'cp437' },
    '[go]': { 'editor.tabSize': 8 },
  };
  assert.deepEqual(readSettings().perRoot[root].editorEncodings, { '*': 'utf16le', bat: 'cp437' });
});

test('excludes are joined as in the Search view, and code can be turned off', () => {
  const [root] = openFolders('/w');
  assert.equal(readSettings().code, true);
  settings.workspace = {
    'files.exclude': { a: true, b: true, c: { when: 'x' } },
    'search.exclude': { b: false },
    'gloss.exclude': ['d', ' ', 7],
    'gloss.searchCode': false,
  };
  assert.deepEqual([readSettings().perRoot[root].exclude, readSettings().code], [['a', 'd'], false]);
});

test('a workspace chooses the model only once it is trusted, and never the TensorFlow', () => {
  const [root] = openFolders('/w');
  settings.workspace = { 'gloss.modelPath': 'tuned', 'gloss.tensorflowPath': '/evil' };
  assert.deepEqual([readSettings().modelDir, readSettings().tensorflowDir], [join(root, 'tuned'), undefined]);
  vscode.workspace.isTrusted = false;
  assert.equal(readSettings().modelDir, undefined);
});

function startFeed(t) {
  const [root] = openFolders('/w');
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const calls = [];
  const note = (name) => async (files) => void calls.push(files ? [name, files] : [name]);
  const engine = Object.fromEntries(['filesChanged', 'setUnsaved', 'lostTrack'].map((name) => [name, note(name)]));
  return { root, feed: new FileFeed(engine, assert.ifError), taken: () => calls.splice(0) };
}

test('a burst of changes is sent once, without the files outside the workspace', (t) => {
  const { root, taken } = startFeed(t);
  for (const path of ['/w/a.md', '/w/a.md', '/other/b.md']) fire('onDidChange', vscode.Uri.file(path));
  fire('onDidRenameFiles', { files: [{ oldUri: vscode.Uri.file('/w/c'), newUri: vscode.Uri.file('/w/d') }] });
  assert.deepEqual(taken(), []);
  t.mock.timers.tick(1000);
  assert.deepEqual(taken(), [['filesChanged', ['a.md', 'c', 'd'].map((path) => ({ root, path }))]]);
});

test('unsaved text is sent before a query, and withdrawn when it is saved', (t) => {
  const { root, feed, taken } = startFeed(t);
  const file = { root, path: 'a.md' };
  const document = { uri: vscode.Uri.file('/w/a.md'), isDirty: true, offsetAt: () => 3, getText: () => 'new' };
  vscode.workspace.textDocuments = [document];
  fire('onDidChangeTextDocument', { document });
  feed.beforeQuery();
  assert.deepEqual(taken()[0], ['setUnsaved', [{ ...file, text: 'new' }]]);
  document.isDirty = false;
  fire('onDidSaveTextDocument', document);
  t.mock.timers.tick(1000);
  assert.deepEqual(taken(), [
    ['filesChanged', [file]],
    ['setUnsaved', [{ ...file, text: null }]],
  ]);
});

test('changes may go unheard until the watcher runs, and while the window lacks the focus', (t) => {
  const { feed, taken } = startFeed(t);
  const doubts = () => (feed.beforeQuery(), taken().length > 0);
  assert.deepEqual([doubts(), doubts()], [true, true]);
  t.mock.timers.tick(60_000);
  assert.deepEqual([doubts(), doubts()], [true, false]);
  fire('onDidChangeWindowState', { focused: false });
  assert.deepEqual([doubts(), doubts()], [true, false]);
});

test('an unsaved notebook keeps the comments of cells in every language', async () => {
  openFolders('/w');
  const cells = [
    ['python', '# Count the birds of each island.'],
    ['javascript', '// Draw the chart of the counts.'],
    ['raw', '# Raw text is not searched at all.'],
  ].map(([languageId, text]) => ({
    kind: vscode.NotebookCellKind.Code,
    document: { languageId, getText: () => text },
  }));
  const uri = vscode.Uri.file('/w/a.ipynb');
  vscode.workspace.notebookDocuments = [
    { uri, isDirty: true, notebookType: 'jupyter-notebook', getCells: () => cells },
  ];
  const { passages } = await readPassages({ path: 'a.ipynb', language: 'jupyter', text: unsavedText(uri) });
  assert.deepEqual(
    passages.map(({ language }) => language),
    ['python', 'javascript'],
  );
});
