import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { MAX_FILE_BYTES } from '../../../src/common/limits';
import { DiskTree } from '../../../src/workspace/disk/diskTree';
import { MemoryTree } from '../../../src/workspace/memoryTree';
import { sameStamp } from '../../../src/workspace/fileTree';
import { folderWith, pathsOf, write } from './folders';

const twins = {
  disk(root, settings) {
    const workspace = new DiskTree(settings);
    const remove = (path) => rmSync(join(root, path), { recursive: true });
    return { workspace, put: (path, content) => write(root, { [path]: content }), remove };
  },
  memory(root, settings) {
    const workspace = new MemoryTree(settings);
    const remove = (path) => workspace.delete({ root, path });
    return { workspace, put: (path, content) => workspace.write({ root, path }, content), remove };
  },
};

const TEXT = 'Größe 😀\r\nzwei';
const utf16 = Buffer.from(`\uFEFF${TEXT}`, 'utf16le');

for (const [name, create] of Object.entries(twins)) {
  function open(files, settings = {}) {
    const root = folderWith();
    const twin = create(root, { roots: [root], ...settings });
    const entries = Array.isArray(files) ? files.map((path) => [path, 'text']) : Object.entries(files);
    for (const [path, content] of entries) twin.put(path, content);
    const list = async (options?) => pathsOf(await twin.workspace.list(root, options));
    return { ...twin, root, list, read: (path) => twin.workspace.read({ root, path }) };
  }

  describe(`${name}: globs`, () => {
    const ALL = ['(app)/c++.md', '.hidden/a.md', 'a.md', 'docs/api/b.md', 'docs/c.txt', 'src/docs/d.md', 'src/e.ts'];
    const check = (glob, expected) =>
      test(glob, async () => {
        const included = open(ALL, { include: [glob] });
        assert.deepEqual(await included.list(), expected);
        assert.deepEqual(
          ALL.filter((path) => included.workspace.counts({ root: included.root, path })),
          expected,
        );
        assert.deepEqual(
          await open(ALL, { exclude: [glob] }).list(),
          ALL.filter((path) => !expected.includes(path)),
        );
      });

    check('*.md', ['a.md']);
    check('**/a.md', ['.hidden/a.md', 'a.md']);
    check('**/*.{ts,txt}', ['docs/c.txt', 'src/e.ts']);
    for (const glob of ['docs', 'docs/', './docs', '/docs', 'docs/**']) check(glob, ['docs/api/b.md', 'docs/c.txt']);
    check('**/docs/**', ['docs/api/b.md', 'docs/c.txt', 'src/docs/d.md']);
    check('docs/**/*.md', ['docs/api/b.md']);
    check('{docs/api,src}/[b-e].*', ['docs/api/b.md', 'src/e.ts']);
    check('**/[!a-d].ts', ['src/e.ts']);
    check('(app)/c++.md', ['(app)/c++.md']);
    check('{**/a.md,**/*.txt}', ['.hidden/a.md', 'a.md', 'docs/c.txt']);
    check('{**/docs,**/out}', ['docs/api/b.md', 'docs/c.txt', 'src/docs/d.md']);
    check('**/*.{ts}', ['src/e.ts']);
    check('{docs/,out/}', ['docs/api/b.md', 'docs/c.txt']);
    check('!a.md', []);
    check('**', ALL);

    test('a malformed include is refused, and a malformed exclude matches nothing', async () => {
      for (const glob of ['src/[a', '*.{md']) {
        assert.throws(() => open([], { include: [glob] }), { code: 'bad-setting', message: /is malformed/ });
        assert.deepEqual(await open(['a.md'], { exclude: [glob, ''] }).list(), ['a.md']);
      }
    });
  });

  describe(`${name}: listing`, () => {
    test('leaves out node_modules and what .gitignore names, without git', async () => {
      const { list } = open({ '.gitignore': 'out/', 'out/a.md': '', 'x/node_modules/a.md': '', 'x/ü b.md': '' });
      assert.deepEqual(await list(), ['.gitignore', 'x/ü b.md']);
    });

    test('at a file, a folder, an ignored path and a missing one', async () => {
      const { list } = open({ '.gitignore': 'out/', 'out/a.md': '', 'a/b.md': '', 'a/c/d.md': '', 'ab.md': '' });
      assert.deepEqual(await list({ under: 'a' }), ['a/b.md', 'a/c/d.md']);
      assert.deepEqual(await list({ under: 'a/b.md' }), ['a/b.md']);
      for (const under of ['out', 'out/a.md', 'gone', 'a/b.md/x', '..', '../x', '.git/index']) {
        assert.deepEqual(await list({ under }), [], under);
      }
    });

    test('only the wanted files', async () => {
      const { workspace, root } = open({ 'a.md': '', 'big.png': Buffer.alloc(MAX_FILE_BYTES + 1) });
      const listing = await workspace.list(root, { wanted: (path) => path.endsWith('.md') });
      assert.deepEqual([pathsOf(listing), listing.skipped], [['a.md'], []]);
    });

    test('can be cancelled', async () => {
      await assert.rejects(open(['a.md']).list({ signal: AbortSignal.abort() }), { code: 'cancelled' });
    });

    test('counts answers for paths that do not exist, and for folders', () => {
      const { workspace, root } = open({ '.gitignore': 'out/\n*.log' });
      const paths = ['new/a.md', 'new/', 'out', 'out/', 'out/a.md', 'a.log', 'node_modules/', '.git/x', '../a.md'];
      assert.deepEqual(
        paths.filter((path) => workspace.counts({ root, path })),
        ['new/a.md', 'new/', 'out'],
      );
      assert.equal(workspace.counts({ root: `${root}-other`, path: 'a.md' }), false);
    });

    test('a changed .gitignore takes effect at once', async () => {
      const { workspace, root, put, remove, list } = open(['sub/a.md']);
      const note = (path) => workspace.noteChange({ root, path });
      await list();
      put('sub/.gitignore', '*');
      assert.equal(note('sub/.gitignore'), 'sub');
      assert.equal(workspace.counts({ root, path: 'sub/a.md' }), false);
      remove('sub/.gitignore');
      assert.equal(note('sub/.gitignore'), 'sub');
      assert.deepEqual(await list({ under: 'sub/a.md' }), ['sub/a.md']);
      assert.deepEqual(
        [note('.gitignore'), note('sub/a.md'), note('node_modules/x/.gitignore')],
        ['', undefined, undefined],
      );
    });
  });

  describe(`${name}: reading`, () => {
    const check = (title, bytes, encoding, expected) =>
      test(title, async () => {
        const result = await open({ 'a.md': Buffer.from(bytes) }, { encoding }).read('a.md');
        if (expected instanceof RegExp) assert.match(result.reason, expected);
        else assert.equal(result.text, expected);
      });

    check('UTF-8', TEXT, undefined, TEXT);
    check('an empty file', '', undefined, '');
    check("VS Code's name utf8bom", `\uFEFF${TEXT}`, 'utf8bom', TEXT);
    check('a UTF-8 BOM overrides the setting', `\uFEFF${TEXT}`, 'windows1252', TEXT);
    check('UTF-16 LE by its BOM', utf16, undefined, TEXT);
    check('UTF-16 BE by its BOM', Buffer.from(utf16).swap16(), 'shiftjis', TEXT);
    check('UTF-16 by name', utf16.subarray(2), 'utf16le', TEXT);
    check('windows1252', [0x80, 0x20, 0xe9], 'windows1252', '€ é');
    check('shiftjis', [0x93, 0xfa, 0x96, 0x7b], 'shiftjis', '日本');
    check('a stray byte costs one character', [0x61, 0xe9, 0x20, 0x62], undefined, 'a\uFFFD b');
    check('a stray NUL costs nothing', 'a\0b', undefined, 'a\0b');
    check('terminal escapes are text', '\x1b[1ma\x1b[0m', undefined, '\x1b[1ma\x1b[0m');
    check(
      'binary',
      Array.from({ length: 1000 }, (_, i) => (i * 7) % 256),
      undefined,
      /binary/,
    );
    check('UTF-16 without a BOM is not guessed', utf16.subarray(2), undefined, /UTF-16 without/);

    test('an unknown encoding is refused', () => {
      assert.throws(() => open([], { encoding: 'klingon' }), { code: 'bad-setting', message: /"klingon" is unknown/ });
    });

    test('the size limit', async () => {
      const { workspace, root, read } = open({ at: 'a'.repeat(MAX_FILE_BYTES), over: 'a'.repeat(MAX_FILE_BYTES + 1) });
      const listing = await workspace.list(root);
      assert.deepEqual(pathsOf(listing), ['at']);
      assert.deepEqual(listing.skipped, [{ root, path: 'over', reason: (await read('over')).reason }]);
      assert.match(listing.skipped[0].reason, /8\.1 MB.*limit is 8 MB/);
      assert.equal((await read('at')).text.length, MAX_FILE_BYTES);
    });

    test('stamps follow the file until it is gone', async () => {
      const { workspace, root, read, put, remove } = open(['a.md']);
      const [before] = (await workspace.list(root)).files;
      assert.ok(sameStamp(before, (await read('a.md')).stamp));
      put('a.md', 'other text');
      assert.ok(!sameStamp(before, (await read('a.md')).stamp));
      remove('a.md');
      assert.deepEqual(await read('a.md'), { kind: 'gone' });
    });
  });
}
