import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_QUERY_PIECES } from '../../../src/model/matcher';
import { RANKERS } from '../../../src/common/rankers';
import { numbered, placesOf, ROOT, searcherOf } from './workspace';

const workspace = searcherOf({
  'a.md': [
    'The max retries are the most retries that a request makes, and max retries is five',
    'Reads maxRetries from the options',
    'The worker gives up once max_retries is used up',
    'Changed in v2.1.0 to stream the body',
    'Changed in v2.1.1, after v2.0.1 and v1.2.0',
    'The peer hung up with ECONNRESET here',
    'A connection reset is an error of the connection',
  ],
  'b.md': [
    'Authentication needs a token in the header',
    'The scheduler balances work between threads',
    { text: 'Call it as shown', keywords: 'frobnicate(widget)' },
    '缓存会在十分钟后失效',
    '日志写入标准输出',
    'Очередь сообщений хранится на диске',
    '连接 redis 之前先检查密码',
    'Start redis before the tests are run',
  ],
  'billing/c.go': ['Rounds each amount to cents'],
});

async function check(query, expected, options = {}) {
  for (const ranker of RANKERS) {
    const places = placesOf((await workspace).search({ query, ranker, ...options }));
    assert.deepEqual(places.slice(0, expected.length), expected, `${query} (${ranker})`);
  }
}

test('exact identifiers, versions and codes go first', async () => {
  await check('max_retries', ['a.md:3', 'a.md:2', 'a.md:1']);
  await check('what does maxRetries do for a request', ['a.md:2', 'a.md:3']);
  await check('v2.1.0', ['a.md:4']);
  await check('connection error ECONNRESET', ['a.md:6']);
  await check('connection error econnreset', ['a.md:6']);
});

test('a typo and an unfinished last word find the word', async () => {
  for (const query of ['autentication', 'authentciation', 'authenticaation', 'authentocation', 'authenti']) {
    await check(query, ['b.md:1']);
  }
  await check('max_retires', ['a.md:3']);
  await check('authenti in:docs', ['b.md:1']);
  await check('ECONNRE', ['a.md:6']);
  await check('the sch', ['b.md:2'], { typing: true });
  await check('очеред собщений', ['b.md:6']);
  const searcher = await workspace;
  assert.deepEqual(searcher.search({ query: 'schedular' }).notes, [
    'Searched for "scheduler" in place of "schedular".',
  ]);
  for (const query of ['v2.1.2', 'threats to the token', 'sched?'])
    assert.deepEqual(searcher.search({ query }).notes, []);
});

test('a typo is corrected though the workspace has made it too', async () => {
  const searcher = await searcherOf({ 'a.md': ['We recieve it', ...numbered(10, 'Will receive packet')] });
  assert.deepEqual(searcher.search({ query: 'recieve' }).notes, ['Searched for "receive" as well as "recieve".']);
});

test('examples and folder names are found by keyword', async () => {
  await check('frobnicate', ['b.md:3']);
  await check('billing', ['billing/c.go:1']);
});

test('words that the model cannot read rank by their keywords', async () => {
  const searcher = await workspace;
  assert.deepEqual(placesOf(searcher.search({ query: '缓存失效' })), ['b.md:4']);
  assert.deepEqual(placesOf(searcher.search({ query: 'очереди' })), ['b.md:6']);
  for (const query of ['数据库', 'привет', '???']) assert.deepEqual(searcher.search({ query }).hits, []);
  await check('redis 密码', ['b.md:7']);
  await check('how does 缓存失效 work', ['b.md:4']);
});

test('a long query keeps its informative words', async () => {
  const query = `${numbered(100, 'and then we saw it do that on the').join(' ')} scheduler threads.`;
  const { match, parts } = (await workspace).read(query);
  assert.ok(match!.ids.length <= MAX_QUERY_PIECES);
  assert.ok(parts.some((part) => part.text === 'scheduler'));
});

test('weak tells whether anything matches well', async () => {
  const searcher = await workspace;
  for (const query of ['authentication token', 'ECONNRESET', '缓存失效', 'frobnicate'])
    assert.equal(searcher.search({ query }).weak, false, query);
  for (const query of ['how do I bake sourdough bread', '数据库', 'zxqv'])
    assert.equal(searcher.search({ query }).weak, true, query);
});

test('identical passages fold into the source', async () => {
  const text = 'A lease expires unless it is kept alive';
  const searcher = await searcherOf({
    'api/lease.pb.go': [text],
    'src/z.go': ['Something else entirely', text.replace(' it', '\nit')],
    'vendor/lease.go': [text],
  });
  for (const ranker of RANKERS) {
    const { hits } = searcher.search({ query: 'lease expires', ranker });
    assert.equal(hits.filter((hit) => hit.text.includes('lease')).length, 1);
    assert.equal(hits[0].path, 'src/z.go');
    assert.deepEqual(
      hits[0].alsoAt,
      ['api/lease.pb.go', 'vendor/lease.go'].map((path) => ({ root: ROOT, path, startLine: 1, endLine: 1 })),
    );
  }
  assert.deepEqual(
    searcher.search({ query: 'lease path:vendor' }).hits.map((hit) => [hit.path, hit.alsoAt]),
    [['vendor/lease.go', []]],
  );
});

test('one file does not crowd out the rest', async () => {
  const others = Object.fromEntries(numbered(30, 'Draws the toolbar icon').map((text, at) => [`ui/${at}.ts`, [text]]));
  const files = {
    ...others,
    'big.md': numbered(150, 'The socket timeout is'),
    'small.md': ['A timeout closes the idle socket'],
  };
  const searcher = await searcherOf(files);
  for (const ranker of RANKERS)
    assert.ok(placesOf(searcher.search({ query: 'socket timeout', ranker })).includes('small.md:1'), ranker);
});

test('a higher limit only extends the list, and scores never rise', async () => {
  const files = Object.fromEntries(
    ['socket', 'timeout', 'cache', 'socket timeout'].map((word) => [`${word}.md`, numbered(70, `The ${word} is`)]),
  );
  const searcher = await searcherOf(files, { shortlist: 30 });
  const all = searcher.search({ query: 'socket timeout', limit: 1000 });
  assert.equal(new Set(placesOf(all)).size, 280);
  assert.equal(all.more, false);
  assert.ok(all.hits.every((hit, at) => !at || hit.score <= all.hits[at - 1].score));
  for (const limit of [1, 100, 101, 279]) {
    const { hits, more } = searcher.search({ query: 'socket timeout', limit });
    assert.deepEqual([hits, more], [all.hits.slice(0, limit), true]);
  }
});

test('rank orders given passages, copies included', async () => {
  const searcher = await searcherOf({
    '': ['Draws an icon', 'A socket timeout', 'The socket timeout', 'A socket timeout'],
  });
  const among = [...searcher.index.passages()].filter(({ position }) => position !== 2);
  for (const ranker of RANKERS) {
    assert.deepEqual(
      searcher.rank('socket timeout', { ranker, among }).map(({ passage }) => passage.position),
      [1, 3, 0],
    );
  }
});

test('related leaves out the section that it starts from', async () => {
  const searcher = await searcherOf({
    'a.md': ['Leases expire after their time to live', 'A lease can expire'].map((text) => ({ text, title: 'Leases' })),
    'b.go': ['Draws the toolbar icon', 'The lease expires when its time to live is over'],
  });
  assert.deepEqual(placesOf(searcher.related({ root: ROOT, path: 'a.md', line: 1 })), ['b.go:2', 'b.go:1']);
  assert.equal(searcher.related({ root: ROOT, path: 'a.md', line: 9 }), null);
});
