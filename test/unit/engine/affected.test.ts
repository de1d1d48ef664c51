import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { git, repositoryWith, useHome, write } from '../workspace/folders';
import { indexed } from './setup';

useHome();

const SERVER = `import argparse

MAX_UPLOAD_MB = 25

def parse_limit(text):
    return int(text)

def start(parser):
    parser.add_argument("--no-cache")
    parser.add_argument(
        "--keep-alive",
        default=45,
    )
    raise ValueError("The upload folder is not writable by this user")

def shrink_thumbnail(picture):
    return picture.resize(128)
`;
const GUIDE = `# Guide

## Limits

Call \`parse_limit\` to read a limit.

## Cache

Start the server like this:

    serve --no-cache

## Uploads

\`MAX_UPLOAD_MB\` is 25 unless you set it.

## Connections

\`--keep-alive\` defaults to 45 seconds.

## Errors

"The upload folder is not writable by this user" means that the permissions are wrong.

## Pictures

Thumbnails are resized when a picture is stored.
`;
const FILES = {
  'server.py': SERVER,
  'docs/guide.md': GUIDE,
  'CHANGELOG.md': '# 1.0\n\nAdded `parse_limit` and `--no-cache`.\n',
};

/** Commits `before`, writes `after` over it (null deletes), and asks about git's diff. */
async function affected(after, { before = FILES, flags = [], under = '', alter = (diff) => diff } = {}) {
  const top = repositoryWith(before);
  git(top, 'add', '.');
  git(top, 'commit', '--quiet', '--message', 'Start');
  for (const [path, text] of Object.entries(after)) {
    if (text === null) rmSync(join(top, path));
    else write(top, { [path]: text });
  }
  git(top, 'add', '.');
  const { engine } = await indexed({ roots: [join(top, under)] });
  return engine.affected({ diff: alter(String(git(top, 'diff', 'HEAD', ...flags))) });
}

async function outdated(...given) {
  const { hits } = await affected(...given);
  return hits.flatMap(({ sort, title, change }) => (sort === 'outdated' ? [`${title}: ${change.summary}`] : []));
}

const replacing = (from, to) => ({ 'server.py': SERVER.replace(from, to) });
const RENAME = replacing('parse_limit', 'read_limit');

for (const [what, after, expected] of [
  ['a renamed symbol', RENAME, 'Limits: Removed parse_limit'],
  [
    'a removed flag, in an example',
    replacing('    parser.add_argument("--no-cache")\n', ''),
    'Cache: Removed --no-cache',
  ],
  ['a renamed setting', replacing('MAX_UPLOAD_MB', 'UPLOAD_MB'), 'Uploads: Removed MAX_UPLOAD_MB'],
  ["a constant's old value", replacing('25', '50'), 'Uploads: Changed MAX_UPLOAD_MB from 25 to 50'],
  ["an option's old default", replacing('45', '60'), 'Connections: Changed --keep-alive from 45 to 60'],
  [
    'a reworded message',
    replacing('is not writable by this user', 'cannot be written'),
    'Errors: Changed the message "The upload folder is not writable by this user"',
  ],
]) {
  test(`a doc that still names ${what} is outdated, and a changelog is not`, async () => {
    assert.deepEqual(await outdated(after), [expected]);
  });
}

test('a deleted file takes its names with it', async () => {
  assert.equal((await outdated({ 'server.py': null })).length, 5);
});

test('a comment is outdated too, and does not keep a name alive', async () => {
  const before = { ...FILES, 'client.py': '# The server checks this with parse_limit.\nlimit = 1\n' };
  assert.deepEqual(await outdated(RENAME, { before }), ['Limits: Removed parse_limit', 'limit: Removed parse_limit']);
});

for (const [what, after, before] of [
  ['was moved to another file', { ...RENAME, 'limits.py': 'def parse_limit(text):\n    return 1\n' }],
  ['is still in code that the diff does not touch', RENAME, { ...FILES, 'other.py': 'x = tool.parse_limit(1)\n' }],
  [
    'is named by a paragraph that the same change edited',
    { ...RENAME, 'docs/guide.md': GUIDE.replace('a limit.', 'one.') },
  ],
  [
    'is named only as a thing of the past',
    RENAME,
    { ...FILES, 'docs/guide.md': '`parse_limit` was renamed in 2.0.\n' },
  ],
  ['is only a part of a longer name', RENAME, { ...FILES, 'docs/guide.md': 'Call `parse_limit_fast` to read one.\n' }],
]) {
  test(`nothing is outdated by a name that ${what}`, async () => {
    assert.deepEqual(await outdated(after, { before }), []);
  });
}

test('a changed body leads to the closest paragraph, after those that are outdated', async () => {
  const after = SERVER.replace('parse_limit', 'read_limit').replace(
    'picture.resize(128)',
    'picture.crop(64).resize(64)',
  );
  const { hits } = await affected({ 'server.py': after });
  assert.deepEqual([hits[0].sort, hits[0].title, hits[0].matches[0].queryWord], ['outdated', 'Limits', 'parse_limit']);
  const { sort, title, change } = hits[1];
  assert.deepEqual(
    [sort, title, change.summary, change.path, change.startLine],
    ['related', 'Pictures', 'Changed shrink_thumbnail', 'server.py', 17],
  );
  assert.ok(!hits.some(({ path }) => path === 'CHANGELOG.md'));
});

test('a change of layout, or to tests or docs alone, affects nothing', async () => {
  for (const after of [
    replacing('int(text)', 'int( text )'),
    { 'test_server.py': 'def test_thumbnail():\n    pass\n' },
    { 'docs/more.md': 'Thumbnails are small.\n' },
  ]) {
    assert.deepEqual((await affected(after)).hits, []);
  }
});

for (const [form, options] of Object.entries({
  'without prefixes': { flags: ['--no-prefix'] },
  'with other prefixes': { flags: ['--src-prefix=c/', '--dst-prefix=w/'] },
  'in colour': { flags: ['--color'] },
  'without context': { flags: ['-U0'] },
  'with a summary before it': { flags: ['--stat', '--patch'] },
  'with Windows line ends and a byte order mark': { alter: (diff) => `\ufeff${diff.replaceAll('\n', '\r\n')}` },
  'whose blank lines were trimmed': { alter: (diff) => diff.replace(/^ $/gm, '') },
  'as a mail': { alter: (diff) => `From: A\nSubject: [PATCH] Rename\n\n---\n${diff}-- \n2.39.5\n\n` },
})) {
  test(`a diff ${form} gives the same`, async () => {
    assert.deepEqual(await outdated(RENAME, options), ['Limits: Removed parse_limit']);
  });
}

test('odd names, Windows line ends and a root below the top of the repository', async () => {
  const path = 'a/mon été "1".py'.replaceAll('"', process.platform === 'win32' ? '' : '"');
  const saved = (text) => text.replaceAll('\n', '\r\n');
  const before = { [path]: saved(SERVER), 'a/guide.md': GUIDE, 'other.py': 'x = 1\n' };
  const after = { [path]: saved(RENAME['server.py']), 'other.py': 'x = 2\n' };
  const { hits, notes } = await affected(after, { before, under: 'a' });
  assert.deepEqual([hits[0].sort, hits[0].path, hits[0].change.path], ['outdated', 'guide.md', path.slice(2)]);
  assert.deepEqual(notes, ['1 changed file lies outside the folders that are searched.']);
});

test('a diff that the files do not have is said to be so', async () => {
  const { notes } = await affected(RENAME, { flags: ['-R'] });
  assert.match(notes.join(), /1 file does not have the diff's changes/);
});

test('no changes are no error, and text that is no diff is one', async () => {
  assert.deepEqual((await affected({})).files, 0);
  for (const alter of [() => 'Dear all,\nthis is a letter.\n', (diff) => diff.split('\n').slice(0, -4).join('\n')]) {
    await assert.rejects(affected(RENAME, { alter }), { code: 'bad-input', message: /output of git diff/ });
  }
  await assert.rejects(affected(RENAME, { alter: (diff) => diff.padEnd(2 ** 24 + 1) }), /limit of 16 MB/);
});
