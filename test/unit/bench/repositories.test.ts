import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fetchRepository } from '../../../src/tools/data/repositories';
import { folderWith, git, listed, repositoryWith, useHome, write } from '../workspace/folders';

const FILES = { '.gitignore': '*.log\n', 'a.md': 'one\r\ntwo', 'docs/é b.md': '', 'kept.log': 'log\n' };

beforeEach(() => void delete process.env.GLOSS_GIT_MIRROR);

/** A folder with one clone, whose pinned commit is not its last. */
function cloneAt(name) {
  useHome();
  const [clone, folder] = [repositoryWith(FILES), folderWith()];
  git(clone, 'add', '--force', '.');
  git(clone, 'commit', '-m', 'first');
  const pinned = { repo: 'owner/name', commit: git(clone, 'rev-parse', 'HEAD').trim() };
  git(clone, 'rm', 'a.md');
  git(clone, 'commit', '-m', 'second');
  renameSync(clone, join(folder, name));
  return { folder, pinned };
}

test('a pinned commit is fetched from GitHub once, and counts as its clone would', async () => {
  const { folder, pinned } = cloneAt('name.git');
  write(process.env.HOME, { '.gitconfig': `[url "${pathToFileURL(folder)}/"]\ninsteadOf = https://github.com/owner/` });
  const cache = folderWith();
  const files = fetchRepository(pinned, cache);
  assert.deepEqual(await listed(files), Object.keys(FILES));
  for (const [path, text] of Object.entries(FILES)) assert.equal(readFileSync(join(files, path), 'utf8'), text);
  rmSync(folder, { recursive: true });
  assert.equal(fetchRepository(pinned, cache), files);
});

test('of a data set only the named files are fetched', () => {
  const { folder, pinned } = cloneAt('name.git');
  write(process.env.HOME, { '.gitconfig': `[url "${pathToFileURL(folder)}/"]\ninsteadOf = https://github.com/owner/` });
  const clone = join(folder, 'name.git');
  for (const setting of ['allowFilter', 'allowAnySHA1InWant']) git(clone, 'config', `uploadpack.${setting}`, 'true');
  // A fetch of the whole commit would now fail.
  const object = git(clone, 'rev-parse', `${pinned.commit}:kept.log`).trim();
  rmSync(join(clone, '.git/objects', object.slice(0, 2), object.slice(2)));
  const cache = folderWith();
  const files = fetchRepository({ ...pinned, only: ['a.md'] }, cache);
  assert.deepEqual(readdirSync(files), ['a.md']);
  assert.equal(readFileSync(join(files, 'a.md'), 'utf8'), FILES['a.md']);
  assert.deepEqual(readdirSync(fetchRepository({ ...pinned, only: /\.md$/ }, cache)), ['a.md', 'docs']);
  assert.throws(() => fetchRepository({ ...pinned, only: ['a.md', 'gone.md'] }, cache), /lacks some of/);
});

test('a mirror may lack files, but not the commit', async (t) => {
  const warn = t.mock.method(console, 'error', () => {});
  const { folder, pinned } = cloneAt('owner+name');
  process.env.GLOSS_GIT_MIRROR = folder;
  const object = git(join(folder, 'owner+name'), 'rev-parse', `${pinned.commit}:a.md`).trim();
  rmSync(join(folder, 'owner+name/.git/objects', object.slice(0, 2), object.slice(2)));
  assert.deepEqual(await listed(fetchRepository(pinned, folderWith())), ['.gitignore', 'docs/é b.md', 'kept.log']);
  assert.match(warn.mock.calls[0].arguments[0], /lacks 1 .* a\.md/);
  assert.throws(() => fetchRepository({ ...pinned, only: ['a.md'] }, folderWith()), /files are missing/);
  assert.throws(() => fetchRepository({ ...pinned, commit: '1'.repeat(40) }, folderWith()), /No clone in/);
});
