import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withGlobalKMaxOnly } from '../../../src/tools/bench/ablations';
import { pairedDifference } from '../../../src/tools/evaluate/bootstrap';
import { measure } from '../../../src/tools/evaluate/measure';
import { averagePrecision, mean, ndcg, reciprocalRank } from '../../../src/tools/evaluate/metrics';
import { publicReport, workspaceReport } from '../../../src/tools/bench/report';
import { ndcgBySourceFile, ndcgByTarget } from '../../../src/tools/bench/semble';
import { modelOf, parametersOf } from '../../../src/tools/training/learn/parameters';
import { matchPair } from '../graph/reference';
import { assertClose, queryOf, randomParameters, TINY_CONFIGS } from '../graph/tinyModels';

test('reciprocal rank, average precision and nDCG', () => {
  function check(ranking, answerCount, expected) {
    const right = [...ranking].map((mark) => mark === 'x');
    assertClose([reciprocalRank(right), averagePrecision(right), ndcg(right, answerCount, 3)], expected, ranking);
  }
  check('x--', 1, [1, 1, 1]);
  check('---', 1, [0, 0, 0]);
  check('--x', 1, [1 / 3, 1 / 3, 0.5]);
  check('-x-x', 2, [0.5, 0.5, 0.63093 / 1.63093]);
  check('xxxx', 4, [1, 1, 1]);
});

test('a hit is right if it is among the first ten, overlaps an answer and spans at most 60 lines', async () => {
  const query = { relevant: [{ path: 'a.md', start: 10, end: 12 }] };
  const at = (startLine, endLine, path = 'a.md') => ({ path, startLine, endLine });
  const check = async (places, mrr) => assert.equal((await measure([query], () => ({ hits: places })))[0].mrr, mrr);
  await check([at(5, 9), at(13, 14), at(10, 12, 'b.md'), at(12, 20)], 1 / 4);
  await check([at(1, 61), at(1, 60)], 1 / 2);
  await check([...Array(10).fill(at(1, 2)), at(10, 10)], 0);
});

test('the bootstrap is paired, and its interval is that of the normal approximation', () => {
  const noisy = Array.from({ length: 400 }, (_, at) => at % 7);
  const constant = pairedDifference(
    noisy.map((value) => value + 1),
    noisy,
  );
  assert.deepEqual(constant, { mean: 1, low: 1, high: 1 });
  // Differences of 0 and 1 have a standard error of .5 / √400.
  const {
    mean: centre,
    low,
    high,
  } = pairedDifference(
    noisy.map((value, at) => value + (at % 2)),
    noisy,
  );
  assertClose([centre, low, high], [0.5, 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], 'interval', 0.004);
});

test('the report pools workspaces by query, and compares a sample only with the same queries', () => {
  const results = (name, byRanker) => {
    const outcomeOf = (value, at) => ({
      query: { kind: at ? 'question' : 'keywords', relevant: [{}] },
      mrr: value,
      hit: 1,
      ndcg: value,
    });
    return { name, outcomes: new Map(Object.entries(byRanker).map(([key, values]) => [key, values.map(outcomeOf)])) };
  };
  const workspaces = [results('a', { 'mv-lstm': [1, 0, 0] }), results('b', { 'mv-lstm': [0.5] })];
  const publicSets = [results('c', { 'mv-lstm': [1, 1, 0, 0], 'cross-encoder': [0.5, 0.5] })];
  const text = (workspaceReport('Workspaces', workspaces) + publicReport(publicSets)).replace(/ +/g, ' ');
  for (const expected of [
    '| Ranker | all (4) | keywords (2) | question (2) | a (3) | b (1) |',
    '| mv-lstm | .375 | .750 | .000 | .333 | .500 |',
    '| mv-lstm | .500 |\n\n',
    '| mv-lstm | 1.000 |\n| cross-encoder | .500 |',
    '| cross-encoder | **+.500** (+.500, +.500), on 2 |',
  ]) {
    assert.ok(text.includes(expected), `${expected} is not in\n${text}`);
  }
});

test("semble's targets earn once each, and by source file docs and repeats take no place", () => {
  const hits = ['a.md:1', 'x.go:1', 'x.go:9', 'y.go:1', 'y.go:5'].map((place) => {
    const [path, line] = place.split(':');
    return { path, startLine: Number(line), endLine: Number(line) };
  });
  const targets = [
    { path: 'x.go', start: 1, end: Infinity },
    { path: 'y.go', start: 5, end: 6 },
  ];
  assertClose([ndcgByTarget(hits, targets), ndcgBySourceFile(hits, targets)], [(0.63093 + 0.38685) / 1.63093, 1]);
});

test('the global k-max ablation scores by the mean of the ten largest interactions', () => {
  const ablated = parametersOf(withGlobalKMaxOnly(modelOf(randomParameters(TINY_CONFIGS.gloss))));
  const { matrices, score } = matchPair(ablated, queryOf([1, 2, 3]), [4, 5, 6, 7, 8]);
  const largest = matrices.flat(2).sort((a, b) => b - a);
  assertClose([score - ablated.weights['output.bias'][0]], [mean(largest.slice(0, 10))]);
  assert.equal(withGlobalKMaxOnly(modelOf(randomParameters(TINY_CONFIGS['lstm-rnn']))), undefined);
});
