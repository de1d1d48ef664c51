import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { trustedStamp } from '../../../src/engine/indexing/fingerprint';
import { folderWith, write } from '../workspace/folders';
import {
  about,
  cacheFiles,
  filesHolding,
  filesWith,
  gate,
  indexed,
  inMemory,
  manyFiles,
  model,
  open,
  ROOT,
} from './setup';

const FILES = { 'a.md': about('walrus'), 'b.md': about('narwhal'), 'binary.md': '\0\0\x01\x02' };
const at = (path) => ({ root: ROOT, path });

async function cached(files = FILES) {
  const workspace = inMemory(files);
  const first = await indexed({ roots: [ROOT] }, { workspace });
  const restart = async (parts) => {
    await first.engine.close();
    return indexed(first.settings, { workspace, ...parts });
  };
  return { ...first, workspace, restart, file: cacheFiles(first.settings.cacheDir)[0] };
}

test('a warm start reads no file, reports the same, and leaves the cache alone', async () => {
  const { report, restart, file } = await cached();
  const { ino } = statSync(file);
  const warm = await restart();
  assert.deepEqual(warm.seen.read, []);
  assert.deepEqual(warm.report, { ...report, parsed: 0, tookMs: warm.report.tookMs });
  assert.deepEqual(await filesWith(warm.engine, 'walrus'), ['a.md']);
  await warm.engine.close();
  assert.equal(statSync(file).ino, ino);
});

test('after a branch switch only the files that differ are parsed', async () => {
  const { workspace, restart } = await cached({ ...FILES, ...manyFiles(40) });
  for (const [path, text] of Object.entries({ ...manyFiles(40), 'a.md': about('dugong') }))
    workspace.write(at(path), text);
  workspace.delete(at('b.md'));
  const { engine, seen } = await restart();
  assert.deepEqual([seen.parsed, seen.read.length], [['a.md'], 41]);
  assert.deepEqual([await filesWith(engine, 'dugong'), await filesWith(engine, 'narwhal')], [['a.md'], []]);
  assert.deepEqual((await restart()).seen.read, []);
});

test('an edit of the same size, with the old time put back, is seen', async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  utimesSync(join(root, 'a.md'), 1e9, 1e9);
  const { settings } = await indexed({ roots: [root] });
  write(root, { 'a.md': about('dugong') });
  utimesSync(join(root, 'a.md'), 1e9, 1e9);
  assert.deepEqual(await filesWith((await indexed(settings)).engine, 'dugong'), ['a.md']);
});

test('a stamp is trusted only once its clock has moved on', () => {
  const check = (time, readAt, expected) =>
    assert.equal(trustedStamp({ size: 1, mtimeMs: time, ctimeMs: time }, readAt) !== undefined, expected);
  check(5000.25, 5004, false);
  check(5000.25, 5100, true);
  check(4000, 5900, false);
  check(4000, 6200, true);
  check(9e12, 5000, true);
});

for (const [damage, apply] of Object.entries({
  emptied: (file) => truncateSync(file, 0),
  truncated: (file) => truncateSync(file, statSync(file).size - 1),
  garbled: (file) => writeFileSync(file, readFileSync(file, 'latin1').replaceAll('walrus', 'dugong'), 'latin1'),
  'of another format': (file) => writeFileSync(file, readFileSync(file).fill(0x7f, 4, 8)),
})) {
  test(`a cache file that is ${damage} heals`, async () => {
    const { restart, file } = await cached();
    apply(file);
    const { engine, seen } = await restart();
    assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md']);
    assert.deepEqual([seen.parsed, seen.warnings], [['a.md', 'b.md'], []]);
    await engine.close();
    const next = await restart();
    assert.deepEqual([await filesWith(next.engine, 'walrus'), next.seen.parsed], [['a.md'], []]);
  });
}

test('another model has an index of its own, and a rebuild trusts none', async () => {
  const { restart } = await cached();
  assert.equal((await restart({ loadModel: async () => ({ ...(await model), id: 'other' }) })).report.parsed, 2);
  const { engine, report } = await restart();
  const { revision } = await engine.status();
  assert.deepEqual([report.parsed, (await engine.refresh({ rebuild: true })).parsed], [0, 2]);
  assert.ok((await engine.status()).revision > revision);
});

test('unsaved text never reaches the cache, and is searched all along', async () => {
  const { engine, workspace, restart, settings } = await cached();
  await engine.setUnsaved([{ ...at('a.md'), text: about('zyzzyva') }]);
  await engine.setUnsaved([{ ...at('a.md'), text: about('quokka') }]);
  workspace.write(at('c.md'), about('dugong'));
  await engine.refresh();
  assert.deepEqual(await filesWith(engine, 'quokka'), ['a.md']);
  assert.deepEqual(
    ['dugong', 'zyzzyva', 'quokka'].map((word) => filesHolding(settings.cacheDir, word).length > 0),
    [true, false, false],
  );
  assert.deepEqual(await filesWith((await restart()).engine, 'walrus'), ['a.md']);
});

test('closing in the middle of indexing keeps what is done', async () => {
  const workspace = inMemory(manyFiles(30));
  const held = gate();
  const beforeParse = ({ path }) => path === 'many/10.md' && held.wait();
  const { engine, settings } = open({ roots: [ROOT] }, { workspace, beforeParse });
  const refreshing = assert.rejects(engine.refresh(), { code: 'engine-stopped' });
  await held.reached;
  await Promise.all([engine.close(), refreshing]);
  const { report } = await indexed(settings, { workspace });
  assert.deepEqual([report.files, report.parsed], [30, 20]);
});

test('engines that share a cache, with other settings, each stay right', async () => {
  const shared = { roots: [folderWith(FILES)], cacheDir: folderWith() };
  const variants = [[], ['a.md'], [], ['a.md']];
  for (let round = 0; round < 2; round++) {
    const all = await Promise.all(variants.map((exclude) => indexed({ ...shared, exclude })));
    const found = await Promise.all(all.map(({ engine }) => filesWith(engine, 'walrus')));
    assert.deepEqual([found, all.flatMap(({ seen }) => seen.warnings)], [[['a.md'], [], ['a.md'], []], []]);
  }
});

test('other settings start from the largest index, and leave it whole', async () => {
  const workspace = (include) => inMemory(FILES, { include });
  const { settings } = await indexed({ roots: [ROOT] }, { workspace: workspace() });
  for (const name of ['a', 'b', 'a*', 'b*', '[a]', '[b]']) {
    const include = [`${name}.md`];
    const { report } = await indexed({ ...settings, include }, { workspace: workspace(include) });
    assert.deepEqual([report.files, report.parsed], [1, 0]);
  }
  assert.equal((await indexed(settings, { workspace: workspace() })).report.parsed, 0);
});

test('a cache that cannot be written costs one warning', async () => {
  const workspace = inMemory(FILES);
  const cacheDir = join(folderWith(['file']), 'file', 'cache');
  const { engine, seen } = await indexed({ roots: [ROOT], cacheDir }, { workspace });
  workspace.write(at('c.md'), about('dugong'));
  await engine.refresh();
  assert.deepEqual(await filesWith(engine, 'dugong'), ['c.md']);
  await engine.close();
  assert.equal(seen.warnings.length, 1);
  assert.match(seen.warnings[0], /cannot be cached in .* \(not a directory\)\. Search works/);
});

test("old indexes and abandoned writes are removed, and others' files are not", async () => {
  const name = (root, variant) => `${root.repeat(24)}-${variant.repeat(24)}-${'0'.repeat(24)}.gloss-index`;
  const files = [
    { name: name('a', '0'), days: 31, stays: false },
    ...['0', '1', '2', '3', '4'].map((variant, days) => ({ name: name('b', variant), days, stays: days < 4 })),
    { name: `${name('c', '0')}.${process.pid}.00000000.tmp`, days: 0, stays: true },
    { name: `${name('c', '0')}.${process.pid}.11111111.tmp`, days: 1, stays: false },
    { name: `${name('c', '0')}.${2 ** 31 - 1}.00000000.tmp`, days: 0, stays: false },
    // An index is as old as its youngest file.
    { name: name('d', '0').replace('.', `-${'1'.repeat(24)}.`), days: 400, stays: true },
    { name: name('d', '0').replace('.', `-${'2'.repeat(24)}.`), days: 1, stays: true },
    { name: `${name('c', '0')}.${2 ** 31 - 1}.tmp`, days: 0, stays: false },
    { name: 'thesis.tmp', days: 400, stays: true },
    { name: 'mine.gloss-index', days: 400, stays: true },
  ];
  const cacheDir = folderWith(files.map((file) => file.name));
  for (const file of files) utimesSync(join(cacheDir, file.name), 0, Date.now() / 1000 - file.days * 86_400);
  await indexed({ roots: [ROOT], cacheDir }, { workspace: inMemory(FILES) });
  assert.deepEqual(
    files.map((file) => ({ ...file, stays: existsSync(join(cacheDir, file.name)) })),
    files,
  );
});

test('nothing is written into the workspace', async () => {
  const root = folderWith(FILES);
  await (await indexed({ roots: [root] })).engine.close();
  assert.deepEqual(readdirSync(root).sort(), Object.keys(FILES));
});
