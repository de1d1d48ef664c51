import assert from 'node:assert/strict';
import { test } from 'node:test';
import { about, filesWith, gate, indexed, inMemory, open, ROOT } from './setup';

/** One comment, and `names` functions without any. */
const source = (number, names = 2) =>
  [
    `package main\n\n// The walrus of file ${number} sleeps on the ice all day.\nfunc sleep${number}() {}\n`,
    ...Array.from({ length: names }, (_, name) => `func feedNarwhal${number}x${name}(fish int) {\n\teat(fish)\n}\n`),
  ].join('\n');
const sources = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.go`, source(at)]));
const kindsOf = async (engine) => {
  const { hits } = await engine.search({ query: 'walrus narwhal', ranker: 'keywords', limit: 200 });
  return ['comment', 'symbol'].map((kind) => hits.filter((hit) => hit.kind === kind).length);
};

function heldAtSecondPass(workspace) {
  const held = gate();
  const beforeParse = ({ path, quick }) => path.endsWith('.go') && !quick && held.wait();
  return { held, ...open({ roots: [ROOT], watch: 'all' }, { workspace, beforeParse, bytesForQuickPass: 0 }) };
}

test('in a cold index all docs and comments are searchable before any name is', async () => {
  const workspace = inMemory({ ...sources(30), 'z.md': about('dugong') });
  const { engine, held, seen } = heldAtSecondPass(workspace);
  const refreshing = engine.refresh();
  await held.reached;
  assert.deepEqual([await kindsOf(engine), await filesWith(engine, 'dugong')], [[30, 0], ['z.md']]);
  const { state, filesDone, filesTotal } = await engine.status();
  assert.deepEqual([state, filesDone, filesTotal, seen.parsed[0]], ['indexing', 16, 31, 'z.md']);
  held.release();
  const report = await refreshing;
  const once = await indexed({ roots: [ROOT] }, { workspace, bytesForQuickPass: 0 });
  assert.deepEqual({ ...report, tookMs: 0 }, { ...once.report, tookMs: 0 });
  assert.deepEqual([await kindsOf(engine), (await engine.status()).state], [[30, 60], 'ready']);
  // Nobody can search while a command indexes.
  assert.equal(once.seen.parsed.length, 31);
});

test('a start after only the first pass does the second', async () => {
  const workspace = inMemory(sources(30));
  const { engine, held, settings } = heldAtSecondPass(workspace);
  const refreshing = assert.rejects(engine.refresh(), { code: 'engine-stopped' });
  await held.reached;
  await Promise.all([engine.close(), refreshing]);
  const next = await indexed(settings, { workspace, bytesForQuickPass: 0 });
  assert.deepEqual([await kindsOf(next.engine), next.seen.parsed.sort()], [[30, 60], Object.keys(sources(30)).sort()]);
});

for (const watch of [undefined, 'all']) {
  test(`past the limit names are given up before any comment, ${watch ? 'in two passes' : 'in one'}`, async () => {
    const workspace = inMemory(sources(30));
    const parts = { workspace, mostPassages: 40, bytesForQuickPass: 0 };
    const { engine, report, seen, settings } = await indexed({ roots: [ROOT], watch }, parts);
    assert.deepEqual([await kindsOf(engine), report.passages, report.skipped.length], [[30, 10], 40, 25]);
    assert.match(report.skipped[0].reason, /limit of 40 passages, so only its comments are searched/);
    assert.match(seen.warnings.join(), /names and messages of 25 files are left out/);
    assert.equal((await engine.status()).overPassageLimit, 'names');
    await engine.close();

    const warm = await indexed(settings, parts);
    assert.deepEqual([warm.seen.parsed, warm.report.skipped], [[], report.skipped]);
    for (let number = 10; number < 30; number++) workspace.delete({ root: ROOT, path: `${number}.go` });
    const roomy = await warm.engine.refresh();
    assert.deepEqual([await kindsOf(warm.engine), roomy.skipped], [[10, 20], []]);
    assert.equal((await warm.engine.status()).overPassageLimit, false);
  });
}

test('the file with the most names loses them first', async () => {
  const workspace = inMemory({ 'a.go': source(1, 2), 'b.go': source(2, 9) });
  const { engine } = await indexed({ roots: [ROOT] }, { workspace, mostPassages: 13 });
  workspace.write({ root: ROOT, path: 'c.md' }, about('dugong'));
  const { skipped } = await engine.refresh();
  assert.deepEqual([skipped.map(({ path }) => path), await filesWith(engine, 'dugong')], [['b.go'], ['c.md']]);
});
