import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scoreLines, wordLines } from '../../../src/common/explanation';
import { documentOf, ENTRIES, workspaceOf } from '../faq/setup';
import { ROOT, searcherOf } from './workspace';

const FILES = {
  'server.md': [
    { title: 'Limits', text: 'The biggest request that a client may send', keywords: 'bodyCap = 9' },
    ...['one', 'two', 'three', 'four'].map((word) => ({ title: 'Limits', text: `A request has limit ${word}` })),
  ],
  'test/server.test.ts': ['Sends a request that is too large'],
  'draw.go': ['Draws the toolbar icon'],
};

test('says what each word met, without the filler', async () => {
  const searcher = await searcherOf(FILES);
  const request = { query: 'what is the largest requests limit of a server bodyCap giraffe' };
  const hit = searcher.search(request).hits.find(({ text }) => text.includes('biggest'));
  assert.deepEqual(wordLines(searcher.explain(request, hit)), [
    {
      label: 'Found',
      words:
        '“requests” ↔ “request”, “limit” ↔ “Limits” (in its title), “server” (in its file name), “bodyCap” (in its code)',
    },
    { label: 'Close in meaning', words: '“largest” ↔ “biggest”' },
    { label: 'Met nothing', words: '“giraffe”' },
  ]);
});

test('the parts add up to the score of each hit, whatever ranks it', async () => {
  const searcher = await searcherOf(FILES);
  for (const query of ['request limit', 'bodyCap', 'request in:comments', '请求 request']) {
    for (const ranker of ['mv-lstm', 'candidates', 'keywords']) {
      const request = { query, ranker };
      for (const hit of searcher.search(request).hits) {
        const explanation = searcher.explain(request, hit);
        const { total, parts } = scoreLines(explanation);
        assert.ok(Math.abs(Number(total) - hit.score) < 0.006, `${query} by ${ranker}`);
        assert.equal(
          parts.reduce((sum, { points }) => sum + Math.round(100 * Number(points)), 0),
          Math.round(100 * Number(total)),
        );
        // The order only ever marks a hit down, so a gain there would be a part without a name.
        const rest = explanation.scoreParts.find(({ reason }) => reason.startsWith('giving way'));
        assert.ok(!(rest?.points > 0));
      }
    }
  }
});

test('names what else moved a hit', async () => {
  const searcher = await searcherOf(FILES);
  const request = { query: 'request limit' };
  const { hits } = searcher.search(request);
  const pointsFor = (hit, reason) =>
    searcher.explain(request, hit).scoreParts.find((part) => part.reason === reason)?.points;
  const ofTest = hits.find(({ path }) => path.startsWith('test/'));
  const later = hits.find(({ text }) => text.endsWith('two'));
  assert.ok(pointsFor(later, 'being documentation') > 0 && pointsFor(later, 'not being the first under its title') < 0);
  assert.ok(pointsFor(ofTest, 'being a test') < 0 && pointsFor(hits[0], 'its title') > 0);
  assert.deepEqual(
    [pointsFor(hits[0], 'being a test'), pointsFor(hits[0], 'giving way to earlier results')],
    [undefined, undefined],
  );
});

test('a word that was found is not also given as close to another', async () => {
  const searcher = await searcherOf(FILES);
  const request = { query: 'largest biggest' };
  const hit = searcher.search(request).hits.find(({ text }) => text.includes('biggest'));
  const [largest, biggest] = searcher.explain(request, hit).meetings;
  assert.deepEqual([largest.passageWord === 'biggest', biggest.how], [false, 'same']);
});

test('explains a related passage, and the answer of the FAQ', async () => {
  const { searcher } = await workspaceOf({
    'FAQ.md': documentOf(ENTRIES),
    'a.ts': '// Invoices are exported by night.\n',
  });
  const { hits, source } = searcher.related({ root: ROOT, path: 'a.ts', line: 1 });
  assert.equal(scoreLines(searcher.explain({ query: '', relatedTo: source }, hits[0])).total, hits[0].score.toFixed(2));
  const request = { query: 'Can I export my invoices?' };
  const { meetings } = searcher.explain(request, searcher.search(request).answer);
  assert.deepEqual(
    meetings.map(({ passageWord }) => passageWord),
    ['exported', 'Invoices'],
  );
});
