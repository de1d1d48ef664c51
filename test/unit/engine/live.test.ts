import assert from 'node:assert/strict';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folderWith, write } from '../workspace/folders';
import { about, eventually, filesWith, gate, indexed, inMemory, manyFiles, open, ROOT } from './setup';

const at = (path, root = ROOT) => ({ root, path });

test('the index follows creates, edits, renames and deletes, of files and folders', async () => {
  const root = folderWith({ 'a.md': about('walrus'), 'docs/deep/b.md': about('narwhal') });
  const { engine } = await indexed({ roots: [root] });
  const check = async (paths, word, expected) => {
    // Not awaited: a query sees the changes that were reported before it.
    void engine.filesChanged(paths.map((path) => at(path, root)));
    assert.deepEqual(await filesWith(engine, word), expected);
  };
  write(root, { 'a.md': about('dugong'), 'new/c.md': about('walrus') });
  await check(['a.md', 'new'], 'walrus', ['new/c.md']);
  renameSync(join(root, 'docs'), join(root, 'manual'));
  await check(['docs', 'manual'], 'narwhal', ['manual/deep/b.md']);
  write(root, { '.gitignore': 'deep\n' });
  await check(['.gitignore'], 'narwhal', []);
  rmSync(join(root, '.gitignore'));
  await check(['.gitignore'], 'narwhal', ['manual/deep/b.md']);
  rmSync(join(root, 'a.md'));
  await check(['a.md'], 'dugong', []);
});

test('events that change nothing leave the status alone', async () => {
  const root = folderWith({ 'a.md': about('walrus'), '.gitignore': 'out\n', 'out/b.md': about('walrus') });
  const { engine, seen } = await indexed({ roots: [root] });
  const told = seen.statuses.length;
  await engine.filesChanged(['a.md', 'out/b.md', '.git/HEAD', 'gone.md', 'x.png'].map((path) => at(path, root)));
  await engine.filesChanged([at('a.md', '/another/root')]);
  await engine.setUnsaved([{ root, path: 'a.md', text: about('walrus') }]);
  await engine.setUnsaved([{ root, path: 'out/b.md', text: about('narwhal') }]);
  assert.deepEqual([seen.statuses.length, seen.parsed], [told, ['.gitignore', 'a.md']]);
});

test('unsaved text stands in for the disk, and saving it parses nothing', async () => {
  const workspace = inMemory({ 'a.md': about('walrus') });
  const { engine, seen } = await indexed({ roots: [ROOT] }, { workspace });
  await engine.setUnsaved([{ ...at('a.md'), text: about('narwhal') }]);
  await engine.refresh();
  assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [[], ['a.md']]);
  await engine.setUnsaved([{ ...at('a.md'), text: null }]);
  assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [['a.md'], []]);

  await engine.setUnsaved([{ ...at('a.md'), text: about('dugong') }]);
  seen.parsed.length = 0;
  workspace.write(at('a.md'), about('dugong'));
  await Promise.all([engine.setUnsaved([{ ...at('a.md'), text: null }]), engine.filesChanged([at('a.md')])]);
  assert.deepEqual([await filesWith(engine, 'dugong'), seen.parsed], [['a.md'], []]);
});

test('a root that is not on disk is read through the host, by its own ignore files', async () => {
  const root = 'memfs://box/project';
  const files = { '.gitignore': 'out/\n', 'docs/a.md': about('café'), 'out/b.md': about('café'), 'a.png': '' };
  const asked = [];
  const below = (path) => Object.keys(files).filter((file) => path === '' || file.startsWith(`${path}/`));
  const virtualFiles = {
    stat: async ({ path }) => (path in files || below(path)[0] ? { isFolder: !(path in files), size: 1 } : undefined),
    async readFolder({ path }) {
      asked.push(`${path}/`);
      const names = below(path).map((file) => file.slice(path && path.length + 1).split('/'));
      return names.map(([name, more]) => ({ name, isFolder: more !== undefined }));
    },
    readFile: async ({ path }) => (asked.push(path), Buffer.from(files[path], 'latin1')),
  };
  const settings = { roots: [root], encoding: 'windows1252', watch: 'rules' };
  const { engine } = await indexed(settings, { virtualFiles, trustEventsForMs: 0 });
  assert.deepEqual(await filesWith(engine, 'café', 30_000), ['docs/a.md']);
  assert.deepEqual(asked, ['/', '.gitignore', 'docs/', '.gitignore', 'docs/a.md']);

  await engine.setUnsaved([{ root, path: 'docs/a.md', text: about('narwhal') }]);
  assert.deepEqual([await filesWith(engine, 'café'), await filesWith(engine, 'narwhal')], [[], ['docs/a.md']]);
  delete files['.gitignore'];
  await engine.filesChanged([at('.gitignore', root)]);
  assert.deepEqual(await filesWith(engine, 'café'), ['out/b.md']);
});

test('roots come and go, and an inner root takes its files from the outer', async () => {
  const outer = folderWith({ 'a.md': about('walrus'), 'inner/b.md': about('narwhal') });
  const inner = join(outer, 'inner');
  const { engine, settings } = await indexed({ roots: [outer] });
  const check = async (roots, walrus, narwhal) => {
    await engine.configure({ ...settings, roots });
    await engine.refresh();
    assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [walrus, narwhal]);
  };
  await check([outer, inner], ['a.md'], ['b.md']);
  await check([inner], [], ['b.md']);
  await check([outer], ['a.md'], ['inner/b.md']);
});

test('new settings parse only the files that they read differently', async () => {
  const root = folderWith({
    'a.md': about('walrus'),
    'b.md': Buffer.from(about('café'), 'latin1'),
    'c.notes': about('dugong'),
  });
  const { engine, seen, settings } = await indexed({ roots: [root] });
  const check = async (change, parsed, word, expected) => {
    seen.parsed.length = 0;
    await engine.configure({ ...settings, ...change });
    await engine.refresh();
    assert.deepEqual([seen.parsed, await filesWith(engine, word)], [parsed, expected]);
  };
  await check({ associations: { '*.notes': 'markdown' } }, ['c.notes'], 'dugong', ['c.notes']);
  await check({ faqInclude: ['a.md'] }, ['a.md'], 'dugong', []);
  await check({ exclude: ['a.md'] }, [], 'walrus', []);
  await check({ exclude: ['a.md'], perRoot: { [root]: { encoding: 'windows1252' } } }, ['b.md'], 'café', ['b.md']);
});

test('open files come first, then documents, and queries are answered meanwhile', async () => {
  const workspace = inMemory({ ...manyFiles(25, 'yaml'), 'z.md': about('narwhal') });
  const held = gate();
  const beforeParse = ({ path }) => path === 'many/1.yaml' && held.wait();
  const { engine, seen } = open({ roots: [ROOT] }, { workspace, beforeParse });
  await engine.prioritize([at('many/20.yaml')]);
  const refreshing = engine.refresh();
  await held.reached;
  assert.deepEqual(seen.parsed, ['many/20.yaml', 'z.md', 'many/0.yaml']);
  assert.deepEqual(await filesWith(engine, 'narwhal'), ['z.md']);
  const { state, filesDone, filesTotal } = await engine.status();
  assert.deepEqual([state, filesDone, filesTotal], ['indexing', 3, 26]);
  held.release();
  assert.equal((await refreshing).parsed, 26);
  assert.equal(seen.statuses.at(-1).state, 'ready');
});

test('a pause holds back indexing, but not an edit', async () => {
  const { engine, seen } = open({ roots: [ROOT] }, { workspace: inMemory(manyFiles(25)) });
  await engine.setPaused(true);
  const refreshing = engine.refresh();
  await eventually(async () => (await engine.status()).filesTotal === 25);
  await engine.setUnsaved([{ ...at('a.md'), text: about('narwhal') }]);
  assert.deepEqual([(await engine.status()).state, seen.parsed], ['paused', ['a.md']]);
  await engine.setPaused(false);
  assert.equal((await refreshing).files, 26);
});

for (const [change, text, expected] of [
  ['edited', about('narwhal'), ['a.md']],
  ['deleted', undefined, []],
]) {
  test(`a file that is ${change} while it is parsed ends up right`, async () => {
    const workspace = inMemory({ 'a.md': about('walrus') });
    const held = gate();
    const { engine } = open({ roots: [ROOT] }, { workspace, beforeParse: held.wait });
    const refreshing = engine.refresh();
    await held.reached;
    if (text) workspace.write(at('a.md'), text);
    else workspace.delete(at('a.md'));
    const changing = engine.filesChanged([at('a.md')]);
    setImmediate(held.release);
    await Promise.all([refreshing, changing]);
    assert.deepEqual([await filesWith(engine, 'walrus'), await filesWith(engine, 'narwhal')], [[], expected]);
  });
}

test('a query that is cancelled before its turn is not scored', async () => {
  const { engine } = await indexed({ roots: [ROOT] }, { workspace: inMemory({ 'a.md': about('walrus') }) });
  const controller = new AbortController();
  const searching = engine.search({ query: 'walrus' }, controller.signal);
  controller.abort();
  await assert.rejects(searching, { code: 'cancelled' });
});

test('the matcher is loaded for the first query, or on request', async () => {
  const workspace = inMemory({ 'a.md': about('walrus') });
  const { engine } = await indexed({ roots: [ROOT] }, { workspace });
  assert.equal((await engine.status()).backend, '');
  const preloaded = await indexed({ roots: [ROOT], preloadMatcher: true }, { workspace });
  assert.notEqual((await preloaded.engine.status()).backend, '');
});
