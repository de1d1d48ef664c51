import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mean } from '../../../src/tools/evaluate/metrics';
import { casesFor } from '../../../src/tools/bench/paper/cases';
import { clausePairs } from '../../../src/tools/bench/paper/clauses';
import { partOf } from '../../../src/tools/bench/paper/report';
import { bm25Run, randomRun } from '../../../src/tools/bench/paper/runs';
import { scoreCases } from '../../../src/tools/bench/paper/scoreCases';
import { oneOfFive } from '../../../src/tools/bench/paper/tasks';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { matchPair } from '../graph/reference';
import { assertClose, queryOf, randomParameters, TINY_CONFIGS, WORDS } from '../graph/tinyModels';

test('a sentence is split at the first comma that leaves two clauses of 8 to 28 words', () => {
  const clause = (count) => `Word${' word'.repeat(count - 1)}`;
  const lengthsOf = ({ query, answer }) => [query, answer].map((text) => text.split(' ').length);
  const check = (text, expected) => assert.deepEqual(clausePairs(text).map(lengthsOf), expected);
  check(`${clause(8)}, ${clause(28)}.`, [[8, 28]]);
  check(`${clause(7)}, ${clause(9)}. ${clause(9)}, ${clause(29)}.`, []);
  check(`${clause(2)}, ${clause(7)}, ${clause(8)}, ${clause(8)}.`, [[9, 16]]);
  check(`Short. ${clause(8)}, ${clause(9)}? ${clause(8)}, ${clause(8)} and it is cut`, [[8, 9]]);
});

test('one of five: a case has its own answer and four like it, and no answer is in two splits', () => {
  const pairs = WORDS.flatMap((first) =>
    WORDS.map((second) => ({ query: `${first} ${second}`, answer: `${second} ${first}` })),
  );
  const model = modelOf(randomParameters(TINY_CONFIGS['mv-lstm-cosine']));
  const { train, test: heldOut } = oneOfFive([...pairs, { query: 'apple', answer: '如何' }], 100, model);
  assert.ok(train.length > 90 && heldOut.length > 10);
  for (const { query, candidates } of [...train, ...heldOut]) {
    const words = query.split(' ');
    assert.equal(new Set(candidates.map(({ text }) => text)).size, 5);
    assert.deepEqual(
      candidates.filter(({ right }) => right),
      [{ text: words.toReversed().join(' '), right: true }],
    );
    assert.ok(candidates.every(({ text }) => words.some((word) => text.includes(word))));
  }
  const textsOf = (cases) => cases.flatMap(({ candidates }) => candidates.map(({ text }) => text));
  assert.ok(!textsOf(heldOut).some((text) => textsOf(train).includes(text)));
  const [{ query, candidates }] = casesFor(model, train);
  const spelt = (ids) => ids.map((id) => WORDS[id]).join(' ');
  assert.equal(spelt(query.ids), train[0].query);
  assert.deepEqual(
    candidates.map(({ ids, right }) => ({ text: spelt(ids), right })),
    train[0].candidates,
  );
});

test('scores and best positions belong to their own candidates, though batches mix cases', () => {
  const cases = [
    { query: queryOf([1, 2, 3]), candidates: [{ ids: [4, 5, 6, 7] }, { ids: [8] }] },
    { query: queryOf([9, 10]), candidates: [{ ids: [11, 12] }, { ids: [13, 14, 15, 16, 17] }, { ids: [18, 19, 20] }] },
  ];
  for (const name of ['mv-lstm-cosine', 'mv-lstm-tensor']) {
    const parameters = randomParameters(TINY_CONFIGS[name]);
    scoreCases(parameters, cases).forEach((scores, row) =>
      scores.forEach(({ score, best }, at) => {
        const expected = matchPair(parameters, cases[row].query, cases[row].candidates[at].ids);
        const [matrix] = expected.matrices;
        assertClose(
          [score, matrix[best.queryPosition][best.passagePosition]],
          [expected.score, Math.max(...matrix.flat())],
        );
      }),
    );
  }
});

test('the baselines on one right answer in five', () => {
  const candidates = [3, 9, 5, 1, 0].map((bm25) => ({ bm25, right: bm25 === 5 }));
  const cases = Array(20).fill({ candidates });
  const figuresOf = ({ p1, mrr, map }) => [p1, mrr, map].map(mean);
  assert.deepEqual(figuresOf(bm25Run(cases)), [0, 0.5, 0.5]);
  assertClose(figuresOf(randomRun(cases)), [1 / 5, 137 / 300, 137 / 300], 'random', 0.015);
});

test('inner positions fall into thirds', () => {
  const partsOf = (length) => Array.from({ length }, (_, at) => partOf(at, length)).join(' ');
  assert.equal(partsOf(8), 'first early early middle middle late late last');
  assert.equal(partsOf(3), 'first middle last');
});
