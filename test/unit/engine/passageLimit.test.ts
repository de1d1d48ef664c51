import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { PassageLimit } from '../../../src/engine/indexing/passageLimit';

test('making room again and again does not go over all files each time', async () => {
  const COUNT = 1000;
  const files = new Map();
  for (let at = 1; at <= COUNT; at++) files.set(`${at}.py`, { path: `${at}.py`, summary: { codeCount: at } });
  const names = (COUNT * (COUNT + 1)) / 2;
  const index = { passageCount: names, proseCount: 0 };
  let passes = 0;
  const rootIndex = {
    files: { values: () => (passes++, files.values()) },
    summaryOf: (path) => files.get(path).summary,
  };
  const losers = [];
  const limit = new PassageLimit(names, index, new Map([['/', { root: '/', index: rootIndex }]]), async (updated) => {
    for (const { path } of updated) {
      losers.push(path);
      index.passageCount -= files.get(path).summary.codeCount;
      files.get(path).summary = { codeCount: 0 };
    }
  });
  for (let round = 0; round < COUNT / 2; round++) {
    const comments = limit.room + 1;
    index.passageCount += comments;
    index.proseCount += comments;
    limit.shed();
    await setImmediate();
    assert.ok(limit.room >= 0);
  }
  assert.deepEqual(losers, [...files.keys()].reverse().slice(0, COUNT / 2));
  assert.ok(passes < 20, `${passes} passes`);
});
