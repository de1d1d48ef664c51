import assert from 'node:assert/strict';
import fs, { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { about, cacheFiles, filesHolding, filesWith, indexed, inMemory, manyFiles, open, ROOT } from './setup';

const at = (path) => ({ root: ROOT, path });
const FILES = { 'a.md': about('narwhal'), ...manyFiles(200) };

async function running(settings = {}) {
  const workspace = inMemory(FILES);
  const parts = { workspace, fullSegment: 64 };
  const first = await indexed({ roots: [ROOT], ...settings }, parts);
  const another = (other) => indexed({ ...first.settings, ...other }, parts);
  return { ...first, workspace, cacheDir: first.settings.cacheDir, another };
}

for (const [removal, remove] of Object.entries({
  'edited away': (workspace) => workspace.write(at('a.md'), about('dugong')),
  deleted: (workspace) => workspace.delete(at('a.md')),
})) {
  for (const unsaved of ['quokka', 'narwhal']) {
    test(`text that is ${removal} on disk leaves the cache while an editor holds "${unsaved}" unsaved`, async () => {
      const { engine, workspace, cacheDir, another } = await running({ cacheOwner: 'editor' });
      await (await another({ cacheOwner: undefined })).engine.close();
      await engine.setUnsaved([{ ...at('a.md'), text: about(unsaved) }]);
      assert.equal(filesHolding(cacheDir, 'narwhal').length, 2);
      remove(workspace);
      await engine.filesChanged([at('a.md')]);
      assert.deepEqual(await filesWith(engine, unsaved), ['a.md']);
      await engine.close();
      assert.deepEqual([filesHolding(cacheDir, 'narwhal'), filesHolding(cacheDir, unsaved)], [[], []]);
    });
  }
}

test("text that is deleted just before its root is let go leaves the other settings' files too", async () => {
  const { engine, workspace, cacheDir, settings, another } = await running();
  await (await another({ cacheOwner: 'editor' })).engine.close();
  workspace.delete(at('a.md'));
  await engine.filesChanged([at('a.md')]);
  workspace.roots = [];
  await engine.configure({ ...settings, roots: [] });
  await engine.close();
  assert.deepEqual(filesHolding(cacheDir, 'narwhal'), []);
});

test('what a killed process left half written goes at the next save of one that runs on', async () => {
  const { engine, workspace, cacheDir } = await running();
  const [file] = filesHolding(cacheDir, 'narwhal');
  const [abandoned, beingWritten] = [2 ** 31 - 1, process.pid].map((writer) => `${file}.${writer}.tmp`);
  for (const path of [abandoned, beingWritten]) writeFileSync(path, readFileSync(file));
  workspace.delete(at('a.md'));
  await engine.filesChanged([at('a.md')]);
  await engine.refresh();
  assert.deepEqual([existsSync(abandoned), existsSync(beingWritten)], [false, true]);
});

test('after the folder is deleted, the next save writes the whole index again', async () => {
  const { engine, workspace, cacheDir, seen, another } = await running();
  rmSync(cacheDir, { recursive: true });
  workspace.write(at('b.md'), about('dugong'));
  await engine.refresh();
  assert.deepEqual([(await another()).report.parsed, seen.warnings], [0, []]);
});

test('lending its index to a new worktree does not keep a removed one from being pruned', async () => {
  const cacheDir = folderWith();
  await (await indexed({ cacheDir, roots: [folderWith(manyFiles(5))] })).engine.close();
  const [lent] = cacheFiles(cacheDir);
  const longAgo = Math.round(Date.now() / 1000) - 20 * 86_400;
  utimesSync(lent, longAgo, longAgo);
  const { report } = await indexed({ cacheDir, roots: [folderWith(manyFiles(5))] });
  assert.deepEqual([report.parsed, statSync(lent).mtimeMs], [0, 1000 * longAgo]);
});

test('a file that Windows still lists, since it was removed while open, causes no warning', async (t) => {
  const { cacheDir, another } = await running();
  const [file] = cacheFiles(cacheDir);
  for (const syscall of ['open', 'lstat']) {
    const real = fs[`${syscall}Sync`];
    t.mock.method(fs, `${syscall}Sync`, (path, ...rest) => {
      if (path === file) throw Object.assign(new Error('not permitted'), { code: 'EPERM', syscall });
      return real(path, ...rest);
    });
  }
  const { seen, report } = await another();
  assert.deepEqual([seen.warnings, report.passages], [[], 201]);
});

test('a segment that stays in memory holds on to no more than its own bytes', async () => {
  const text = Array.from({ length: 1500 }, (_, number) => `# Part ${number}\n\n${about(`otter${number}`)}`).join('\n');
  const cacheDir = `${folderWith(['file'])}/file/cache`;
  const { engine } = await indexed({ roots: [ROOT], cacheDir }, { workspace: inMemory({ 'a.md': text }) });
  const [{ segment }] = engine.loader.indexer.roots.get(ROOT).shelves;
  assert.ok(segment.bytes().length > 128 * 1024);
  assert.equal(segment.bytes().buffer.byteLength, segment.bytes().length);
  assert.deepEqual(await filesWith(engine, 'otter1234'), ['a.md']);
});

test('advice on questions is whole though it meets damage', async () => {
  const entries = ['How do I feed a walrus?', 'How can I feed a walrus?'].map(
    (q) => `## ${q}\n\nGive it clams, ${q.length}.\n`,
  );
  const parts = { workspace: inMemory({ 'FAQ.md': `# FAQ\n\n${entries.join('\n')}` }) };
  const first = await indexed({ roots: [ROOT] }, parts);
  const expected = await first.engine.adviseOnQuestions(at('FAQ.md'));
  assert.ok(expected.length > 0);
  const [file] = cacheFiles(first.settings.cacheDir);
  const bytes = readFileSync(file);
  bytes[bytes.length - 1] ^= 1;
  writeFileSync(file, bytes);
  const { engine, seen } = await indexed(first.settings, parts);
  assert.deepEqual([await engine.adviseOnQuestions(at('FAQ.md')), seen.parsed], [expected, ['FAQ.md']]);
});

test("an exclude clears its owner's files that were never loaded", async () => {
  const base = { roots: [folderWith(FILES)], cacheDir: folderWith(), cacheOwner: 'editor' };
  await (await indexed(base)).engine.close();
  await open({ ...base, exclude: ['a.md'] }).engine.refresh({ rebuild: true });
  assert.deepEqual(filesHolding(base.cacheDir, 'narwhal'), []);
});
