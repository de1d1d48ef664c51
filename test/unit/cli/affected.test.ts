import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { DIFF, gloss, HIT_FIELDS, PROJECT } from './gloss';

const root = folderWith({ ...PROJECT, 'docs/api.md': '# API\n\nCall `retryUpload` when the network drops.\n' });

test('a doc that names what was removed comes first, under its change, and exits 1', async () => {
  const { status, stdout, stderr } = await gloss(root, ['affected'], DIFF);
  assert.match(stdout, /^Removed retryUpload {2}src.retry\.ts:3\nStill named in:\n\ndocs.api\.md:3 /);
  assert.deepEqual([status, /^1 passage still names something/m.test(stderr)], [1, true]);
});

test('--json prints a hit a line, with its change and its sort, also for a diff in UTF-16', async () => {
  const run = await gloss(root, ['affected', '--json', '--limit', '1'], Buffer.from(`\ufeff${DIFF}`, 'utf16le'));
  const [first, ...rest] = run.json();
  assert.deepEqual(Object.keys(first), [...HIT_FIELDS, 'sort', 'change']);
  assert.deepEqual(first.change, {
    root: first.root,
    path: 'src/retry.ts',
    startLine: 3,
    endLine: 3,
    summary: 'Removed retryUpload',
  });
  assert.deepEqual([first.sort, ...rest.map(({ sort }) => sort)], ['outdated', 'related']);
});

test('passages that are only close exit 0', async () => {
  const { status, json } = await gloss(folderWith(PROJECT), ['affected', '--json'], DIFF);
  assert.deepEqual([status, new Set(json().map(({ sort }) => sort))], [0, new Set(['related'])]);
});

test('no changes exit 0, and input that is no diff exits 2', async () => {
  const [empty, letter] = [await gloss(root, ['affected'], '\n'), await gloss(root, ['affected'], 'Dear all,\n')];
  assert.deepEqual([empty.status, empty.stdout, letter.status, letter.stdout], [0, '', 2, '']);
  assert.match(empty.stderr, /no changes/);
  assert.match(letter.stderr, /is no diff/);
});
