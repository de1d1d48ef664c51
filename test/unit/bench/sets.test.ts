import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { glossRank, measure } from '../../../src/tools/evaluate/measure';
import { cosineRank, inGlossOrder, naturalText } from '../../../src/tools/bench/peers/peerRank';
import { ResultCache } from '../../../src/tools/bench/peers/resultCache';
import { workspaceReport } from '../../../src/tools/bench/report';
import { indexSet } from '../../../src/tools/data/benchSet';
import { hasPublicSet, loadPublicSet } from '../../../src/tools/data/publicSets';
import { loadWorkspaces, underOneRoot } from '../../../src/tools/data/workspaces';
import { createMatcher } from '../../../src/model/createMatcher';
import { loadModel } from '../../../src/model/model';
import { WEIGHTS } from '../../../src/search/rank/weights';
import { Searcher } from '../../../src/search/searcher';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { randomParameters, TINY_CONFIGS } from '../graph/tinyModels';

const temporary = mkdtempSync(join(tmpdir(), 'gloss-bench-'));
after(() => rmSync(temporary, { recursive: true }));

function folderWith(files) {
  const folder = mkdtempSync(join(temporary, 'case-'));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      Array.isArray(content) ? content.map((row) => JSON.stringify(row)).join('\r\n') : content,
    );
  }
  return folder;
}

const model = modelOf(randomParameters(TINY_CONFIGS.gloss));
const searcherOn = (set) => new Searcher(indexSet(set, model), model, undefined);
const byKeywords = (set) => measure(set.queries, glossRank(set, searcherOn(set), 'keywords'));
const label = (query, path) => ({ id: query, kind: 'keywords', query, relevant: [{ path, start: 1, end: 1 }] });

async function workspaceOf(texts) {
  const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [`a/${path}`, text]));
  const labels = [label('zebra', Object.keys(texts)[0])];
  return (
    await loadWorkspaces(folderWith({ ...files, 'sources.json': '{"a": {"folder": "a"}}', 'a.jsonl': labels }))
  )[0];
}

test('under one root, an answer counts only in its own workspace', async () => {
  const sets = await loadWorkspaces(
    folderWith({
      'sources.json': '\ufeff{"a": {"folder": "a"}, "b": {"folder": "b"}}',
      'a/notes.md': 'The kettle stands by the window, near the garden.',
      'b/notes.md': 'A kettle, a kettle and a zebra.',
      'a.jsonl': [label('kettle', 'notes.md')],
      'b.jsonl': [label('zebra', 'notes.md')],
    }),
  );
  const ranksIn = async (set) => (await byKeywords(set)).map(({ mrr }) => mrr);
  assert.deepEqual(await ranksIn(sets[0]), [1]);
  assert.deepEqual(await ranksIn(underOneRoot(sets)), [0.5, 1]);
});

test("a label's path may be typed in any usual way, and one that names no file is reported", async (t) => {
  const warn = t.mock.method(console, 'error', () => {});
  const [set] = await loadWorkspaces(
    folderWith({
      'sources.json': '{"a": {"folder": "a"}}',
      'a/docs/notes.md': 'The kettle stands by the window.',
      'a.jsonl': ['./docs/notes.md', 'docs\\notes.md', 'docs/note.md'].map((path) => label('kettle', path)),
    }),
  );
  assert.deepEqual(
    (await byKeywords(set)).map(({ mrr }) => mrr),
    [1, 1, 0],
  );
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /docs\/note\.md/);
});

test('the report tells prose, code and no answer apart, and gives the figure with added labels too', async () => {
  const [set] = await loadWorkspaces(
    folderWith({
      'sources.json': '{"a": {"folder": "a"}}',
      'a/kettle.md': 'The kettle stands by the window.',
      'a/zebra.md': 'The zebra grazes in the garden.',
      'a.jsonl': [
        { ...label('kettle', 'kettle.md'), what: 'doc' },
        { ...label('zebra', 'kettle.md'), what: 'symbol', added: [{ path: 'zebra.md', start: 1, end: 1 }] },
        { ...label('submarine', ''), what: 'none', relevant: [] },
      ],
    }),
  );
  const rank = async (query, limit) => ({
    hits: (await glossRank(set, searcherOn(set), 'keywords')(query, limit)).hits.slice(0, 1),
    weak: query.text === 'submarine',
  });
  const outcomes = new Map([['keywords', await measure(set.queries, rank)]]);
  const [mrr, withAdded, , weak] = workspaceReport('A', [{ name: 'a', outcomes }])
    .replace(/ +/g, ' ')
    .split('\n### ');
  assert.match(mrr, /all \(2\) \| in prose \(1\) \| in code \(1\).*keywords \| .500 \| 1.000 \| .000 /s);
  assert.match(withAdded, /keywords \| 1.000 \| 1.000 \| 1.000 /);
  assert.match(weak, /right in three \(1\) \| no answer \(1\).*keywords( \| .000){4} \| 1.000 /s);
});

test('bad labels are named', async () => {
  const check = (files, message) => assert.rejects(loadWorkspaces(folderWith(files)), { name: 'GlossError', message });
  const sources = { 'sources.json': '{"a": {"folder": "gone"}}' };
  await check({}, /sources\.json cannot be read/);
  await check({ 'sources.json': '{"a": {"registry": "cpan"}}' }, /"a" is not valid/);
  await check(
    { ...sources, 'a.jsonl': [label('x', 'y'), { id: '2', kind: 'k' }] },
    /a\.jsonl, line 2: "query" is missing/,
  );
  const backwards = { ...label('x', 'y'), relevant: [{ path: 'y', start: 9, end: 2 }] };
  await check({ ...sources, 'a.jsonl': [backwards] }, /line 1: "relevant.0" must have 1 <= start <= end/);
  await check({ ...sources, 'a.jsonl': '' }, /a\.jsonl has no query/);
  await check({ ...sources, 'a.jsonl': [label('x', 'y')] }, /gone/);
});

test("a public set ranks only a query's candidates, and the source's order does not break ties", async () => {
  const numbers = [...Array(30).keys()];
  const idsOf = (query) => [0, 1, 2].map((at) => `p${query}-${at}`);
  const data = folderWith({
    'eval/x/corpus.jsonl': numbers.flatMap(idsOf).map((_id) => ({ _id, text: `the text ${_id}` })),
    'eval/x/queries.jsonl': [...numbers, 'unjudged'].map((query) => ({ _id: `q${query}`, text: 'zebra' })),
    'eval/x/candidates.jsonl': numbers.map((query) => ({ _id: `q${query}`, candidates: idsOf(query) })),
    'eval/x/qrels/test.tsv': `query-id\tcorpus-id\tscore\n${numbers.map((n) => `q${n}\tp${n}-0\t1\nq${n}\tp${n}-1\t0\n`).join('')}`,
  });
  assert.deepEqual([hasPublicSet(data, 'x'), hasPublicSet(data, 'x', 'dev')], [true, false]);
  const outcomes = await byKeywords(loadPublicSet(data, 'x'));
  assert.equal(outcomes.length, 30);
  assert.ok(outcomes.every(({ places, query, hit }) => places.length === 3 && query.relevant.length === 1 && hit));
  assert.deepEqual(new Set(outcomes.map(({ mrr }) => mrr)), new Set([1, 1 / 2, 1 / 3]));
});

test('MiniLM by itself ranks by its cosine alone, and copies are folded', async () => {
  const set = await workspaceOf({
    'near.md': 'Quite close in meaning.',
    'copy.md': 'Quite close in meaning.',
    'word.md': 'It names the zebra.',
    'far.md': 'Nothing to do with it.',
  });
  const cosines = { zebra: 1, near: 0.9, copy: 0.89, word: 0.65, far: 0.1 };
  const embed = async (inputs) => inputs.map((text) => Float32Array.of(cosines[text.split(',')[0]]));
  const [{ places }] = await measure(set.queries, await cosineRank(set, indexSet(set, model), embed));
  assert.equal(places.map(({ path }) => path).join(' '), 'near.md word.md far.md');
});

test("a peer that scores as Gloss's matcher does gets Gloss's hits, and reads only the candidates", async () => {
  const shipped = await loadModel();
  const matcher = await createMatcher(shipped);
  const things = ['kettle', 'zebra', 'window', 'garden', 'horse', 'socket', 'queue', 'stripe', 'river', 'lamp'];
  const notes = things.flatMap((a, at) =>
    things.map((b) => [`${at % 3 ? 'docs' : 'test'}/${a}-${b}.md`, `The ${a} stands by the ${b}.`]),
  );
  const set = await workspaceOf(Object.fromEntries(notes));
  const index = indexSet(set, shipped);
  const searcher = new Searcher(index, shipped, matcher);
  const pieces = new Map([...index.passages()].map((passage) => [naturalText(passage), passage.ids()]));
  const read = [];
  const peerOf = (sign) => async (query, texts) => {
    read.push(...texts);
    const passages = texts.map((text) => pieces.get(text));
    return matcher.match(searcher.read(query).match, passages).map(({ score }) => sign * score);
  };
  const hitsOf = async (rank) => (await rank(set.queries[0], 10)).hits.map(({ path, score }) => [path, score]);
  const expected = await hitsOf(glossRank(set, searcher));
  assert.deepEqual(await hitsOf(inGlossOrder(set, index, peerOf(1))), expected);
  assert.equal(read.length, WEIGHTS.candidates);
  assert.notDeepEqual(await hitsOf(inGlossOrder(set, index, peerOf(-1))), expected);
});

test("the peers' cache computes each input once, and survives a write that was cut short", async () => {
  const path = join(temporary, 'cache', 'results');
  const computed = [];
  const compute = async (texts) => texts.map((text) => (computed.push(text), Float32Array.of(text.length, 0.5)));
  const lengthsOf = async (texts) => (await new ResultCache(path, 2).get(texts, compute)).map(([length]) => length);
  assert.deepEqual(await lengthsOf(['a', 'bb', 'a']), [1, 2, 1]);
  appendFileSync(path, 'half');
  assert.deepEqual(await lengthsOf(['ccc', 'bb']), [3, 2]);
  assert.deepEqual(await lengthsOf(['ccc', 'a']), [3, 1]);
  assert.deepEqual(computed, ['a', 'bb', 'ccc']);
});
