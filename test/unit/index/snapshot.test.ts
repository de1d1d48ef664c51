import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PassageIndex } from '../../../src/index/passageIndex';
import { prepareFile } from '../../../src/index/build/prepare';
import { encodeSnapshot, readSnapshot } from '../../../src/index/store/snapshot';
import { parsedFile, ROOT, searcherOf } from '../search/workspace';

const FILES = { 'a.md': ['Retries back off', 'A lone \ud800 half'], 'empty.ts': [], 'b.go': ['缓存 is a cache'] };
const contents = (index) => [...index.passages()].map((passage) => [passage.path, passage.read(), passage.vector()]);

async function saved() {
  const { index, model } = await searcherOf(FILES);
  return { index, model, bytes: Buffer.concat(encodeSnapshot(index, ROOT)) };
}

async function restored(model, bytes) {
  const snapshot = await readSnapshot(model, ROOT, bytes);
  const index = new PassageIndex(model);
  index.setRoot(snapshot.index);
  return { index };
}

test('a snapshot restores the files', async () => {
  const { index, model, bytes } = await saved();
  const { index: loaded } = await restored(model, bytes);
  assert.deepEqual(contents(loaded), contents(index));
  assert.deepEqual(loaded.paths(ROOT), Object.keys(FILES));
  assert.ok(Buffer.concat(encodeSnapshot(loaded, ROOT)).equals(bytes));
});

test('compacting a restored index lets go of the removed files', async () => {
  const { index, model, bytes } = await saved();
  const { index: loaded } = await restored(model, bytes);
  for (const each of [index, loaded]) each.remove(ROOT, 'a.md');
  loaded.rootIndex(ROOT).compact();
  assert.deepEqual(contents(loaded), contents(index));
  for (const { bytes } of loaded.rootIndex(ROOT).files.values()) assert.equal(bytes.buffer.byteLength, bytes.length);
});

test('its parts are not changed by later edits', async () => {
  const { index, model, bytes } = await saved();
  const parts = encodeSnapshot(index, ROOT);
  index.put(ROOT, 'a.md', prepareFile(model, 'a.md', parsedFile('a.md', ['Retries are gone'])));
  assert.ok(Buffer.concat(parts).equals(bytes));
});

test('it holds no trace of a removed, replaced or left-out file, and leaves the index as it is', async () => {
  const { index, model } = await saved();
  const put = (path, text) => index.put(ROOT, path, prepareFile(model, path, parsedFile(path, [text])));
  put('removed.md', 'The password is zqxremoved');
  put('edited.md', 'The password is zqxedited');
  put('unsaved.md', 'The password is zqxunsaved');
  put('edited.md', 'Ask for access');
  index.remove(ROOT, 'removed.md');
  const before = [index.revision, index.rootIndex(ROOT).slotCount, contents(index)];

  const bytes = Buffer.concat(encodeSnapshot(index, ROOT, (path) => path === 'unsaved.md'));
  assert.doesNotMatch(bytes.toString('latin1'), /zqx|password|unsaved|removed/);
  assert.deepEqual([index.revision, index.rootIndex(ROOT).slotCount, contents(index)], before);
  assert.equal(index.passagesWith('zqxunsav'), 1);

  const { index: loaded } = await restored(model, bytes);
  const { index: fresh } = await searcherOf({ ...FILES, 'edited.md': ['Ask for access'] });
  assert.deepEqual(contents(loaded), contents(fresh));
  assert.deepEqual(loaded.rootIndex(ROOT).pieceCounts.bytes(), fresh.rootIndex(ROOT).pieceCounts.bytes());
  assert.equal(loaded.passagesWith('access'), 1);
});

test('any damage is refused', async () => {
  const { model, bytes } = await saved();
  const end = bytes.length - 1;
  const place = fc.oneof(fc.nat(24), fc.nat(1000), fc.nat(end), fc.integer({ min: end - 2000, max: end }));
  const damage = fc.oneof(
    fc.tuple(place, fc.integer({ min: 1, max: 255 })).map(([at, flip]) => bytes.with(at, bytes[at] ^ flip)),
    place.map((at) => bytes.subarray(0, at)),
    fc.uint8Array({ minLength: 1 }).map((tail) => Buffer.concat([bytes, tail])),
    fc.uint8Array(),
  );
  await fc.assert(
    fc.asyncProperty(damage, async (damaged) => (await readSnapshot(model, ROOT, damaged)) === undefined),
    { seed: 3, numRuns: 400 },
  );
});

test('a snapshot of another model or root, or one that cannot be read, is refused', async () => {
  const { model, bytes } = await saved();
  assert.equal(await readSnapshot({ ...model, id: 'another' }, ROOT, bytes), undefined);
  assert.equal(await readSnapshot(model, '/another', bytes), undefined);
  assert.equal(
    await readSnapshot(model, ROOT, { size: 100, readv: () => Promise.reject(new Error('EIO')) }),
    undefined,
  );
});
