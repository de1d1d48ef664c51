import assert from 'node:assert/strict';
import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { folderWith, repositoryWith, useHome, write } from '../workspace/folders';
import { about, eventually, filesWith, gate, indexed, inMemory, manyFiles, ROOT } from './setup';

useHome();
const AS_AGENT = 30_000;
const withLinks = { skip: process.platform === 'win32' };
const renamed = (files, word) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace('walrus', word)]));

/** An engine as the editor runs it: the test plays the editor's watcher. */
async function inEditor(root, parts) {
  const opened = await indexed({ roots: [root], watch: 'rules' }, parts);
  const tell = (...paths) => opened.engine.filesChanged(paths.map((path) => ({ root, path })));
  return { ...opened, tell };
}

test("an agent's call waits for a change to many files, and a person's is told that it is behind", async () => {
  const root = folderWith(manyFiles(40));
  const held = gate();
  const { engine, tell } = await inEditor(root, { beforeParse: ({ text }) => /narwhal/.test(text) && held.wait() });
  write(root, renamed(manyFiles(40), 'narwhal'));
  void tell('many');
  assert.equal((await engine.search({ query: 'narwhal' })).behind, 'indexing');
  assert.equal((await engine.search({ query: 'narwhal' }, undefined, 20)).behind, 'indexing');
  const waiting = engine.search({ query: 'narwhal', limit: 100 }, undefined, AS_AGENT);
  held.release();
  const { hits, behind } = await waiting;
  assert.deepEqual([hits.flatMap((hit) => [hit, ...hit.alsoAt]).length, behind], [40, undefined]);
});

test('a single edit that outlasts the wait shows in the status', async () => {
  const workspace = inMemory({ 'a.md': about('walrus') });
  const held = gate();
  const beforeParse = ({ text }) => /narwhal/.test(text) && held.wait();
  const { engine } = await indexed({ roots: [ROOT] }, { workspace, beforeParse, waitForEditsMs: 1 });
  const editing = engine.setUnsaved([{ root: ROOT, path: 'a.md', text: about('narwhal') }]);
  assert.equal((await engine.search({ query: 'narwhal' })).behind, 'indexing');
  assert.equal((await engine.status()).state, 'indexing');
  held.release();
  await editing;
  await eventually(async () => (await engine.status()).state === 'ready');
});

test('a change whose event was lost is found by the comparison after a burst', async () => {
  const root = folderWith(manyFiles(30));
  const { engine, tell } = await inEditor(root, { trustEventsForMs: Infinity });
  write(root, { 'z.md': about('narwhal') });
  assert.deepEqual(await filesWith(engine, 'narwhal', AS_AGENT), []);
  await tell(...Object.keys(manyFiles(30)));
  assert.deepEqual(await filesWith(engine, 'narwhal', AS_AGENT), ['z.md']);
});

test('a flood of events that overflows the system queue leaves nothing stale', async () => {
  const root = folderWith({ 'a.md': about('walrus'), 'b.md': about('walrus') });
  const { engine } = await indexed({ roots: [root], watch: 'all' }, { trustEventsForMs: Infinity });
  for (let round = 0; round < 9000; round++) write(root, { 'a.md': about('walrus'), 'b.md': about('walrus') });
  write(root, { 'z.md': about('narwhal') });
  await eventually(async () => String(await filesWith(engine, 'narwhal', AS_AGENT)) === 'z.md');
});

test("an old comparison is repeated after a person's query, and never while idle", async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const { engine, seen } = await inEditor(root, { trustEventsForMs: 0 });
  const { revision } = await engine.status();
  write(root, { 'z.md': about('narwhal') });
  await setTimeout(200);
  assert.deepEqual(seen.parsed, ['a.md']);
  await engine.search({ query: 'narwhal' });
  await eventually(() => seen.statuses.at(-1).revision > revision);
  assert.deepEqual(seen.parsed, ['a.md', 'z.md']);
});

test('a comparison that finds nothing leaves the status alone, so the list does not ask again', async () => {
  const { engine, seen } = await inEditor(folderWith({ 'a.md': about('walrus') }), { trustEventsForMs: 0 });
  await filesWith(engine, 'walrus');
  await eventually(() => seen.statuses.at(-1).backend !== '');
  const told = seen.statuses.length;
  await filesWith(engine, 'walrus', AS_AGENT);
  assert.equal(seen.statuses.length, told);
});

test('a host that lost track gets a comparison with the next query', async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const { engine } = await inEditor(root, { trustEventsForMs: Infinity });
  write(root, { 'z.md': about('narwhal') });
  await engine.lostTrack();
  assert.deepEqual(await filesWith(engine, 'narwhal', AS_AGENT), ['z.md']);
});

test('an ignore file above the opened folder counts without word from the editor', async () => {
  const repository = repositoryWith({ 'part/a.md': about('walrus'), 'part/b.md': about('walrus') });
  const { engine } = await inEditor(join(repository, 'part'), { trustEventsForMs: Infinity });
  write(repository, { '.gitignore': 'a.md\n' });
  await eventually(async () => String(await filesWith(engine, 'walrus')) === 'b.md');
});

for (const [change, apply] of Object.entries({
  'is a link that is repointed': (base) => (rmSync(join(base, 'link')), symlinkSync('two', join(base, 'link'))),
  'has its parent replaced': (base) => {
    renameSync(join(base, 'one'), join(base, 'old'));
    renameSync(join(base, 'two'), join(base, 'one'));
  },
})) {
  test(`a root that ${change} is followed, and so are later edits`, withLinks, async () => {
    const base = folderWith({ 'one/root/a.md': about('walrus'), 'two/root/b.md': about('narwhal') });
    symlinkSync('one', join(base, 'link'));
    const root = join(base, 'link/root');
    const { engine } = await indexed({ roots: [root], watch: 'all' }, { trustEventsForMs: Infinity });
    apply(base);
    assert.deepEqual([await filesWith(engine, 'narwhal', AS_AGENT), await filesWith(engine, 'walrus')], [['b.md'], []]);
    write(root, { 'c.md': about('dugong') });
    await eventually(async () => String(await filesWith(engine, 'dugong')) === 'c.md');
  });
}

test('a link is listed as broken for just as long as it is', withLinks, async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  symlinkSync('docs/b.md', join(root, 'link.md'));
  const { engine, tell } = await inEditor(root);
  const skipped = async () => (await engine.skipped()).map(({ path }) => path);
  assert.deepEqual(await skipped(), ['link.md']);
  write(root, { 'docs/b.md': about('narwhal') });
  await tell('docs');
  assert.deepEqual(await skipped(), []);
  rmSync(join(root, 'docs'), { recursive: true });
  await tell('docs');
  assert.deepEqual(await skipped(), ['link.md']);
});

test('an unsaved edit through a link stands in for the one file', withLinks, async () => {
  const root = folderWith({ 'AGENTS.md': about('walrus'), 'docs/b.md': about('dugong') });
  symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
  symlinkSync('docs', join(root, 'manual'));
  const { engine, tell } = await inEditor(root);
  await engine.setUnsaved([{ root, path: 'CLAUDE.md', text: about('narwhal') }]);
  assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [[], ['AGENTS.md']]);
  await engine.setUnsaved([{ root, path: 'CLAUDE.md', text: null }]);
  write(root, { 'docs/b.md': about('walrus') });
  await tell('manual/b.md');
  assert.deepEqual(await filesWith(engine, 'walrus'), ['AGENTS.md', 'docs/b.md']);
  assert.notEqual(await engine.related({ root, path: 'CLAUDE.md', line: 1 }), null);
});

test('a name with decomposed accents is one file, though the editor composes them', async () => {
  const [onDisk, reported] = ['NFD', 'NFC'].map((form) => 'Été/Résumé.md'.normalize(form));
  const root = folderWith({ [onDisk]: about('walrus'), 'a.md': about('dugong') });
  const { engine, tell } = await inEditor(root);
  await engine.setUnsaved([{ root, path: reported, text: about('narwhal') }]);
  assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [[], [onDisk]]);
  await engine.setUnsaved([{ root, path: reported, text: null }]);
  rmSync(join(root, onDisk));
  await tell(reported);
  assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [[], []]);
});

test('a name in other letter case is the same file, where the disk says so', async () => {
  const root = folderWith({ 'README.md': about('walrus') });
  const { engine } = await inEditor(root);
  await engine.setUnsaved([{ root, path: 'readme.md', text: about('narwhal') }]);
  const isOneFile = existsSync(join(root, 'readme.md'));
  assert.deepEqual(
    [await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')],
    isOneFile ? [[], ['README.md']] : [['README.md'], ['readme.md']],
  );
});

test('a weak or empty result says that files were skipped, and a good one does not', async () => {
  const workspace = inMemory({ 'a.md': about('walrus'), 'binary.md': '\0\0\x01\x02' });
  const { engine } = await indexed({ roots: [ROOT] }, { workspace });
  const notesOn = async (query) => (await engine.search({ query })).notes.join();
  assert.match(await notesOn('how do I renew a certificate'), /1 file was skipped/);
  assert.equal(await notesOn('this page is all about the walrus'), '');
});

test("the editor's encodings go by language, and an unknown one means UTF-8", async () => {
  const root = folderWith({ 'a.md': about('café'), 'b.txt': Buffer.from(about('café'), 'latin1') });
  const editorEncodings = { '*': 'morse', plaintext: 'windows1252' };
  const { engine, seen } = await indexed({ roots: [root], perRoot: { [root]: { editorEncodings } } });
  assert.deepEqual(await filesWith(engine, 'café'), ['a.md', 'b.txt']);
  assert.match(seen.warnings.join(), /"morse" .* UTF-8 is used/);
});
