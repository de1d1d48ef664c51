import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { readManifest } from '../../../src/engine/cache/cacheFile';
import { about, cacheFiles, filesHolding, filesWith, indexed, inMemory, manyFiles, ROOT } from './setup';

const at = (path) => ({ root: ROOT, path });
const pathsIn = (file) => readManifest(file).rows.map(({ path }) => path);

/** 201 files of one passage each, in segments of about 64. */
async function sharded() {
  const workspace = inMemory({ 'a.md': about('narwhal'), ...manyFiles(200) });
  const parts = { workspace, fullSegment: 64 };
  const first = await indexed({ roots: [ROOT] }, parts);
  const { cacheDir } = first.settings;
  /** Returns the paths that the new cache files cover. */
  const edit = async (path, text, engines = [first.engine]) => {
    const before = cacheFiles(cacheDir);
    workspace.write(at(path), text);
    for (const engine of engines) await engine.refresh();
    return cacheFiles(cacheDir).flatMap((file) => (before.includes(file) ? [] : pathsIn(file)));
  };
  return {
    ...first,
    workspace,
    cacheDir,
    edit,
    another: (settings) => indexed({ ...first.settings, ...settings }, parts),
  };
}

test('an edit rewrites one segment, and the next edits of that file write only it', async () => {
  const { cacheDir, edit, another } = await sharded();
  assert.equal(cacheFiles(cacheDir).length, 4);
  const rewritten = await edit('a.md', about('dugong'));
  assert.ok(rewritten.length >= 64 && rewritten.length < 70);
  assert.deepEqual(await edit('a.md', about('quokka')), ['a.md']);
  assert.deepEqual(
    ['narwhal', 'dugong', 'quokka'].map((word) => filesHolding(cacheDir, word).length),
    [0, 0, 1],
  );
  const { engine, seen } = await another();
  assert.deepEqual([await filesWith(engine, 'quokka'), seen.read.filter((path) => path !== 'a.md')], [['a.md'], []]);
});

test('the number of files stays small over many edits', async () => {
  const { cacheDir, edit } = await sharded();
  for (let number = 0; number < 200; number += 3) await edit(`many/${number}.md`, about(`otter${number}`));
  assert.ok(cacheFiles(cacheDir).length <= 14);
  assert.equal(cacheFiles(cacheDir).flatMap(pathsIn).length, 201);
});

test('damage is noticed by the query that reads it, and costs only its segment', async () => {
  const { engine: first, cacheDir, another } = await sharded();
  const expected = await first.search({ query: 'narwhal' });
  const file = cacheFiles(cacheDir).find((file) => pathsIn(file).includes('a.md'));
  const covered = pathsIn(file);
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll('arwhal', 'arwhel'), 'latin1');
  const { engine, seen } = await another();
  assert.deepEqual(seen.parsed, []);
  assert.deepEqual({ ...(await engine.search({ query: 'narwhal' })), tookMs: 0 }, { ...expected, tookMs: 0 });
  assert.deepEqual(seen.parsed.sort(), covered.sort());
  await engine.close();
  assert.ok(!cacheFiles(cacheDir).includes(file));
});

test('damage that saving finds is mended before the refresh ends', async () => {
  const { cacheDir, workspace, another } = await sharded();
  const file = cacheFiles(cacheDir).find((file) => pathsIn(file).includes('a.md'));
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll('alrus', 'elrus'), 'latin1');
  workspace.delete(at('a.md'));
  assert.equal((await another()).report.passages, 200);
  assert.deepEqual([filesHolding(cacheDir, 'narwhal'), (await another()).report.parsed], [[], 0]);
});

test('a lost file costs only its own, and an engine that has it open goes on', async () => {
  const { engine, cacheDir, another } = await sharded();
  const file = cacheFiles(cacheDir).find((file) => pathsIn(file).includes('a.md'));
  const covered = pathsIn(file);
  rmSync(file);
  assert.deepEqual(await filesWith(engine, 'narwhal'), ['a.md']);
  assert.deepEqual((await another()).seen.parsed.sort(), covered.sort());
});

test('a file that a crash left beside its successor gives no old text, and goes', async () => {
  const { cacheDir, edit, another } = await sharded();
  const file = cacheFiles(cacheDir).find((file) => pathsIn(file).includes('a.md'));
  copyFileSync(file, `${cacheDir}.kept`);
  await edit('a.md', about('dugong'));
  copyFileSync(`${cacheDir}.kept`, file);
  const { engine, report } = await another();
  assert.deepEqual([report.parsed, report.passages, await filesWith(engine, 'narwhal')], [0, 201, []]);
  assert.ok(!cacheFiles(cacheDir).includes(file));
});

for (const [which, settings, indexes] of [
  ['the same settings', {}, 1],
  ['other settings', { cacheOwner: 'editor' }, 2],
]) {
  test(`two running engines with ${which} leave no old text, and no growing heap of files`, async () => {
    const { engine, cacheDir, edit, another } = await sharded();
    const engines = [engine, (await another(settings)).engine];
    for (let round = 0; round < 12; round++)
      await edit(round % 3 ? 'a.md' : `many/${15 * round}.md`, about(`otter${round}`), engines);
    await edit('a.md', about('dugong'), engines.toReversed());
    assert.deepEqual(filesHolding(cacheDir, 'otter11'), []);
    assert.equal(cacheFiles(cacheDir).flatMap(pathsIn).length, 201 * indexes);
    for (const each of engines) assert.deepEqual(await filesWith(each, 'dugong'), ['a.md']);
    for (const each of [{}, settings]) assert.equal((await another(each)).report.parsed, 0);
  });
}
