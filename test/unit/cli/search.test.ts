import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { MAX_QUERY_LENGTH } from '../../../src/common/limits';
import { folderWith } from '../workspace/folders';
import { gloss, HIT_FIELDS, PROJECT, start } from './gloss';

const root = folderWith(PROJECT);

test('--json prints the documented fields', async () => {
  const run = await gloss(root, ['search', 'failed', 'uploads', 'retried', '--json', '--limit', '1']);
  const [response] = run.json();
  assert.deepEqual([run.status, run.lines().length], [0, 1]);
  assert.deepEqual(Object.keys(response), ['query', 'hits', 'answer', 'weak', 'notes', 'tookMs']);
  assert.equal(response.query, 'failed uploads retried');
  assert.deepEqual(response.hits.map(Object.keys), [[...HIT_FIELDS, 'context']]);
  const [{ root: hitRoot, path, startLine, title, matches }] = response.hits;
  assert.deepEqual([hitRoot, path, startLine, title], [root, 'src/retry.ts', 2, 'retry']);
  assert.ok(matches.some(({ line, column }) => line === 2 && column === 11));
});

test('plain output cites path:line from the current folder, without colour in a pipe', async () => {
  const run = await gloss(root, ['search', 'thumbnails kept', '--root', 'docs', '--root', 'src', '--explain']);
  assert.equal(run.lines()[0], `${join('docs', 'storage.md')}:3  Storage  [doc]`);
  assert.match(run.stdout, /\| Found: “thumbnails”[^]*\| Score \d\.\d\d:\n +\| +\+\d\.\d\d for /);
  assert.ok(!run.stdout.includes('\x1b'));
});

test('--explain adds the matrix to each hit of the JSON', async () => {
  const [{ hits }] = (await gloss(root, ['search', 'retried uploads', '--explain', '--json', '--limit=1'])).json();
  const { queryWords, passageWords, similarities } = hits[0].explanation;
  assert.deepEqual(queryWords, ['retried', 'uploads']);
  assert.deepEqual(
    similarities.map((row) => row.length),
    [passageWords.length, passageWords.length],
  );
});

test('no hits exit 1, and --literal reads no operators', async () => {
  const none = await gloss(root, ['search', 'uploads lang:rust']);
  assert.deepEqual([none.status, none.stdout], [1, '']);
  assert.match(none.stderr, /No results.*or grep/);
  assert.equal((await gloss(root, ['search', 'uploads lang:rust', '--literal', '--ranker', 'keywords'])).status, 0);
});

test('a folder without passages has no hits, and says why', async () => {
  const run = await gloss(folderWith({ 'a.ts': 'let a;' }), ['search', 'anything', '--json']);
  assert.deepEqual([run.status, run.json()[0].hits], [1, []]);
  assert.match(run.stderr, /No comments or docs were found/);
});

for (const args of [
  ['--json', '--', '--no-verify'],
  ['--no-verify to skip', '--json'],
]) {
  test(`a query may begin with a dash: ${args.join(' ')}`, async () => {
    const [{ query, hits }] = (await gloss(root, ['search', ...args])).json();
    assert.deepEqual([query.split(' ')[0], hits[0].path], ['--no-verify', 'docs/guide.md']);
  });
}

test('--queries gives each query one output, and goes on after a failure', async () => {
  const long = 'x'.repeat(MAX_QUERY_LENGTH + 1);
  const file = join(
    folderWith({ 'q.txt': `\uFEFFthumbnails\r\n\r\n${long}\r\nuploads lang:rust\r\nretried` }),
    'q.txt',
  );
  const run = await gloss(root, ['search', '--queries', file, '--json']);
  assert.equal(run.status, 0);
  assert.deepEqual(
    run.json().map(({ query, hits, error }) => [query, error ? /limit/.test(error) : hits[0]?.path]),
    [
      ['thumbnails', 'docs/storage.md'],
      [long, true],
      ['uploads lang:rust', undefined],
      ['retried', 'src/retry.ts'],
    ],
  );
});

test('--queries - answers a line before the next is written, and ends quietly when the reader leaves', async () => {
  const child = start(root, ['search', '--queries', '-', '--json']);
  const [stderr, closed] = [text(child.stderr), once(child, 'close')];
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const query of ['thumbnails', 'retried']) {
    child.stdin.write(`${query}\n`);
    assert.equal(JSON.parse((await lines.next()).value).query, query);
  }
  child.stdout.destroy();
  await once(child.stdout, 'close');
  child.stdin.write('hooks\n');
  assert.equal((await closed)[0], 0);
  assert.doesNotMatch(await stderr, /error|EPIPE/i);
});

test('a large output arrives whole', async () => {
  const query = `${'a'.repeat(MAX_QUERY_LENGTH)}z`;
  const run = await gloss(root, ['search', '--queries', '-', '--json'], `${query}\n`.repeat(100));
  assert.deepEqual(
    run.json().map((line) => line.query === query),
    Array(100).fill(true),
  );
});

test(
  'no control character of a file, its name or the query is printed',
  { skip: process.platform === 'win32' },
  async () => {
    const folder = folderWith({
      'a\x1b[2J\n.ts': '// The beacon \x1b]0;title\x07 flashes \x9b31m twice \u202E at dawn.\nlet a;\n',
      'b\x1b[2J.md': Buffer.alloc(100),
    });
    const runs = [
      await gloss(folder, ['search', '--queries', '-', '--explain'], 'beacon \x1b[31m flashes'),
      await gloss(folder, ['search', 'beacon', '--json']),
      await gloss(folder, ['index']),
      await gloss(folder, ['index', '--root', '\x1b[2J']),
    ];
    for (const { stdout, stderr } of runs) {
      assert.match(stdout + stderr, /\[2J/);
      assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202E]/u);
    }
    assert.equal(runs[1].json()[0].hits[0].path, 'a\x1b[2J\n.ts');
  },
);
