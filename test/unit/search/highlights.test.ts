import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RANKERS } from '../../../src/common/rankers';
import { highlightsOf } from '../../../src/search/results/highlights';
import { parsedFile, searcherOf } from './workspace';

const marked = (text, matches) => matches.map(({ start, end }) => text.slice(start, end));

async function check(query, text, expected) {
  const searcher = await searcherOf({ 'a.md': [text] });
  for (const ranker of RANKERS) {
    assert.deepEqual(
      marked(text, searcher.search({ query, ranker }).hits[0].matches),
      expected,
      `${query} (${ranker})`,
    );
  }
}

test('whole words are marked, and no stop words', async () => {
  await check('how is the request retried', 'It is the requests that we retry', ['requests', 'retry']);
  await check('retries', 'It is in maxRetries', ['maxRetries']);
  await check('v2.1.0', 'It is in v2.1.0', ['v2.1.0']);
  await check('cafe', '😀 at the Cafe\u0301', ['Cafe\u0301']);
  await check('缓存失效', '如果缓存失效了', ['缓存失效']);
});

test('a match has its line and column in the file', async () => {
  const searcher = await searcherOf({ 'a.ts': [{ text: 'It is in the socket', anchors: [0, 7, 4, 9, 8, 6] }] });
  assert.deepEqual(searcher.search({ query: 'Sockets' }).hits[0].matches, [
    { start: 13, end: 19, line: 8, column: 10, queryWord: 'Sockets', strength: 1 },
  ]);
});

test("the model's strong pooled cells are marked, in the body only", async () => {
  const searcher = await searcherOf({});
  const [passage] = parsedFile('a.md', [{ title: 'halt', text: 'stop the server now' }]).passages;
  // The model reads: a halt stop the server now.
  const check = (values, expected) => {
    const pooled = Object.entries(values).map(([at, value]) => ({
      queryPosition: 0,
      passagePosition: Number(at),
      value,
    }));
    const matches = highlightsOf(searcher.model, searcher.read('end'), 'a.md', passage, { pooled });
    assert.deepEqual(marked(passage.text, matches), expected);
  };
  check({ 1: 0.8, 2: 0.75, 3: 0.8, 4: 0.3 }, ['stop']);
  check({ 4: 0.3, 5: 0.25 }, ['server']);
  check({ 4: 0.05 }, []);
});

test('explain gives the matrix by words', async () => {
  const searcher = await searcherOf({ 'net.md': [{ title: 'Dial', text: 'The websocket has a timeout' }] });
  const request = { query: 'websocket timeout in:docs' };
  const [hit] = searcher.search(request).hits;
  const { queryWords, passageWords, similarities, pooled, weights } = searcher.explain(request, hit);
  assert.deepEqual(queryWords, ['websocket', 'timeout']);
  assert.deepEqual(passageWords, ['net', 'Dial', 'The', 'websocket', 'has', 'a', 'timeout']);
  assert.deepEqual(
    similarities.map((row) => row.indexOf(Math.max(...row))),
    [3, 6],
  );
  assert.ok(pooled.some(({ row, column }) => row === 1 && column === 6));
  assert.ok(Math.abs(weights[0] + weights[1] - 1) < 1e-5);
  assert.throws(() => searcher.explain(request, { ...hit, text: 'Since edited' }), { code: 'stale-result' });
});
