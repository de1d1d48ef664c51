import assert from 'node:assert/strict';
import { cpSync, mkdirSync, renameSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { MAX_FILE_BYTES, MAX_QUERY_LENGTH } from '../../../src/common/limits';
import { folderWith } from '../workspace/folders';
import { about, filesWith, indexed, inMemory, manyFiles, open, ROOT } from './setup';

test('an empty or overlong query is refused, and the longest is answered', async () => {
  const { engine } = await indexed({ roots: [ROOT] }, { workspace: inMemory({ 'a.md': about('walrus') }) });
  const longest = 'walrus tusk '.repeat(MAX_QUERY_LENGTH).slice(0, MAX_QUERY_LENGTH);
  await assert.rejects(engine.search({ query: ' \n' }), { code: 'empty-query', message: /empty\. Ask/ });
  await assert.rejects(engine.search({ query: `${longest}s` }), { code: 'query-too-long', message: /limit is 20,000/ });
  assert.equal((await engine.search({ query: longest })).hits[0].path, 'a.md');
});

test('no folder, and a folder without passages, are told apart', async () => {
  const { engine, settings } = await indexed({ roots: [] });
  await assert.rejects(engine.search({ query: 'walrus' }), { code: 'no-folder', message: /Open a folder/ });
  await engine.configure({ ...settings, roots: [folderWith({ 'photo.png': 'x', 'a.md': '\0\0\x01\x02' })] });
  await engine.refresh();
  assert.match((await engine.search({ query: 'walrus' })).noPassages, /1 file was skipped.*Choose/);
});

test('a missing root fails the refresh, and the other roots are still searched', async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const missing = join(folderWith(), 'nowhere');
  const { engine } = open({ roots: [missing, root] });
  await assert.rejects(engine.refresh(), { code: 'missing-root', message: /nowhere does not exist/ });
  assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md']);
  assert.equal((await engine.status()).state, 'ready');
  assert.equal((await engine.skipped())[0].root, missing);
  mkdirSync(missing);
  assert.deepEqual((await engine.refresh()).skipped, []);
});

test('a root that vanishes gives no results, and comes back from its cache', async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const { engine } = await indexed({ roots: [root] });
  renameSync(root, `${root}-away`);
  await engine.filesChanged([{ root, path: 'a.md' }]);
  assert.equal((await engine.status()).state, 'failed');
  await assert.rejects(engine.search({ query: 'walrus' }), { code: 'missing-root' });
  renameSync(`${root}-away`, root);
  assert.equal((await engine.refresh()).parsed, 0);
  assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md']);
});

test('a damaged model fails every ranker, until another is chosen', async () => {
  const modelDir = folderWith();
  cpSync(dirname(require.resolve('#model/model.json')), modelDir, { recursive: true });
  truncateSync(join(modelDir, 'weights.bin'), 1000);
  const { engine, settings } = await indexed({ roots: [folderWith({ 'a.md': about('walrus') })] });
  await engine.configure({ ...settings, modelDir });
  await assert.rejects(engine.refresh(), { code: 'bad-model' });
  assert.match((await engine.status()).error, /damaged/);
  await assert.rejects(engine.search({ query: 'walrus', ranker: 'keywords' }), { code: 'bad-model' });
  await engine.configure(settings);
  await engine.refresh();
  assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md']);
});

test('a malformed setting fails until it is mended', async () => {
  const { engine, settings } = open({ roots: [folderWith({ 'a.md': about('walrus') })], encoding: 'morse' });
  await assert.rejects(engine.refresh(), { code: 'bad-setting', message: /morse/ });
  await assert.rejects(engine.configure({ ...settings, encoding: 'utf8', faqInclude: ['{a'] }), {
    code: 'bad-setting',
  });
  assert.equal((await engine.status()).state, 'failed');
  await engine.configure({ ...settings, encoding: 'utf8' });
  assert.equal((await engine.refresh()).passages, 1);
  assert.equal((await engine.status()).state, 'ready');
});

test('a malformed exclude costs one warning', async () => {
  const { engine, seen } = await indexed({ roots: [folderWith({ 'a.md': about('walrus') })], exclude: ['[a', 'b'] });
  assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md']);
  assert.deepEqual(
    seen.warnings.map((warning) => warning.split(',')[0]),
    ['The exclude "[a" is malformed'],
  );
});

test('odd files are named or passed over, and cost nothing else', async () => {
  const root = folderWith({
    'a.md': about('walrus'),
    'binary.md': '\0\0\x01\x02',
    'huge.md': '',
    program: '\x7fELF\0\0\0\x01',
    AUTHORS: about('walrus'),
    script: '#!/usr/bin/perl\n# This script feeds the walrus.\n',
  });
  truncateSync(join(root, 'huge.md'), 2 ** 30);
  const { engine, report } = await indexed({ roots: [root] });
  await engine.setUnsaved([{ root, path: 'pasted.md', text: 'x'.repeat(MAX_FILE_BYTES + 1) }]);
  const reasons = (await engine.skipped()).map(({ path, reason }) => `${path}: ${/binary|size limit/.exec(reason)}`);
  assert.deepEqual(reasons, ['binary.md: binary', 'huge.md: size limit', 'pasted.md: size limit']);
  assert.equal(report.files, 2);
  assert.deepEqual(await filesWith(engine, 'walrus'), ['a.md', 'script']);
});

test('past the passage limit the rest is refused unread, and taken once there is room', async () => {
  const root = folderWith({ 'a.md': about('narwhal'), ...manyFiles(30) });
  const { engine, seen, report, settings } = await indexed({ roots: [root] }, { mostPassages: 10 });
  assert.deepEqual([report.passages, report.skipped.length, seen.read.length], [10, 21, 11]);
  assert.match(report.skipped[0].reason, /limit of 10 passages/);
  assert.equal((await engine.status()).overPassageLimit, 'files');
  assert.deepEqual(await filesWith(engine, 'narwhal'), ['a.md']);

  await engine.configure({ ...settings, include: ['many/2?.md'] });
  const narrowed = await engine.refresh();
  assert.deepEqual([narrowed.passages, narrowed.skipped], [10, []]);
  assert.equal((await engine.status()).overPassageLimit, false);
});
