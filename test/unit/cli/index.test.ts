import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { folderWith, write } from '../workspace/folders';
import { gloss, PROJECT } from './gloss';

test('index reports what it parsed and skipped, and writes nothing into the workspace', async () => {
  const root = folderWith({ ...PROJECT, 'blob.md': Buffer.alloc(100) });
  const [first] = (await gloss(root, ['index', '--json'])).json();
  assert.deepEqual(Object.keys(first), ['files', 'parsed', 'passages', 'skipped', 'unread', 'tookMs']);
  assert.deepEqual([first.parsed, first.passages], [3, 3]);
  assert.deepEqual(first.skipped, [{ root, path: 'blob.md', reason: first.skipped[0].reason }]);
  write(root, { 'docs/guide.md': 'The guide now says something else entirely.\n' });
  assert.match(
    (await gloss(root, ['index'])).stdout,
    /^Skipped blob\.md: It is binary.*\n3 passages in 3 files; 1 parsed/,
  );
  assert.equal((await gloss(root, ['index', '--rebuild', '--json'])).json()[0].parsed, 3);
  assert.deepEqual(readdirSync(root).sort(), ['blob.md', 'docs', 'src']);
});

test('--include, --exclude and --encoding choose and read the files', async () => {
  const root = folderWith({ ...PROJECT, 'docs/menu.md': Buffer.from('The caf\xe9 takes no uploads.\n', 'latin1') });
  const options = [
    '--include',
    '*.md',
    '--exclude',
    'docs/storage.*',
    '--exclude=guide.md',
    '--encoding',
    'windows1252',
  ];
  const [{ hits }] = (await gloss(root, ['search', 'uploads', '--json', ...options])).json();
  assert.deepEqual(
    hits.map(({ text }) => text),
    ['The café takes no uploads.'],
  );
});

test('an empty folder is no error, and is remarked on', async () => {
  const run = await gloss(folderWith(), ['index', '--json']);
  assert.deepEqual([run.status, run.json()[0].passages], [0, 0]);
  assert.match(run.stderr, /No comments or docs/);
});
