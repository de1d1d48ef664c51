import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Sources } from '../../../src/engine/indexing/sources';
import { listAhead } from '../../../src/engine/listAhead';
import { DiskTree } from '../../../src/workspace/disk/diskTree';
import { UnsavedTexts } from '../../../src/workspace/unsavedTexts';
import { Workspace } from '../../../src/workspace/workspace';
import { folderWith, write } from '../workspace/folders';

const { signal } = new AbortController();

function sourcesOf(settings, listedAhead?) {
  const workspace = new Workspace(
    settings,
    { saved: new DiskTree(settings), unsaved: new UnsavedTexts() },
    {} as never,
  );
  return new Sources(settings, workspace, () => {}, listedAhead);
}

test("a listing made ahead equals the engine's own, and serves once", async () => {
  const root = folderWith({ 'a.md': 'A', 'é/b c.go': 'B', 'data.xyz': 'C', 'old.md': 'D', '.gitignore': 'old.*' });
  symlinkSync('nowhere', join(root, 'broken.md'));
  const settings = { roots: [root, folderWith()] };
  const listedAhead = listAhead(settings, signal);
  const own = [await sourcesOf(settings).list(root, ''), await sourcesOf(settings).list(settings.roots[1], '')];
  const { files, skipped, unread } = own[0];
  assert.deepEqual(files.map(({ path }) => path).sort(), ['.gitignore', 'a.md', 'é/b c.go']);
  assert.deepEqual([skipped[0].path, unread], ['broken.md', ['data.xyz']]);

  write(root, ['later.md']);
  const sources = sourcesOf(settings, listedAhead);
  assert.deepEqual([await sources.list(root, ''), await sources.list(settings.roots[1], '')], own);
  assert.ok((await sources.list(root, '')).files.some(({ path }) => path === 'later.md'));
});

test('what cannot be listed ahead is left to the engine', async () => {
  const [root, missing] = [folderWith({ 'a.md': 'A' }), join(folderWith(), 'missing')];
  assert.equal(await listAhead({ roots: [missing] }, signal)(missing), undefined);
  assert.equal(await listAhead({ roots: [root], include: ['{'] }, signal)(root), undefined);
  assert.equal(await listAhead({ roots: [root] }, AbortSignal.abort())(root), undefined);
});
