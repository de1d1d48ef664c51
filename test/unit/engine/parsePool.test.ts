import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { heapLimitMb, ParsePool } from '../../../src/engine/parsing/parsePool';
import { folderWith } from '../workspace/folders';
import { about, closedAtEnd, eventually, filesWith, indexed, inMemory, model, open, ROOT } from './setup';

const FAULTY = require.resolve('../../fixtures/engine/faultyParseWorker.js');
const pooled = (options) => (loaded, log) => new ParsePool(loaded, log, options);
const fileOf = (text) => ({ path: 'a.txt', language: 'plaintext', text });

for (const [fault, reason, options] of [
  ['dies', /crashed the parser: out of luck/, {}],
  ['hangs', /time limit of 2 seconds/, { deadlineMs: 2000 }],
]) {
  test(`a worker that ${fault} costs that file, which is named`, async () => {
    const workspace = inMemory({
      'a.txt': about('walrus'),
      [`${fault}.txt`]: about('dugong'),
      'z.txt': about('narwhal'),
    });
    const startParser = pooled({ workerPath: FAULTY, ...options });
    const { engine, report, seen, settings } = await indexed({ roots: [ROOT] }, { workspace, startParser });
    assert.deepEqual([report.files, report.skipped.map(({ path }) => path)], [2, [`${fault}.txt`]]);
    assert.match(report.skipped[0].reason, reason);
    assert.match(seen.warnings.join(), new RegExp(`${fault}.txt`));
    assert.deepEqual(await filesWith(engine, 'narwhal'), ['z.txt']);

    const parsedAgain = (await engine.refresh()).parsed;
    assert.deepEqual([parsedAgain, await engine.skipped()], [0, report.skipped]);

    // A crash comes again with the same text. A slow file may only have met a busy machine.
    const next = await indexed(settings, { workspace });
    const expected = fault === 'dies' ? [[], report.skipped] : [['hangs.txt'], []];
    assert.deepEqual([next.seen.read, next.report.skipped], expected);
    workspace.write({ root: ROOT, path: `${fault}.txt` }, about('quokka'));
    assert.deepEqual((await next.engine.refresh()).skipped, []);
  });
}

test('a worker that cannot start fails the refresh, and no file is blamed', async () => {
  const workerPath = join(folderWith({ 'broken.js': 'throw new Error("no luck at all")' }), 'broken.js');
  const workspace = inMemory({ 'a.txt': about('walrus') });
  const { engine } = open({ roots: [ROOT] }, { workspace, startParser: pooled({ workerPath }) });
  await assert.rejects(engine.refresh(), { code: 'engine-stopped', message: /could not be started: no luck at all/ });
  assert.deepEqual([(await engine.status()).state, await engine.skipped()], ['failed', []]);
});

test('workers are started as the work repays them, and end when idle', async () => {
  const options = { size: 2, bytesForAnother: 1000, idleMsAfterBulk: 1, idleMsAfterEdits: 1 };
  const pool = closedAtEnd(new ParsePool(await model, assert.fail, options));
  for (const [bytes, workers] of [
    [999, 1],
    [1e9, 2],
  ]) {
    pool.expect(bytes);
    const parsing = Promise.all(Array.from({ length: 80 }, () => pool.parse(fileOf(about('walrus')))));
    assert.equal(pool.workerCount, workers);
    assert.ok((await parsing).every(({ prepared }) => prepared.summary.passageCount === 1));
    await eventually(() => pool.workerCount === 0);
  }
});

test('a worker that has grown large is replaced, and no file is lost', async () => {
  const pool = closedAtEnd(new ParsePool(await model, assert.fail, { mostMemory: 1 }));
  const results = await Promise.all([pool.parse(fileOf(about('walrus'))), pool.parse(fileOf(''))]);
  assert.deepEqual([results.map(({ prepared }) => prepared.summary.passageCount), pool.workerCount], [[1, 0], 0]);
});

test('time in which a worker gets no processor does not count against its file', async () => {
  const pool = closedAtEnd(new ParsePool(await model, assert.fail, { workerPath: FAULTY, deadlineMs: 1500 }));
  const { prepared, problem } = await pool.parse({ ...fileOf(about('walrus')), path: 'starved.txt' });
  assert.deepEqual([prepared.summary.passageCount, problem], [1, undefined]);
});

test("all workers' heaps together leave room under Electron's 4 GB", () => {
  for (let size = 1; size <= 8; size++) {
    assert.ok(heapLimitMb(true, size) + (size - 1) * heapLimitMb(false, size) <= 2560);
  }
});

test('a large file is read by the one worker that has room for it', async () => {
  const pool = closedAtEnd(new ParsePool(await model, assert.fail, { size: 8, bytesForAnother: 1 }));
  pool.expect(8);
  const large = fileOf(about('walrus').padEnd(2 ** 20));
  const parsing = Promise.all([pool.parse(large), pool.parse(large), pool.parse(large)]);
  assert.equal(pool.workerCount, 1);
  assert.ok((await parsing).every(({ prepared }) => prepared.summary.passageCount === 1));
});
