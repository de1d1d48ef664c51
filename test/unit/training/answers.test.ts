import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import '../../../src/tools/training/learn/tensorflow';
import * as tf from '@tensorflow/tfjs-core';
import { PRESETS } from '../../../src/model/config';
import { fold, words } from '../../../src/text/words';
import { answerHinge, wrongness } from '../../../src/tools/training/answers/answerHinge';
import { groupsOf, rivalsOf } from '../../../src/tools/training/answers/groups';
import { ALL_SOURCES } from '../../../src/tools/data/corpusSources';
import { OPPOSITES } from '../../../src/tools/data/relations';
import { readWrittenQueries, WRITTEN_FAQS, WRITTEN_QUERIES } from '../../../src/tools/data/writtenQueries';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { Random } from '../../../src/tools/data/random';
import { assertClose, randomParameters } from '../graph/tinyModels';

test('the hinge counts each shortfall in margins, up to a cap, and no pair that may be right', () => {
  const scores = tf.tensor2d([[0.5, 0.45, 0.6, 0.1, 0.9]]);
  const features = tf.stack([tf.zeros([1, 5]), scores], 2);
  const wrong = tf.tensor2d([[0, 1, 0.5, 1, 0]]);
  const loss = (weights) => answerHinge({ scores, features }, [0], wrong, { margin: 0.1, ...weights }).dataSync();
  // Half a margin short of the second passage, and the third's one and a half are capped. Level cosines fall short in full.
  const [ofScores, ofLevel] = [Math.log(1 + 0.5 + 1.1), Math.log(1 + 2.5)];
  assertClose(loss({ hingeWeight: 2, vectorHingeWeight: 0 }), [2 * ofScores], 'scores', 1e-5);
  assertClose(loss({ hingeWeight: 0, vectorHingeWeight: 2 }), [ofLevel + ofScores], 'vectors', 1e-5);
});

test('a passage is the less surely wrong, the more it is like the answer', () => {
  const vectors = tf.tensor2d([1, 0.95, 0.7, 0.2].map((cosine) => [cosine, Math.sqrt(1 - cosine ** 2)]));
  assertClose(wrongness(vectors, [0]).dataSync(), [0, 0, 0.5, 1], 'wrongness', 1e-5);
});

test("an answer's first rival is the passage that its query's words lead to", () => {
  const answers = [0, 1, 2, 3, 4].map((at) => ({ passage: [at], queries: [[(at + 2) % 5]] }));
  const rivals = rivalsOf(answers, modelOf(randomParameters(PRESETS.gloss)));
  assert.deepEqual(
    rivals.map(([first]) => first),
    [2, 3, 4, 0, 1],
  );
});

test('groups hold every answer once, and keep rivals together', () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    const [count, size] = [random.below(60), 1 + random.below(9)];
    const rivals = Array.from({ length: count }, () => [random.below(count), random.below(count)]);
    const groups = groupsOf(
      rivals.map((some) => [...new Set(some)]),
      size,
      random,
    );
    assert.deepEqual(
      groups.flat().sort((a, b) => a - b),
      [...rivals.keys()],
    );
    assert.ok(groups.slice(0, -1).every((group) => group.length === size));

    const rings = Array.from({ length: 24 }, (_, at) => [6, 12, 18].map((step) => (at + step) % 24));
    for (const group of groupsOf(rings, 4, random)) assert.equal(new Set(group.map((at) => at % 6)).size, 1);
  }
});

test('a written query gets the text of its own source as its answer, and a lost text is counted', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'gloss-written-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const told = t.mock.method(console, 'error', () => {});
  const rows = [
    { source: 'npm', hash: 1, queries: ['a', 'b'] },
    { source: 'questions', hash: 1, queries: ['c'] },
    { source: 'npm', hash: 2, queries: ['d'] },
  ];
  writeFileSync(join(folder, 'rows.jsonl'), rows.map((row) => JSON.stringify(row)).join('\n'));
  const sources = ['npm', 'questions'].map((name) => ({ name, texts: [{ text: `of ${name}`, hash: 1 }] }));
  const read = readWrittenQueries(sources, join(folder, 'rows.jsonl'));
  assert.deepEqual(
    read.map(({ name, texts }) => [name, ...texts.map(({ text, answer }) => `${text} ${answer.text}`)]),
    [
      ['asked', 'a of npm', 'b of npm'],
      ['reworded', 'c of questions'],
    ],
  );
  assert.match(told.mock.calls[0].arguments[0], /1 of their 3 texts/);
});

test('the written queries are for training text, and none is a query of the benchmark', () => {
  const rowsOf = (bytes) => String(bytes).trim().split('\n').map(JSON.parse);
  const keyOf = (text) => Array.from(words(fold(text)), (word) => word.text).join(' ');
  const bench = join(__dirname, '../../../bench');
  const labels = readdirSync(bench, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const measured = new Set(
    labels.flatMap((name) => rowsOf(readFileSync(join(bench, name))).map((row) => keyOf(row.query))),
  );
  const written = rowsOf(gunzipSync(readFileSync(WRITTEN_QUERIES)));
  assert.ok(measured.size > 1000 && written.length > 1000);
  assert.deepEqual(
    [...written, ...[WRITTEN_FAQS, OPPOSITES].flatMap((path) => rowsOf(gunzipSync(readFileSync(path))))]
      .flatMap(({ queries = [] }) => queries)
      .filter((query) => measured.has(keyOf(query))),
    [],
  );
  assert.deepEqual(
    new Set(written.map(({ source }) => source)),
    new Set(['questions', ...ALL_SOURCES.map(({ name }) => name)]),
  );
});
