import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { folderWith } from '../workspace/folders';
import { CLI, gloss, PROJECT } from './gloss';

test(
  'on a full disk, search works with one warning, and leaves no scrap',
  { skip: process.platform !== 'linux' },
  () => {
    const [root, cacheDir] = [folderWith(PROJECT), folderWith()];
    const args = [process.execPath, CLI, 'search', 'thumbnails', '--root', root, '--cache-dir', cacheDir];
    // The limit on a file's size makes a write stop short, as a full disk does.
    const run = spawnSync('prlimit', ['--fsize=512', ...args], { encoding: 'utf8' });
    assert.match(run.stdout, /storage\.md:3/);
    assert.equal(run.stderr.match(/^warning: The index cannot be cached/gm)?.length, 1);
    assert.deepEqual([run.status, readdirSync(cacheDir)], [0, []]);
  },
);

test('processes that index one folder at once all answer alike, and leave a sound cache', async () => {
  const root = folderWith(PROJECT);
  const runs = await Promise.all([1, 2, 3].map(() => gloss(root, ['search', 'thumbnails on disk'])));
  assert.match(runs[0].stdout, /^docs\/storage\.md:3/);
  for (const { status, stdout, stderr } of runs) {
    assert.deepEqual([status, stdout, /warning|error/.test(stderr)], [0, runs[0].stdout, false]);
  }
  assert.equal((await gloss(root, ['index', '--json'])).json()[0].parsed, 0);
});
