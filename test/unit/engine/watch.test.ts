import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, git, repositoryWith, useHome, write } from '../workspace/folders';
import { about, eventually, filesWith, indexed, manyFiles } from './setup';

useHome();
const onLinux = { skip: process.platform !== 'linux' };

async function watched(root) {
  const { engine } = await indexed({ roots: [root], watch: 'all' });
  const check = (word, expected) => eventually(async () => String(await filesWith(engine, word)) === String(expected));
  return { engine, check };
}

test('files and folders are followed as they come, move and go', async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const { check } = await watched(root);
  write(root, { 'new/deep/b.md': about('narwhal') });
  await check('narwhal', ['new/deep/b.md']);
  renameSync(join(root, 'new'), join(root, 'moved'));
  await check('narwhal', ['moved/deep/b.md']);
  write(root, { 'moved/deep/b.md': about('dugong') });
  await check('dugong', ['moved/deep/b.md']);
  rmSync(join(root, 'moved'), { recursive: true });
  mkdirSync(join(root, 'moved/deep'), { recursive: true });
  await check('dugong', []);
  write(root, { 'moved/deep/c.md': about('dugong') });
  await check('dugong', ['moved/deep/c.md']);
});

test('ignore rules are followed, in the root, in .git and above', async () => {
  const repository = repositoryWith({
    '.git/info/exclude': '',
    'part/.gitignore': 'out\n',
    'part/out/a.md': about('walrus'),
  });
  const { check } = await watched(join(repository, 'part'));
  write(repository, { 'part/.gitignore': '' });
  await check('walrus', ['out/a.md']);
  write(repository, { 'part/out/b.md': about('walrus') });
  await check('walrus', ['out/a.md', 'out/b.md']);
  write(repository, { '.git/info/exclude': 'a.md\n' });
  await check('walrus', ['out/b.md']);
  write(repository, { '.gitignore': 'b.md\n' });
  await check('walrus', []);
});

test('a switch to a branch with thousands of other files is followed, there and back', async () => {
  const branch = (word, first) =>
    Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`${(first + at) % 50}/${first + at}.md`, about(word)]));
  const root = repositoryWith({}, '--initial-branch=old');
  const commit = (files) => {
    write(root, files);
    git(root, 'add', '.');
    git(root, 'commit', '--quiet', '--message', 'Change all');
  };
  commit(branch('walrus', 0));
  git(root, 'switch', '--quiet', '--orphan', 'new');
  commit(branch('narwhal', 1000));
  const { engine } = await watched(root);
  const counts = async () => [(await filesWith(engine, 'walrus')).length, (await filesWith(engine, 'narwhal')).length];
  for (const [name, expected] of Object.entries({ old: [2000, 0], new: [0, 2000] })) {
    git(root, 'switch', '--quiet', name);
    await eventually(async () => String(await counts()) === String(expected));
    await eventually(async () => (await engine.status()).state === 'ready');
    assert.equal((await engine.status()).passages, 2000);
  }
});

test('a query right after an edit sees it', onLinux, async () => {
  const root = folderWith({ 'a.md': about('walrus') });
  const { engine } = await watched(root);
  for (const word of ['narwhal', 'dugong', 'quokka']) {
    write(root, { [`${word}/a.md`]: about(word) });
    assert.deepEqual(await filesWith(engine, word), [`${word}/a.md`]);
  }
});

test('an ignored tree is not watched, and closing ends all watches', onLinux, async () => {
  const ignored = Object.keys(manyFiles(50)).map((path) => `out/${path}/x`);
  const root = folderWith(['docs/a.md', ...ignored]);
  write(root, { '.gitignore': 'out\n' });
  const before = watchCount();
  const { engine } = await watched(root);
  assert.equal(watchCount() - before, 2);
  await engine.close();
  assert.equal(watchCount(), before);
});

function watchCount() {
  const infoOf = (name) => {
    try {
      return readFileSync(`/proc/self/fdinfo/${name}`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc/self/fdinfo').map(infoOf).join('').split('inotify wd:').length;
}
