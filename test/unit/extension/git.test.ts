import { openFolders, vscode } from './vscode';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDiff } from '../../../src/engine/affected/diff';
import { GitChanges } from '../../../src/extension/git/changes';
import { chooseChanges } from '../../../src/extension/git/chooseChanges';
import { UNTRACKED } from '../../../src/extension/git/gitApi';

const RENAME = 'diff --git a/old.ts b/new.ts\nsimilarity index 100%\nrename from old.ts\nrename to new.ts\n';

function repositoryAt(path: string, state = {}) {
  const changed = new vscode.EventEmitter();
  const repository = {
    rootUri: vscode.Uri.file(path),
    state: {
      HEAD: { name: 'topic', commit: 'c2' },
      workingTreeChanges: [],
      untrackedChanges: [],
      onDidChange: changed.event,
      ...state,
    },
    status: async () => changed.fire(),
    getRefs: async ({ pattern }) =>
      (pattern === 'refs/heads' ? ['topic', 'main'] : ['origin/HEAD']).map((name) => ({ name })),
    getMergeBase: async (_, branch) => (branch === 'main' ? 'c1' : undefined),
    compared: [],
    diffWith: async (ref) => (repository.compared.push(ref), RENAME),
  };
  return repository;
}

function installGit(repositories, enabled = true) {
  const git = { enabled, getAPI: () => ({ state: 'initialized', repositories }) };
  vscode.extensions.getExtension = () => repositories && { activate: async () => git };
}

test('says why there is nothing to ask git for', async () => {
  openFolders('/w');
  installGit(undefined);
  await assert.rejects(chooseChanges(undefined), /Git extension, which is off/);
  installGit([], false);
  await assert.rejects(chooseChanges(undefined), /git\.enabled/);
  installGit([repositoryAt('/elsewhere')]);
  await assert.rejects(chooseChanges(undefined), /no Git repository/);
});

test('asks which repository, and offers the other branches', async () => {
  const [, second] = openFolders('/mono/app', '/w');
  installGit(['/mono', '/w', '/wider'].map((path) => repositoryAt(path)));
  const offered = [];
  vscode.window.showQuickPick = async (items) => (offered.push(items.map(({ label }) => label)), items.at(-1));
  assert.deepEqual(await chooseChanges(undefined), { repository: second, since: 'main' });
  assert.deepEqual(offered, [
    ['mono', 'w'],
    ['Uncommitted Changes', 'since a branch', 'main'],
  ]);
});

test('compares with the last commit, the merge base, or nothing before the first commit', async (t) => {
  const [root] = openFolders('/w');
  const repository = repositoryAt('/w');
  installGit([repository]);
  const onChange = t.mock.fn();
  const changes = new GitChanges(onChange);
  await changes.diffOf({ repository: root });
  await changes.diffOf({ repository: root, since: 'main' });
  await assert.rejects(changes.diffOf({ repository: root, since: 'gone' }), /no branch gone/);
  repository.state.HEAD = { name: 'main' };
  await changes.diffOf({ repository: root });
  assert.deepEqual(
    repository.compared.map((ref) => ref.slice(0, 7)),
    ['HEAD', 'c1', '4b825dc'],
  );
  await repository.status();
  assert.equal(onChange.mock.callCount(), 1);
});

test('new files of text join the diff, and unsaved edits get a note', async () => {
  const [root] = openFolders('/w');
  const contents = { 'é "x".md': 'One\r\nTwo', 'logo.png': '\0', 'b.md': 'Three\n' };
  const [first, second, third] = Object.keys(contents).map((name) => ({
    uri: vscode.Uri.file(`/w/${name}`),
    status: UNTRACKED,
  }));
  installGit([repositoryAt('/w', { workingTreeChanges: [first, second], untrackedChanges: [third] })]);
  vscode.workspace.fs = {
    stat: async () => ({ size: 9, type: vscode.FileType.File }),
    readFile: async ({ path }) => Buffer.from(contents[path.split('/').at(-1)]),
  };
  vscode.workspace.textDocuments = [{ uri: first.uri, isDirty: true }];
  const { diff, notes } = await new GitChanges(() => {}).diffOf({ repository: root });
  assert.deepEqual(
    readDiff(diff).map(({ path, patch }) => [path, patch.hunks[0]?.newLines]),
    [
      ['é "x".md', 2],
      ['b.md', 1],
      ['new.ts', undefined],
    ],
  );
  assert.match(notes.join(), /1 file has unsaved edits/);
});
