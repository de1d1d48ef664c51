import assert from 'node:assert/strict';
import { test } from 'node:test';
import { directionLabels, loadDirectionSet } from '../../../src/tools/data/directionSets';
import { directionWins } from '../../../src/tools/evaluate/direction';

const [testSet, devSet] = (['test', 'dev'] as const).map((split) => loadDirectionSet(directionLabels(split)));

test('the word-order sets come in mirrored twos, and share no passage', () => {
  for (const { queries } of [testSet, devSet]) {
    assert.equal(new Set(queries.map(({ text }) => text)).size, 120);
    queries.forEach(({ right, wrong }, at) => {
      assert.notEqual(right, wrong);
      assert.equal(right, queries[at ^ 1].wrong);
    });
  }
  const texts = [testSet, devSet].flatMap(({ files }) => files[0].parsed.passages.map(({ text }) => text));
  assert.equal(new Set(texts).size, 240);
});

test('a query is won by the higher score, and a tie counts half whichever passage is listed first', async () => {
  const set = { ...devSet, queries: devSet.queries.slice(0, 2) };
  const hits = [1, 2].map((line) => ({ root: '', path: '', startLine: line, endLine: line }) as never);
  assert.deepEqual(await directionWins(set, () => ({ hits, scores: [2, 1] })), [1, 0]);
  assert.deepEqual(await directionWins(set, () => ({ hits, scores: [1, 1] })), [0.5, 0.5]);
});
