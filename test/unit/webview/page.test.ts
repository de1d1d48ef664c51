import assert from 'node:assert/strict';
import { test } from 'node:test';
import { excerpt } from '../../../src/webview/excerpt';
import { block, hit, longAnswer, match } from '../extension/samples';
import { openPage } from './page';

test('an excerpt starts at the sentence with the matches, and loses no text', () => {
  const text = `${'Filler words. '.repeat(10)}The needle is here.`;
  const matches = [match(text, 'needle'), match(text, 'need')];
  const joined = (room: number) =>
    excerpt(text, matches, room)
      .map((segment) => segment.text)
      .join('');
  assert.equal(joined(500), text);
  assert.equal(joined(20), '…The needle is here.');
  assert.equal(excerpt(text, matches, 500)[1].matches.length, 2);
});

test('code is text, has its matches marked, and folds', async (t) => {
  const page = await openPage(t);
  const context = { startLine: 3, endLine: 6, text: 'function retry() {\n\n  <img src=x>\n}', more: false };
  page.show({ hits: [hit({ kind: 'symbol', text: 'retry()', matches: [match('retry()', 'retry')], context })] });
  assert.deepEqual(page.texts('.code code'), ['function retry() {', '  <img src=x>']);
  assert.deepEqual(
    [page.texts('.code mark'), page.all('.goes-on').length, page.all('img, .text').length],
    [['retry'], 1, 0],
  );
  page.press('.result', 'ArrowRight');
  assert.deepEqual([page.texts('.code code').join('\n'), page.all('.goes-on').length], [context.text, 0]);
});

test('an example without prose is shown once', async (t) => {
  const page = await openPage(t);
  const context = { startLine: 3, endLine: 4, text: 'make all\nmake test', more: false };
  page.show({ hits: ['make all', 'Run:'].map((text) => hit({ kind: 'doc', text, context })) });
  assert.deepEqual(page.texts('.text'), ['Run:']);
});

test('the card keeps the numbers and nesting of steps, and a header', async (t) => {
  const page = await openPage(t);
  const row = (kind, ...cells) => ({
    ...block(kind, '', 6),
    spans: cells.flatMap((text, column) => (text ? { text, column } : [])),
  });
  const blocks = [
    block('item', 'Stop', 3, { number: 4 }),
    block('code', 'stop --now', 4, { depth: 1 }),
    block('item', 'Gently', 5, { depth: 1 }),
    block('item', 'Start', 5, { number: 5 }),
    row('header', 'A', 'B'),
    row('row', '', 'b'),
  ];
  page.show({ answer: { ...longAnswer, blocks, bestLine: 3 } });
  assert.equal(
    page.all('.blocks')[0].innerHTML,
    '<ol><li value="4">Stop<pre>stop --now</pre><ul><li>Gently</li></ul></li><li value="5">Start</li></ol>' +
      '<table><tr><th>A</th><th>B</th></tr><tr><td></td><td>b</td></tr></table>',
  );
});

test('a long answer opens at its match, and shows that text comes before', async (t) => {
  const page = await openPage(t);
  page.show({ answer: longAnswer });
  assert.deepEqual(page.texts('.blocks p'), ['Third.']);
  page.all('.earlier')[0].click();
  assert.deepEqual([page.all('.blocks p').length, page.all('.earlier').length], [3, 0]);
});

test('Enter and Up in the empty box leave related passages alone', async (t) => {
  const page = await openPage(t);
  const relatedTo = { root: '/w', path: 'a.ts', line: 4 };
  page.show({ source: { ...relatedTo, line: 9 } }, { relatedTo });
  for (const key of ['ArrowUp', 'Enter']) page.press('#query', key);
  assert.deepEqual([page.texts('.chip'), page.all('#query')[0].value], [['Related to a.ts:9'], '']);
  assert.ok(!page.posted.some(({ type }) => type === 'search'));
});

test('Clear Filters takes the operators out of the query', async (t) => {
  const page = await openPage(t);
  page.show({ hits: [], unfiltered: 'retry' }, { query: { text: 'retry in:faq' } });
  page
    .all('button')
    .find((node) => node.textContent === 'Clear Filters')
    .click();
  assert.deepEqual(page.posted.at(-1).form.query, { text: 'retry' });
});

test('a change stands once above its results, and filters are not offered', async (t) => {
  const page = await openPage(t);
  const hits = ['<b>A', '<b>A', 'B'].map((summary, at) =>
    hit({ startLine: at, sort: 'outdated', change: { ...hit(), summary } }),
  );
  page.show({ hits, verdict: 'Three.' }, { affectedBy: { repository: '/w', since: 'main' } });
  assert.deepEqual([page.texts('.cause strong'), page.texts('.chip')], [['<b>A', 'B'], ['Changes since main']]);
  assert.equal(page.all('[aria-label="Filters"]').length, 0);
});

test('the closest question is named as such, and shows its answer only when asked', async (t) => {
  const page = await openPage(t);
  page.show({ closest: longAnswer });
  assert.match(page.texts('.answer .label')[0], /Closest question in the FAQ/);
  assert.deepEqual([page.texts('.answer h2'), page.texts('.blocks p')], [[longAnswer.title], []]);
  page.all('.whole')[0].click();
  assert.equal(page.all('.blocks p').length, 3);
  page.show({ answer: longAnswer });
  assert.deepEqual([page.all('.closest').length, page.texts('.answer .label')], [0, ['From the FAQ']]);
});
