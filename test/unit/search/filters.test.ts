import assert from 'node:assert/strict';
import { test } from 'node:test';
import { numbered, placesOf, ROOT, searcherOf } from './workspace';

const workspace = searcherOf({
  'guide.md': ['A request is retried after a timeout', { text: 'Yes, the timeout can be changed', kind: 'faq' }],
  'src/net.go': ['The timeout of a mocked request', { text: 'Dials again', keywords: 'dial(readTimeout)' }],
  'src2/view.tsx': ['To be or not to be: a Request\ntimeout, at the Café. 缓存失效了 a => b'],
});

async function check(query, expected, filters = {}) {
  assert.deepEqual(placesOf((await workspace).search({ query, filters })).sort(), expected, query);
}

test('kind, language and path', async () => {
  await check('timeout in:docs', ['guide.md:1', 'guide.md:2']);
  await check('timeout in:faq', ['guide.md:2']);
  await check('timeout in:faq in:comments path:!src', ['guide.md:2', 'src2/view.tsx:1']);
  await check('timeout lang:golang', ['src/net.go:1', 'src/net.go:2']);
  await check('timeout lang:ts', ['src2/view.tsx:1']);
  await check('timeout lang:rust', []);
  await check('timeout path:src/**', ['src/net.go:1', 'src/net.go:2']);
});

test("a request's filters apply as well as the operators", async () => {
  await check('timeout in:docs', ['guide.md:1'], { kinds: ['doc'] });
  await check('timeout', ['src2/view.tsx:1'], { include: ['src*'], exclude: ['*.go'] });
  await check('timeout not:dial', ['src/net.go:1'], { folder: { root: ROOT, path: 'src' } });
  await check('timeout', [], { folder: { root: '/another', path: '' } });
});

test('a list of paths, and !, mean the same in the query and in the include box', async () => {
  for (const [list, expected] of Object.entries({
    'src2,*.md': ['guide.md:1', 'guide.md:2', 'src2/view.tsx:1'],
    '!src,!*.md': ['src2/view.tsx:1'],
  })) {
    await check(`timeout path:${list}`, expected);
    await check('timeout', expected, { include: [list] });
  }
});

test('not: leaves out a word in any form, or a phrase', async () => {
  await check('timeout in:comments not:mock', ['src/net.go:2', 'src2/view.tsx:1']);
  await check('timeout in:comments not:"request timeout" not:net', ['src/net.go:1', 'src/net.go:2']);
  await check('timeout in:comments not:缓存 not:the', ['src/net.go:2']);
});

test('a phrase is its words in a row', async () => {
  for (const phrase of ['request timeout', 'to be or not to be', 'timeout at the cafe', '存失效', '=>']) {
    await check(`"${phrase}"`, ['src2/view.tsx:1']);
  }
  await check('"dial readtimeout"', ['src/net.go:2']);
});

test('a phrase without hits is relaxed, and says so', async () => {
  const searcher = await workspace;
  for (const phrase of ['timeout request', 'quest timeout']) {
    const { hits, notes } = searcher.search({ query: `"${phrase}"` });
    assert.equal(hits.length, 5);
    assert.match(notes[0], new RegExp(`exact phrase "${phrase}"`));
  }
  await check('"timeout request" "mocked request"', ['src/net.go:1']);
});

test('filters apply before the candidates are cut', async () => {
  const searcher = await searcherOf(
    { 'many.md': numbered(400, 'The socket timeout'), 'one.go': ['Gives up waiting, for now'] },
    { shortlist: 50 },
  );
  for (const filter of ['in:comments', 'lang:go', 'path:one.go', 'not:socket', '"for now"']) {
    assert.deepEqual(placesOf(searcher.search({ query: `socket timeout ${filter}` })), ['one.go:1']);
  }
});
