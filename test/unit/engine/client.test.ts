import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { startEngine } from '../../../src/engine/client';
import { GlossError } from '../../../src/common/errors';
import { folderWith } from '../workspace/folders';
import { about, closedAtEnd, eventually, filesWith } from './setup';

const FAULTY = require.resolve('../../fixtures/engine/faultyEngineWorker.js');

function start(options) {
  const root = folderWith({ 'a.md': about('walrus'), 'b.md': about('walrus') });
  const settings = { roots: [root], cacheDir: folderWith() };
  const told = { statuses: [], logs: [] };
  const listener = { onStatus: (status) => told.statuses.push(status), onLog: (_, text) => told.logs.push(text) };
  return { root, settings, told, engine: closedAtEnd(startEngine(settings, listener, options)) };
}

test('results, statuses, error codes and cancellation cross the boundary', async () => {
  const { engine, told } = start();
  assert.equal((await engine.refresh()).passages, 2);
  assert.deepEqual([told.statuses[0].state, told.statuses.at(-1).state], ['indexing', 'ready']);
  await assert.rejects(
    engine.search({ query: '' }),
    (error) => error instanceof GlossError && error.code === 'empty-query',
  );

  const controller = new AbortController();
  const superseded = engine.search({ query: 'wal' }, controller.signal);
  controller.abort();
  await assert.rejects(superseded, { code: 'cancelled' });
  await assert.rejects(engine.search({ query: 'wal' }, controller.signal), { code: 'cancelled' });
  assert.equal((await engine.search({ query: 'walrus' }, new AbortController().signal)).hits.length, 1);

  await Promise.all([engine.close(), engine.close()]);
  await assert.rejects(engine.status(), { code: 'engine-stopped' });
});

for (const [fault, options] of [
  ['dies', {}],
  ['hangs', { hangMs: 4000 }],
]) {
  test(`a worker that ${fault} is restarted with its settings and texts, and the call is answered`, async () => {
    const { engine, root, settings, told } = start({ workerPath: FAULTY, ...options });
    await engine.configure({ ...settings, exclude: ['b.md'] });
    await engine.refresh();
    await engine.setUnsaved([{ root, path: 'c.md', text: about('narwhal') }]);
    const { revision } = await engine.status();

    await engine.prioritize([{ root: `${fault} once ${join(folderWith(), 'marker')}`, path: '' }]);
    await eventually(async () => (await engine.status()).state === 'ready');
    assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [['a.md'], ['c.md']]);
    assert.ok((await engine.status()).revision > revision);
    assert.match(told.logs.join(), /being restarted/);
  });
}

test('a call that kills every worker fails, and the next one works', async () => {
  const { engine } = start({ workerPath: FAULTY });
  await assert.rejects(engine.prioritize([{ root: 'dies', path: '' }]), {
    code: 'engine-stopped',
    message: /out of luck/,
  });
  assert.equal((await engine.refresh()).files, 2);
});

test('a worker that never starts is given up', async () => {
  const { engine, told } = start({ workerPath: join(folderWith(), 'missing.js') });
  await assert.rejects(engine.refresh(), { code: 'engine-stopped' });
  await eventually(() => told.statuses.at(-1)?.state === 'failed');
});
