import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { gloss } from './gloss';

const NOTE = '# The crane lifts forty tons at most.\n';
const root = folderWith({
  'README.md': 'The harbour opens at dawn.\n',
  'rules/a.quay': NOTE,
  'rules/b.QUAY': NOTE,
  Quayfile: NOTE,
  'out/c.quay': NOTE,
  '.git/info/x': '',
  'logo.png': 'x',
  LICENSE: 'Permission is granted to everyone.\n',
  'binary.md': '\0\0\x01\x02',
});
const options = ['--exclude', 'out'];

test('index counts the files that have no reader by type, but not pictures, licences or excluded ones', async () => {
  const unread = [
    { type: '.quay', files: 2 },
    { type: 'Quayfile', files: 1 },
  ];
  for (const start of ['cold', 'warm']) {
    assert.deepEqual((await gloss(root, ['index', '--json', ...options])).json()[0].unread, unread, start);
  }
  assert.match(
    (await gloss(root, ['index', ...options])).stdout,
    /No reader for 3 files: \.quay \(2\), Quayfile \(1\)\./,
  );
});

test('path: on an unread or skipped file says why it finds nothing', async () => {
  const stderrOf = async (path) => (await gloss(root, ['search', `crane path:${path}`, ...options])).stderr;
  assert.match(await stderrOf('rules/a.quay'), /rules\/a\.quay is not read: .*\.quay files\. Map it/);
  assert.match(await stderrOf('rules'), /same goes for 1 other file/);
  assert.match(await stderrOf('binary.md'), /binary\.md was skipped\. It is binary/);
});

test('--associate maps files to a language, and names one that it does not know', async () => {
  for (const mapping of ['*.quay=python', '.quay=python', 'rules/*=python']) {
    const { stdout } = await gloss(root, ['search', 'crane', '--associate', mapping, ...options]);
    assert.match(stdout, /^rules.a\.quay:1 /, mapping);
  }
  for (const [mapping, message] of Object.entries({
    '*.quay=klingon': /"klingon"/,
    '*.quay': /a glob and a language/,
  })) {
    const { status, stderr } = await gloss(root, ['index', '--associate', mapping]);
    assert.deepEqual([status, message.test(stderr)], [2, true], stderr);
  }
});
