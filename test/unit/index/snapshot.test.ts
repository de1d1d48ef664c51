import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PassageIndex } from '../../../src/index/passageIndex';
import { prepareFile } from '../../../src/index/prepare';
import { encodeSnapshot, loadSnapshot } from '../../../src/index/snapshot';
import { parsedFile, ROOT, searcherOf } from '../search/workspace';

const FILES = { 'a.md': ['Retries back off', 'A lone \ud800 half'], 'empty.ts': [], 'b.go': ['缓存 is a cache'] };
const contents = (index) => [...index.passages()].map((passage) => [passage.path, passage.read(), passage.vector()]);

async function saved() {
  const { index, model } = await searcherOf(FILES);
  return { index, model, bytes: Buffer.concat(encodeSnapshot(index, ROOT, { stamp: 7 })) };
}

test('a snapshot restores the files and the extra data, even when read a few bytes at a time', async () => {
  const { index, model, bytes } = await saved();
  let offset = 0;
  const read = (into) => {
    const count = bytes.copy(into, 0, offset, offset + 1000);
    offset += count;
    return count;
  };
  const loaded = new PassageIndex(model);
  assert.deepEqual(loadSnapshot(loaded, ROOT, { size: bytes.length, read }), { stamp: 7 });
  assert.deepEqual(contents(loaded), contents(index));
  assert.deepEqual(loaded.paths(ROOT), Object.keys(FILES));
});

test('its parts are not changed by later edits', async () => {
  const { index, model, bytes } = await saved();
  const parts = encodeSnapshot(index, ROOT, { stamp: 7 });
  index.put(ROOT, 'a.md', prepareFile(model, 'a.md', parsedFile('a.md', ['Retries are gone'])));
  assert.ok(Buffer.concat(parts).equals(bytes));
});

test('any damage is refused, and leaves the index as it was', async () => {
  const { index, bytes } = await saved();
  const { revision } = index;
  const end = bytes.length - 1;
  const place = fc.oneof(fc.nat(24), fc.nat(1000), fc.nat(end), fc.integer({ min: end - 2000, max: end }));
  const damage = fc.oneof(
    fc.tuple(place, fc.integer({ min: 1, max: 255 })).map(([at, flip]) => bytes.with(at, bytes[at] ^ flip)),
    place.map((at) => bytes.subarray(0, at)),
    fc.uint8Array({ minLength: 1 }).map((tail) => Buffer.concat([bytes, tail])),
    fc.uint8Array(),
  );
  fc.assert(
    fc.property(damage, (damaged) => loadSnapshot(index, ROOT, damaged) === undefined),
    { seed: 3, numRuns: 400 },
  );
  assert.equal(index.revision, revision);
});

test('a snapshot of another model or root, or one that cannot be read, is refused', async () => {
  const { index, model, bytes } = await saved();
  assert.equal(loadSnapshot(new PassageIndex({ ...model, id: 'another' }), ROOT, bytes), undefined);
  assert.equal(loadSnapshot(index, '/another', bytes), undefined);
  assert.equal(loadSnapshot(index, ROOT, { size: 100, read: () => assert.fail('EIO') }), undefined);
});
