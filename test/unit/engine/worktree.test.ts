import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { about, filesHolding, filesWith, gate, indexed, manyFiles, open } from './setup';

const SHARED = { ...manyFiles(10), 'shared.md': about('quokka') };

async function twoTrees() {
  const cacheDir = folderWith();
  const first = { cacheDir, roots: [folderWith({ ...SHARED, 'a.md': about('dugong'), 'own.md': about('narwhal') })] };
  // Its a.md has the same size, and other text.
  const second = { cacheDir, roots: [folderWith({ ...SHARED, 'a.md': about('badger'), 'new.md': about('otter') })] };
  await (await indexed(first)).engine.close();
  return { cacheDir, first, second };
}

test('a second worktree parses only what differs, and answers as it would alone', async () => {
  const { second } = await twoTrees();
  const { engine, seen } = await indexed(second);
  assert.deepEqual(seen.parsed.sort(), ['a.md', 'new.md']);
  const alone = await indexed({ roots: second.roots });
  for (const query of ['walrus note', 'narwhal', 'dugong', 'badger']) {
    const [borrowing, fresh] = await Promise.all([engine, alone.engine].map((each) => each.search({ query })));
    assert.deepEqual({ ...borrowing, tookMs: 0 }, { ...fresh, tookMs: 0 });
  }
});

test("it never shows the first one's text, not even while it indexes", async () => {
  const { second, cacheDir } = await twoTrees();
  const held = gate();
  const { engine } = open(second, { beforeParse: held.wait, waitForEditsMs: 1 });
  const refreshing = engine.refresh();
  await held.reached;
  const found = await Promise.all(['quokka', 'dugong', 'narwhal'].map((word) => filesWith(engine, word)));
  assert.deepEqual(found, [['shared.md'], [], []]);
  held.release();
  await refreshing;
  assert.deepEqual([filesHolding(cacheDir, 'dugong').length, filesHolding(cacheDir, 'narwhal').length], [1, 1]);
});

test('text leaves the cache of the tree that lost it, and the other keeps its index', async () => {
  const { cacheDir, first, second } = await twoTrees();
  await (await indexed(second)).engine.close();
  assert.equal(filesHolding(cacheDir, 'quokka').length, 2);
  rmSync(join(first.roots[0], 'shared.md'));
  await indexed(first);
  assert.equal(filesHolding(cacheDir, 'quokka').length, 1);
  const { engine, seen } = await indexed(second);
  assert.deepEqual([await filesWith(engine, 'quokka'), seen.parsed], [['shared.md'], []]);
  rmSync(join(second.roots[0], 'shared.md'));
  await engine.refresh();
  assert.deepEqual(filesHolding(cacheDir, 'quokka'), []);
});

test('a rebuild borrows nothing', async () => {
  const { second } = await twoTrees();
  assert.equal((await (await indexed(second)).engine.refresh({ rebuild: true })).parsed, 13);
});
