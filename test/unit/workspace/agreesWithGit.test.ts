import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, test } from 'node:test';
import fc from 'fast-check';
import { DiskTree } from '../../../src/workspace/disk/diskTree';
import { folderWith, git, listed, repositoryWith, useHome, write } from './folders';

beforeEach(() => void useHome());

function byGit(folder) {
  return git(folder, 'ls-files', '-z', '-co', '--exclude-standard').split('\0').filter(Boolean).sort();
}

/** `expected` keeps a case honest: it must show the rule that it is named for. */
async function check(folder, expected) {
  assert.deepEqual(byGit(folder), expected);
  assert.deepEqual(await listed(folder), expected);
}

test('nested ignore files, with negations', async () => {
  const folder = repositoryWith({
    '.gitignore': '.gitignore\n*.log\nbuild/\n/top.md\nout/*\n!out/keep.md\ngone/\n!gone/keep.md\n',
    'pkg/.gitignore': '!build/\n!keep.log\nlocal.md\n',
  });
  write(folder, ['top.md', 'local.md', 'a.log', 'build/a.md', 'out/a.md', 'out/keep.md', 'gone/keep.md']);
  write(folder, ['pkg/top.md', 'pkg/deep/local.md', 'pkg/keep.log', 'pkg/build/a.md', 'pkg/build/a.log']);
  await check(folder, ['local.md', 'out/keep.md', 'pkg/build/a.md', 'pkg/keep.log', 'pkg/top.md']);
});

test('an ignore file with a BOM, CRLF and trailing spaces, in a folder with an odd name', async () => {
  const folder = repositoryWith({ '[id] é!/.gitignore': '\uFEFFa.md\r\nb.md  \r\n\\#c.md\r\n#d.md\r\n.gitignore' });
  write(join(folder, '[id] é!'), ['a.md', 'b.md', '#c.md', '#d.md']);
  await check(folder, ['[id] é!/#d.md']);
});

test('odd and malformed patterns', async () => {
  const odd = [
    '[',
    '[z-a]',
    'a[',
    '[]]',
    '[[:digit:]]x',
    '\\',
    'x\\ ',
    '(a',
    'a+',
    '***',
    'a**b',
    '//',
    '!',
    ' a',
    '[^a]',
    'a//b',
    '\\[',
    '[!]]',
    'a\\[',
    '??',
    '{a,z}',
  ];
  const names = ['[', ']', 'a', 'z', 'a[', '1x', '(a', 'a+', 'aa', 'acb', ' a', 'c/a/b'];
  const folder = repositoryWith();
  for (const [i, pattern] of odd.entries()) {
    write(join(folder, `f${i}`), names);
    write(join(folder, `f${i}`), { '.gitignore': pattern });
  }
  assert.deepEqual(await listed(folder), byGit(folder));
});

test('ignore files above the opened folder', async () => {
  const folder = repositoryWith({ '.gitignore': '*.log\n/a/b/top.md\n', 'a/.gitignore': 'b/mid.md\n!keep.log\n' });
  write(join(folder, 'a/b'), ['x.log', 'keep.log', 'top.md', 'mid.md', 'c/top.md']);
  await check(join(folder, 'a/b'), ['c/top.md', 'keep.log']);
});

test('.gitignore overrides info/exclude, which overrides the global excludes', async () => {
  useHome({ '.config/git/ignore': '*.md\n.gitignore' });
  const folder = repositoryWith(['a.md', 'b.md', 'c.txt', 'd.txt']);
  write(folder, { '.git/info/exclude': '!b.md\n*.txt\n', '.gitignore': '!d.txt\n' });
  await check(folder, ['b.md', 'd.txt']);
});

for (const [name, files] of Object.entries({
  'plainly set': { '.gitconfig': '[core]\n\texcludesfile = ~/my ignore\n' },
  'quoted, with a comment': { '.gitconfig': '[Core] excludesFile = "~/my ignore" ; mine\r\n' },
  'after a comment that ends in a backslash': { '.gitconfig': '[core]\n# see C:\\\nexcludesFile = ~/my ignore' },
  'after a value that ends in a backslash': { '.gitconfig': '[core]\neditor = C:\\\\\nexcludesFile = ~/my ignore' },
  'continued on the next line': { '.gitconfig': '[core]\npager = "#"\nexcludesFile = "~/my \\\r\nign"\\\nore' },
  'in the XDG folder': { '.config/git/config': '[core]\nexcludesFile=~/my ignore' },
  'in an included file': { '.gitconfig': '[include]\npath = more', more: '[core]\nexcludesFile = ~/my ignore' },
  'included for some repositories': {
    '.gitconfig': '[includeIf "gitdir:gloss-*/"]\npath = ~/yes\n[includeIf "gitdir:/elsewhere/"]\npath = ~/no',
    yes: '[core]\nexcludesFile = ~/my ignore',
    no: '[core]\nexcludesFile = ~/other',
  },
})) {
  test(`core.excludesFile, ${name}`, async () => {
    useHome({ ...files, 'my ignore': 'a.md\n', '.config/git/ignore': 'b.md\n' });
    await check(repositoryWith(['a.md', 'b.md']), ['b.md']);
  });
}

test('letter case counts unless core.ignoreCase is set', async () => {
  const folder = repositoryWith({ '.gitignore': '.gitignore\nNOTES.md\n', 'notes.md': '' });
  git(folder, 'config', 'core.ignoreCase', 'false');
  await check(folder, ['notes.md']);
  git(folder, 'config', 'core.ignoreCase', 'true');
  await check(folder, []);
});

test('a tracked file whose name changed case is still tracked under core.ignoreCase', async () => {
  const folder = repositoryWith({
    '.gitignore': '.gitignore\n*.log\ndist/\n',
    'Z.log': '',
    'a.log': '',
    'Dist/b.md': '',
  });
  git(folder, 'config', 'core.ignoreCase', 'true');
  git(folder, 'add', '--force', 'Z.log', 'a.log', 'Dist');
  renameSync(join(folder, 'a.log'), join(folder, 'A.log'));
  renameSync(join(folder, 'Dist'), join(folder, 'dist'));
  assert.equal(git(folder, 'ls-files', '--others'), '.gitignore\n');
  assert.deepEqual(await listed(folder), ['A.log', 'Z.log', 'dist/b.md']);
});

test('an empty .git folder is no repository', async () => {
  const folder = repositoryWith({ '.gitignore': '*.log\n', 'sub/a.log': '', 'sub/a.md': '' });
  mkdirSync(join(folder, 'sub/.git'));
  await check(folder, ['.gitignore', 'sub/a.md']);
  await check(join(folder, 'sub'), ['a.md']);
});

test('a .gitignore that is a link is not followed', { skip: process.platform === 'win32' }, async () => {
  const folder = repositoryWith({ rules: 'a.md\n', 'a.md': '' });
  write(folder, { '.git/info/exclude': '.gitignore\n' });
  symlinkSync('rules', join(folder, '.gitignore'));
  await check(folder, ['a.md', 'rules']);
});

for (const [version, format] of [
  ['2', 'sha1'],
  ['4', 'sha1'],
  ['4', 'sha256'],
]) {
  test(`tracked files count though a rule matches them (index ${version}, ${format})`, async () => {
    const folder = repositoryWith({ '.gitignore': '*.log\ndist/\n' }, `--object-format=${format}`);
    const tracked = ['dist/a/é.md', `dist/${'long'.repeat(40)}.md`, 'kept.log'];
    write(folder, [...tracked, 'dist/a/new.md', 'dist/b/new.md', 'new.log', 'soon.log']);
    git(folder, 'add', '--force', ...tracked);
    git(folder, 'add', '--force', '--intent-to-add', 'soon.log');
    git(folder, 'update-index', '--index-version', version);
    await check(folder, ['.gitignore', ...tracked, 'soon.log']);
  });
}

test('a worktree shares info/exclude and has its own index', async () => {
  const main = repositoryWith(['a.md']);
  git(main, 'add', '.');
  git(main, 'commit', '-m', 'first');
  write(main, { '.git/info/exclude': '*.log\n' });
  const tree = join(folderWith(), 'tree');
  git(main, 'worktree', 'add', tree);
  write(tree, ['new.log', 'added.log', 'new.md']);
  git(tree, 'add', '--force', 'added.log');
  await check(tree, ['a.md', 'added.log', 'new.md']);
});

test('a worktree inside its own repository is left out, unless it is opened or the repository is bare', async () => {
  const main = repositoryWith(['a.md', 'docs/b.md']);
  git(main, 'add', '.');
  git(main, 'commit', '-m', 'first');
  git(main, 'worktree', 'add', '.worktrees/next');
  assert.deepEqual(await listed(main), ['a.md', 'docs/b.md']);
  await check(join(main, '.worktrees/next'), ['a.md', 'docs/b.md']);

  const holder = folderWith();
  git(holder, 'clone', '--bare', main, '.git');
  git(holder, 'worktree', 'add', 'one');
  assert.deepEqual(await listed(holder), ['one/a.md', 'one/docs/b.md']);
});

test('a submodule and a nested repository have their own rules, and not the outer ones', async () => {
  const library = repositoryWith({ '.gitignore': '*.tmp\n', 'a.md': '' });
  git(library, 'add', '.');
  git(library, 'commit', '-m', 'first');
  const folder = repositoryWith({ '.gitignore': '*.log\nvendor/\n' });
  git(folder, 'submodule', 'add', '--force', library, 'vendor/lib');
  git(folder, 'clone', library, 'nested');
  for (const inner of ['vendor/lib', 'nested']) write(join(folder, inner), ['x.log', 'x.tmp', 'secret.md']);
  write(folder, { '.git/modules/vendor/lib/info/exclude': 'secret.md\n', 'vendor/other.md': '' });

  const expand = (path) => byGit(join(folder, path)).map((inner) => `${path.replace(/\/$/, '')}/${inner}`);
  const expected = byGit(folder).flatMap((path) => (/^(vendor|nested)/.test(path) ? expand(path) : path));
  assert.ok(expected.includes('vendor/lib/x.log') && !expected.includes('vendor/lib/secret.md'));
  assert.deepEqual(await listed(folder), expected.sort());
  await check(join(folder, 'vendor/lib'), ['.gitignore', 'a.md', 'x.log']);
});

test('random trees and rules', async () => {
  const folders = ['a', 'b', 'Ab', 'a b', '[a]', '.d'];
  const names = ['x.md', 'y.md', 'X.MD', 'x.log', 'ab', 'éa.md', '#x', '!x', 'x$', 'x+y.c'];
  const wild = [
    '*',
    '**',
    '*.md',
    'x.*',
    '?',
    '?.md',
    '[xy].md',
    '[!x].md',
    '[a-b]',
    '[Aa]b',
    '*.[cl]*',
    '*y*',
    'a*',
    '*b',
    '*.l*g',
    '\\#x',
    '\\[a]',
  ];
  const folderPath = fc.array(fc.constantFrom(...folders), { maxLength: 3 });
  const filePath = fc.tuple(folderPath, fc.constantFrom(...names)).map((parts) => parts.flat().join('/'));
  const pattern = fc
    .tuple(
      fc.constantFrom('', '', '!', '/', '!/', '**/'),
      fc.oneof(
        ...[1, 1, 2, 3].map((maxLength) =>
          fc.array(fc.constantFrom(...folders, ...names, ...wild), { minLength: 1, maxLength }),
        ),
      ),
      fc.constantFrom('', '', '', '/', '/**', '/*', ' '),
    )
    .map(([start, segments, end]) => start + segments.join('/') + end);
  const ignoreFile = fc.tuple(
    fc.array(fc.constantFrom(...folders), { maxLength: 1 }).map((parts) => [...parts, '.gitignore'].join('/')),
    fc.array(pattern, { minLength: 1, maxLength: 8 }).map((lines) => lines.join('\n')),
  );
  // Names that differ only in case would be one file on macOS and Windows.
  const usable = (path) => process.platform === 'linux' || !/Ab|X\.MD/.test(path);
  const folder = repositoryWith();
  const property = fc.asyncProperty(
    fc.array(filePath.filter(usable), { minLength: 30, maxLength: 50 }),
    fc.array(
      ignoreFile.filter(([path]) => usable(path)),
      { minLength: 1, maxLength: 6 },
    ),
    async (paths, ignoreFiles) => {
      for (const name of readdirSync(folder)) if (name !== '.git') rmSync(join(folder, name), { recursive: true });
      write(folder, paths);
      write(folder, Object.fromEntries(ignoreFiles));
      const expected = byGit(folder);
      assert.deepEqual(await listed(folder), expected);
      const workspace = new DiskTree({ roots: [folder] });
      for (const path of paths) assert.equal(workspace.counts({ root: folder, path }), expected.includes(path), path);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 60 });
});
