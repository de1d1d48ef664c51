import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { prepareFile } from '../../../src/index/build/prepare';
import { PassageIndex } from '../../../src/index/passageIndex';
import { Segment, SegmentError, sourceOf } from '../../../src/index/segment';
import { Dictionary, writeDictionary } from '../../../src/index/store/dictionary';
import { SLOT_SHIFT } from '../../../src/index/store/posting';
import { Postings } from '../../../src/index/store/postings';
import { VarintWriter } from '../../../src/index/store/varints';
import { numbered, parsedFile, ROOT, searcherOf } from '../search/workspace';

const FILES = {
  'a.md': ['Retries back off', 'A lone \ud800 half'],
  'empty.ts': [],
  'b.go': ['缓存 is a cache'],
  'long.md': numbered(400, 'A passage of a file that fills several pages'),
};
const contents = (index) => [...index.passages()].map((passage) => [passage.path, passage.read(), passage.ids()]);
const sealed = (index, paths = index.paths(ROOT)) => Buffer.from(index.rootIndex(ROOT).seal(paths).bytes());
const put = (index, path, texts) => index.put(ROOT, path, prepareFile(index.model, path, parsedFile(path, texts)));

async function restored(model, source) {
  const index = new PassageIndex(model);
  index.rootIndex(ROOT).add(await Segment.open({ root: ROOT, model }, source));
  return index;
}

test('a segment restores the files, and sealing it again gives the same bytes', async () => {
  const { index, model } = await searcherOf(FILES);
  const before = contents(index);
  const bytes = sealed(index);
  const loaded = await restored(model, sourceOf(bytes));
  assert.deepEqual([contents(index), contents(loaded)], [before, before]);
  assert.deepEqual(loaded.paths(ROOT), Object.keys(FILES));
  assert.ok(sealed(loaded).equals(bytes));
});

test('opening reads none of the text, and one passage reads a small part of it', async () => {
  const texts = Array.from(
    { length: 3000 },
    (_, at) => `Order ${at * 7919} of client ${at * 104729} left on day ${at % 365}`,
  );
  const { index, model } = await searcherOf({ ...FILES, 'longer.md': texts });
  const source = sourceOf(sealed(index));
  let read = 0;
  const loaded = await restored(model, {
    size: source.size,
    read: (into, at) => ((read += into.length), source.read(into, at)),
  });
  const opening = read;
  assert.ok(opening < 70 * index.passageCount && opening < source.size / 2);
  assert.equal(loaded.passagesOf(ROOT, 'longer.md')[2000].read().text, texts[2000]);
  assert.ok(read > opening && read - opening <= 4096);
});

test('it has the very bytes that it would have if no other file had ever been indexed', async () => {
  const { index } = await searcherOf(FILES);
  put(index, 'removed.md', ['The password is zqxremoved']);
  put(index, 'edited.md', ['The password is zqxedited']);
  put(index, 'unsaved.md', ['The password is zqxunsaved']);
  assert.match(sealed(index).toString('latin1'), /zqx/);
  put(index, 'edited.md', ['Ask for access']);
  index.remove(ROOT, 'removed.md');
  const before = contents(index);

  const bytes = sealed(index, [...Object.keys(FILES), 'edited.md']);
  const { index: fresh } = await searcherOf({ ...FILES, 'edited.md': ['Ask for access'] });
  assert.ok(bytes.equals(sealed(fresh)));
  assert.deepEqual([contents(index), index.passagesWith('zqxunsav')], [before, 1]);
});

test('any damage is noticed, when the segment is opened or the part is read, and no file moves', async () => {
  const { index, model } = await searcherOf(FILES);
  const bytes = sealed(index);
  const end = bytes.length - 1;
  const place = fc.oneof(fc.nat(24), fc.nat(1000), fc.noBias(fc.nat(end)), fc.integer({ min: end - 2000, max: end }));
  const damage = fc.oneof(
    {
      weight: 5,
      arbitrary: fc
        .tuple(place, fc.integer({ min: 1, max: 255 }))
        .map(([at, flip]) => bytes.with(at, bytes[at] ^ flip)),
    },
    place.map((at) => bytes.subarray(0, at)),
    fc.uint8Array({ minLength: 1 }).map((tail) => Buffer.concat([bytes, tail])),
    fc.uint8Array(),
  );
  let noticedLate = 0;
  const property = fc.asyncProperty(damage, async (damaged) => {
    const loaded = await restored(model, sourceOf(damaged)).catch(() => undefined);
    if (!loaded) return;
    noticedLate++;
    assert.deepEqual(loaded.rootIndex(ROOT).damagedPaths(), []);
    // Joining it with another file reads every byte.
    put(loaded, 'new.md', ['A new file']);
    assert.throws(() => sealed(loaded), SegmentError);
    assert.deepEqual(loaded.rootIndex(ROOT).damagedPaths(), Object.keys(FILES));
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
  assert.ok(noticedLate > 30);
});

test('a segment of another model, or one that cannot be read, is refused', async () => {
  const { index, model } = await searcherOf(FILES);
  await assert.rejects(restored({ ...model, id: 'another' }, sourceOf(sealed(index))), /another model/);
  await assert.rejects(restored(model, { size: 100, read: () => assert.fail('EIO') }), /EIO/);
});

test('a dictionary gives back every list, by its key and by any start of it', () => {
  const key = fc.oneof(fc.string({ unit: fc.constantFrom(...'ab_é缓'), minLength: 1 }), fc.constant('a'.repeat(700)));
  const list = fc.uniqueArray(fc.tuple(fc.oneof(fc.nat(50), fc.nat(4e6)), fc.nat(2 ** SLOT_SHIFT - 1)), {
    selector: ([slot]) => slot,
    minLength: 1,
    maxLength: 30,
  });
  const entries = fc.uniqueArray(fc.tuple(key, list), { selector: ([text]) => text, maxLength: 300, size: 'max' });
  const property = fc.property(entries, key, (all, other) => {
    const postingsOf = (pairs) => pairs.map(([slot, counts]) => slot * 2 ** SLOT_SHIFT + counts).sort((a, b) => a - b);
    const byKey = new Map(all.map(([text, pairs]) => [text, postingsOf(pairs)]));
    const postings = new Postings();
    for (const [text, list] of byKey)
      postings.add({ keys: Buffer.from(`${text}\n`), lists: [list.length, ...list] }, 0);
    const body = new VarintWriter();
    const dictionary = new Dictionary(writeDictionary(postings, body), (start, end) => body.data.slice(start, end));
    for (const text of [...byKey.keys(), other]) assert.deepEqual([...dictionary.of(text)], byKey.get(text) ?? []);
    for (const start of ['', other.slice(0, 2), other]) {
      const found = new Map();
      dictionary.forEach(start, (bytes, list) => found.set(Buffer.from(bytes).toString(), [...list]));
      assert.deepEqual(found, new Map([...byKey].filter(([text]) => text.startsWith(start))));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});
