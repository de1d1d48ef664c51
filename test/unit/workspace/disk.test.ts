import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeEach, test } from 'node:test';
import { DiskTree } from '../../../src/workspace/disk/diskTree';
import * as reasons from '../../../src/workspace/skipReasons';
import { folderWith, git, listed, pathsOf, repositoryWith, useHome, write } from './folders';

const posix = { skip: process.platform === 'win32' };

beforeEach(() => void useHome());

function reasonsOf(listing) {
  return Object.fromEntries(listing.skipped.map(({ path, reason }) => [path, reason]));
}

test('a root that an outer repository ignores is indexed, by its own rules', async () => {
  const outer = repositoryWith({ '.gitignore': 'node_modules\n.cache/**\n*.md\n' });
  for (const place of ['node_modules/pkg', '.cache/work']) {
    write(join(outer, place), { 'a.md': '', 'b.md': '', '.gitignore': 'b.md', 'node_modules/c.md': '' });
    assert.deepEqual(await listed(join(outer, place)), ['.gitignore', 'a.md']);
  }
});

test('a damaged git index leaves the ignore rules to decide', async () => {
  const root = repositoryWith({ '.gitignore': '*.log', 'a.log': '' });
  git(root, 'add', '--force', '.');
  truncateSync(join(root, '.git/index'), 90);
  assert.deepEqual(await listed(root), ['.gitignore']);
});

test('a missing root, and a file given as one, are named', async () => {
  const folder = folderWith(['a.md']);
  await assert.rejects(listed(join(folder, 'typo')), { code: 'missing-root', message: /typo does not exist/ });
  await assert.rejects(listed(join(folder, 'a.md')), { code: 'missing-root', message: /a\.md is not a folder/ });
});

test('a file under nested roots belongs to the inner one', async () => {
  const outer = folderWith(['a.md', 'docs/b.md', 'docs2/c.md']);
  const inner = join(outer, 'docs');
  const workspace = new DiskTree({ roots: [outer, inner] });
  assert.deepEqual(pathsOf(await workspace.list(outer)), ['a.md', 'docs2/c.md']);
  assert.deepEqual(pathsOf(await workspace.list(inner)), ['b.md']);
  assert.equal(workspace.counts({ root: outer, path: 'docs/b.md' }), false);
});

test('each root may have its own settings', async () => {
  const roots = [folderWith(['a.md', 'b.md']), folderWith({ 'a.md': Buffer.from([0xe9]), 'b.md': '' })];
  const perRoot = { [roots[1]]: { exclude: ['b.md'], encoding: 'windows1252' } };
  const workspace = new DiskTree({ roots, exclude: ['a.md'], perRoot });
  assert.deepEqual(pathsOf(await workspace.list(roots[0])), ['b.md']);
  assert.deepEqual(pathsOf(await workspace.list(roots[1])), ['a.md']);
  assert.equal((await workspace.read({ root: roots[1], path: 'a.md' })).text, 'é');
});

test('a root that is a URI lists nothing, and has the globs', async () => {
  const root = 'vscode-vfs://host/project';
  const workspace = new DiskTree({ roots: [root, `${root}/in%20ner`, `${root}/100%`], exclude: ['out'] });
  assert.deepEqual(await workspace.list(root), { files: [], skipped: [] });
  assert.deepEqual(
    ['a.md', 'out/a.md', 'in ner/a.md'].filter((path) => workspace.counts({ root, path })),
    ['a.md'],
  );
});

test('links: each file once, loops end, and what is not indexed is listed', posix, async () => {
  const outside = folderWith(['secret.md']);
  const second = folderWith(['b.md']);
  const root = folderWith({ 'docs/a.md': '', 'out/c.md': '', '.gitignore': 'out/\nquiet' });
  const links = {
    ...{ alias: 'docs', 'alias.md': 'docs/a.md', 'docs/loop': '..', second, 'self.md': 'self.md', 'gone.md': 'none' },
    ...{ away: outside, 'away.md': join(outside, 'secret.md'), quiet: outside, built: 'out', 'a.png': 'none' },
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
  const workspace = new DiskTree({ roots: [root, second] });
  const listing = await workspace.list(root, { wanted: (path) => path.endsWith('.md') });
  assert.deepEqual(pathsOf(listing), ['docs/a.md']);
  assert.deepEqual(reasonsOf(listing), {
    away: reasons.LINK_OUT,
    'away.md': reasons.LINK_OUT,
    built: reasons.LINK_TO_IGNORED,
    'gone.md': reasons.BROKEN_LINK,
    'self.md': reasons.BROKEN_LINK,
  });
  for (const path of ['alias/a.md', 'away/secret.md', 'away.md', 'docs/loop/docs']) {
    assert.deepEqual(pathsOf(await workspace.list(root, { under: path })), [], path);
  }
});

test('a root reached through a link is indexed, once', posix, async () => {
  const real = folderWith(['docs/a.md']);
  const link = join(folderWith(), 'link');
  symlinkSync(real, link);
  const workspace = new DiskTree({ roots: [link, real] });
  assert.deepEqual(workspace.roots, [link]);
  assert.deepEqual(pathsOf(await workspace.list(link, { under: 'docs/a.md' })), ['docs/a.md']);
});

test('pipes block nothing, even in the place of an ignore file', posix, async () => {
  const root = repositoryWith(['a.md', '.git/info/other']);
  execFileSync('mkfifo', ['pipe.md', '.gitignore', '.git/info/exclude'], { cwd: root });
  const workspace = new DiskTree({ roots: [root] });
  const listing = await workspace.list(root, { wanted: (path) => path.endsWith('.md') });
  assert.deepEqual([pathsOf(listing), reasonsOf(listing)], [['a.md'], { 'pipe.md': reasons.NOT_REGULAR }]);
  assert.deepEqual(await workspace.read({ root, path: 'pipe.md' }), { kind: 'skipped', reason: reasons.NOT_REGULAR });
});

test('a 1 GB file is refused by its size', posix, async () => {
  const root = folderWith(['huge.md']);
  truncateSync(join(root, 'huge.md'), 2 ** 30);
  const workspace = new DiskTree({ roots: [root] });
  assert.match(reasonsOf(await workspace.list(root))['huge.md'], /1024 MB.*limit/);
  assert.match((await workspace.read({ root, path: 'huge.md' })).reason, /1024 MB.*limit/);
});

test('an unreadable file or folder costs only itself', posix, async () => {
  const root = folderWith(['a.md', 'closed.md', 'closed/b.md']);
  for (const [path, mode] of Object.entries({ '..': 0o755, '.': 0o755, 'closed.md': 0, closed: 0 })) {
    chmodSync(join(root, path), mode);
  }
  // The superuser may read anything.
  const isSuperuser = process.geteuid() === 0;
  if (isSuperuser) process.seteuid(65534);
  try {
    const workspace = new DiskTree({ roots: [root] });
    const listing = await workspace.list(root);
    assert.deepEqual(pathsOf(listing), ['a.md', 'closed.md']);
    assert.match(reasonsOf(listing).closed, /permission denied/);
    assert.match((await workspace.read({ root, path: 'closed.md' })).reason, /permission denied/);
  } finally {
    if (isSuperuser) process.seteuid(0);
    chmodSync(join(root, 'closed'), 0o755);
  }
});

test('a name that is not UTF-8 is listed as skipped', { skip: process.platform !== 'linux' }, async () => {
  const root = folderWith();
  writeFileSync(Buffer.from(`${root}/caf\xe9.md`, 'latin1'), '');
  const listing = await new DiskTree({ roots: [root] }).list(root);
  assert.deepEqual(reasonsOf(listing), { 'caf\uFFFD.md': reasons.UNDECODABLE_NAME });
});

test('files and folders that vanish during the walk are passed over', async () => {
  const root = folderWith(['a/b.md', 'z.md']);
  const wanted = () => {
    for (const name of ['a', 'z.md']) rmSync(join(root, name), { recursive: true, force: true });
    return true;
  };
  assert.deepEqual(await new DiskTree({ roots: [root] }).list(root, { wanted }), { files: [], skipped: [] });
});

test('a folder that is replaced brings its own rules', async () => {
  const root = folderWith({ 'a/x.md': '', 'b/x.md': '', 'b/.gitignore': '*' });
  const workspace = new DiskTree({ roots: [root] });
  await workspace.list(root);
  rmSync(join(root, 'a'), { recursive: true });
  renameSync(join(root, 'b'), join(root, 'a'));
  assert.deepEqual(pathsOf(await workspace.list(root, { under: 'a' })), []);
  assert.equal(workspace.counts({ root, path: 'a/x.md' }), false);
});

test('a change in .git alters the rules only when it bears on them', async () => {
  const root = folderWith({ '.gitignore': '*.log', 'a.log': '', 'a.md': '' });
  const workspace = new DiskTree({ roots: [root] });
  const check = async (path, folder, expected) => {
    assert.equal(workspace.noteChange({ root, path }), folder, path);
    assert.deepEqual(
      ['a.log', 'a.md'].filter((path) => workspace.counts({ root, path })),
      expected,
    );
  };
  await check('.git', undefined, ['a.md']);
  git(root, 'init', '--template=');
  await check('.git', '', ['a.md']);
  write(root, { '.git/info/exclude': 'a.md' });
  await check('.git/info/exclude', '', []);
  git(root, 'add', '--force', 'a.log');
  await check('.git/index', '', ['a.log']);
  git(root, 'commit', '-m', 'first');
  for (const path of ['.git', '.git/index', '.git/config', '.git/HEAD']) await check(path, undefined, ['a.log']);
});

test('rule files outside the root are named, and their changes take effect', async () => {
  const home = useHome({ '.config/git/ignore': '' });
  const top = repositoryWith(['sub/a.md']);
  const root = join(top, 'sub');
  const workspace = new DiskTree({ roots: [root] });
  const rules = {
    [join(home, '.config/git/ignore')]: 'a.md',
    [join(top, '.git/info/exclude')]: '!a.md',
    [join(top, '.gitignore')]: 'a.md',
  };
  for (const [file, rule] of Object.entries(rules)) {
    assert.ok(workspace.ruleFiles(root).includes(file), file);
    const path = relative(root, file).replaceAll('\\', '/');
    write(root, { [path]: rule });
    assert.equal(workspace.noteChange({ root, path }), '');
    assert.equal(workspace.counts({ root, path: 'a.md' }), rule.startsWith('!'));
  }
});
