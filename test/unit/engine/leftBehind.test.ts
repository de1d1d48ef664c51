import assert from 'node:assert/strict';
import { promises, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, write } from '../workspace/folders';
import { about, cacheFiles, eventually, filesHolding, filesWith, indexed, model } from './setup';

const SECRET = 'zqxhunter2pw';
const FILES = { 'deploy.py': `# The staging cluster is called ${SECRET} for now.\nx = 1\n`, 'a.md': about('walrus') };

function holders(cacheDir) {
  return filesHolding(cacheDir, SECRET.slice(0, 9));
}

async function indexOnce(settings, parts) {
  const { engine, report } = await indexed(settings, parts);
  await engine.close();
  return report;
}

const REMOVALS = {
  'edited away': (root) => write(root, { 'deploy.py': '# The staging cluster has no name.\nx = 1\n' }),
  deleted: (root) => rmSync(join(root, 'deploy.py')),
  'git-ignored': (root) => write(root, { '.gitignore': 'deploy.py\n' }),
};

for (const [removal, remove] of Object.entries(REMOVALS)) {
  test(`text that is ${removal} leaves every cache file of the root, and the rest stays`, async () => {
    const base = { roots: [folderWith(FILES)], cacheDir: folderWith() };
    await indexOnce({ ...base, include: ['*.py'] }, { loadModel: async () => ({ ...(await model), id: 'other' }) });
    await indexOnce({ ...base, include: ['*.py'] });
    await indexOnce(base);
    assert.equal(holders(base.cacheDir).length, 3);
    remove(base.roots[0]);
    // These settings never take the file in.
    await indexOnce({ ...base, include: ['*.md'] });
    assert.deepEqual(holders(base.cacheDir), []);
    // Only the edited file is parsed, or the new ignore file, which may have comments.
    assert.equal((await indexOnce(base)).parsed, removal === 'deleted' ? 0 : 1);
  });

  test(`text that is ${removal} leaves the cache while the engine runs`, async () => {
    const root = folderWith(FILES);
    const { settings } = await indexed({ roots: [root], watch: 'all' });
    assert.equal(holders(settings.cacheDir).length, 1);
    remove(root);
    await eventually(() => holders(settings.cacheDir).length === 0);
  });
}

test('a rebuild clears the other snapshots too, under any name of the root', async () => {
  const [root, cacheDir] = [folderWith(FILES), folderWith()];
  const link = join(folderWith(), 'link');
  symlinkSync(root, link, 'junction');
  await indexOnce({ roots: [link], cacheDir, include: ['*.py'] });
  const { engine } = await indexed({ roots: [root], cacheDir });
  REMOVALS.deleted(root);
  await engine.refresh({ rebuild: true });
  assert.deepEqual(holders(cacheDir), []);
});

test('a cache file of an older format is removed, since nobody can tell what it holds', async () => {
  const settings = { roots: [folderWith(FILES)], cacheDir: folderWith() };
  await indexOnce(settings);
  const older = cacheFiles(settings.cacheDir)[0].replace(/-[\da-f]{24}-/, `-${'0'.repeat(24)}-`);
  writeFileSync(older, `GLOS ${SECRET}`);
  await indexOnce(settings);
  assert.ok(!cacheFiles(settings.cacheDir).includes(older));
});

test("an exclude clears its owner's snapshot, and no other", async () => {
  const base = { roots: [folderWith(FILES)], cacheDir: folderWith() };
  await indexOnce({ ...base, cacheOwner: 'editor' });
  const [ofEditor] = holders(base.cacheDir);
  write(base.roots[0], { 'b.md': about('narwhal') });
  await indexOnce(base);
  const ofCommandLine = holders(base.cacheDir).filter((file) => file !== ofEditor);
  await indexOnce({ ...base, cacheOwner: 'editor', exclude: ['*.py'] });
  assert.deepEqual([holders(base.cacheDir), ofCommandLine.length], [ofCommandLine, 1]);
  assert.equal((await indexOnce(base)).parsed, 0);
});

function failingRenames(t, count) {
  const { rename } = promises;
  t.mock.method(promises, 'rename', (from, to) =>
    count-- > 0 ? Promise.reject(Object.assign(new Error('held open'), { code: 'EPERM' })) : rename(from, to),
  );
}

test('a cache file that another process holds for a moment is still replaced', async (t) => {
  failingRenames(t, 2);
  const { seen, settings } = await indexed({ roots: [folderWith(FILES)] });
  assert.deepEqual([seen.warnings, holders(settings.cacheDir).length], [[], 1]);
});

test('one that stays held is not blamed on disk space', async (t) => {
  failingRenames(t, Infinity);
  const { engine, seen, settings } = await indexed({ roots: [folderWith(FILES)] });
  assert.match(seen.warnings.join(), /holds open/);
  assert.doesNotMatch(seen.warnings.join(), /space/);
  assert.deepEqual([await filesWith(engine, 'walrus'), cacheFiles(settings.cacheDir)], [['a.md'], []]);
});

test('an index in use is not pruned, even where a read-only handle cannot set times', async (t) => {
  const settings = { roots: [folderWith(FILES)], cacheDir: folderWith() };
  await new Promise((resolve) => setTimeout(resolve, 50));
  await indexOnce(settings);
  const [file] = cacheFiles(settings.cacheDir);
  utimesSync(file, 1e9, 1e9);
  const handle = await promises.open(file);
  t.mock.method(Object.getPrototypeOf(handle), 'utimes', () => Promise.reject(new Error('EPERM')));
  await handle.close();
  assert.equal((await indexOnce(settings)).parsed, 0);
  assert.ok(statSync(file).mtimeMs > 1e12);
});
