import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { PRESETS, type ModelConfig } from '../../../src/model/config';
import { createMatcher } from '../../../src/model/createMatcher';
import { KernelMatcher } from '../../../src/model/kernel/kernelMatcher';
import { MAX_PASSAGE_PIECES, MAX_QUERY_PIECES, type Matcher } from '../../../src/model/matcher';
import { loadModel, type Model } from '../../../src/model/model';
import { Random } from '../../../src/tools/data/random';
import { randomModel } from './randomModel';

/** The kernel's 16-bit numbers may move a cosine by this much, and a score by five times that. */
const TOLERANCE = 1e-3;

const small: ModelConfig = { ...PRESETS.gloss, embeddingSize: 48, lstm: { inputSize: 32, units: 16, directions: 2 } };

const queryOf = (ids) => ({ ids, idf: ids.map((id) => 0.2 + (id % 7)) });

function near(actual, expected, tolerance, what): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual}, but the graph has ${expected}`);
}

function check(kernel: Matcher, graph: Matcher, config: ModelConfig, ids: number[], passages: number[][]): void {
  const query = queryOf(ids);
  const [actual, expected] = [kernel.match(query, passages), graph.match(query, passages)];
  passages.forEach((passage, at) => {
    near(actual[at].score, expected[at].score, 5 * TOLERANCE, 'score');
    ids.forEach((_, row) => near(actual[at].weights[row], expected[at].weights[row], TOLERANCE, 'weight'));
    const matrix = graph.interactions(query, passage);
    kernel.interactions(query, passage).forEach((value, cell) => near(value, matrix[cell], TOLERANCE, 'cosine'));
    checkPooled(config, matrix, passage.length, actual[at].pooled, expected[at].pooled);
  });
}

/** The two may differ only in a cell that nearly ties with the last one kept, in its row or overall. */
function checkPooled({ perPositionK, globalK }: ModelConfig, matrix, columns, actual, expected): void {
  const cellOf = ({ queryPosition, passagePosition }) => queryPosition * columns + passagePosition;
  const [ours, theirs] = [new Set<number>(actual.map(cellOf)), new Set<number>(expected.map(cellOf))];
  assert.equal(ours.size, actual.length, 'a cell is listed twice');
  for (const cell of actual) near(cell.value, matrix[cellOf(cell)], TOLERANCE, 'pooled value');
  const ties = (value, among, k): boolean => {
    const sorted = among.toSorted().reverse();
    return k > 0 && [sorted[k - 1], sorted[k]].every((edge) => Math.abs(edge - value) <= 2 * TOLERANCE);
  };
  for (const cell of [...ours, ...theirs].filter((one) => ours.has(one) !== theirs.has(one))) {
    const row = matrix.subarray(cell - (cell % columns)).subarray(0, columns);
    assert.ok(ties(matrix[cell], row, perPositionK) || ties(matrix[cell], matrix, globalK), `cell ${cell} differs`);
  }
}

async function holdToGraph(model: Model, numRuns: number): Promise<void> {
  const [kernel, graph] = [await createMatcher(model), await createMatcher(model, { graph: true })];
  assert.match(kernel.backend, /kernel/);
  assert.match(graph.backend, /graph/);
  const rows = model.rowScales.length;
  // A few ids come often, so that there are exact matches and repeats.
  const id = fc.oneof(fc.nat(rows - 1), fc.integer({ min: rows - 12, max: rows - 1 }));
  const text = (maxLength, size) => fc.array(id, { minLength: 1, maxLength, size });
  const passage = fc.oneof(text(5, 'max'), text(MAX_PASSAGE_PIECES, 'max'));
  const run = (length, first) => Array.from({ length }, (_, at) => (first + 37 * at) % rows);
  const extremes = [[5], run(MAX_PASSAGE_PIECES, 5), Array(MAX_PASSAGE_PIECES).fill(rows - 1)];
  fc.assert(
    fc.property(text(MAX_QUERY_PIECES, 'small'), fc.array(passage, { minLength: 1, maxLength: 3 }), (ids, passages) =>
      check(kernel, graph, model.config, ids, passages),
    ),
    {
      seed: 5,
      numRuns,
      endOnFailure: true,
      examples: [
        [[5], extremes.slice(0, 2)],
        [run(MAX_QUERY_PIECES, 42), extremes],
      ],
    },
  );
  graph.dispose();
}

describe('the kernel gives what the graph gives', () => {
  it('for the shipped model', async () => holdToGraph(await loadModel(), 10));
  it('for its form, with random weights', () => holdToGraph(randomModel(PRESETS.gloss, 500), 10));
  it('with saturated gates', () => holdToGraph(randomModel(small, 200, 2), 5));

  const variants: Record<string, Partial<ModelConfig>> = {
    'no LSTM': { lstm: null },
    'one direction': { lstm: { inputSize: 48, units: 32, directions: 1 } },
    'more states than dimensions': { lstm: { inputSize: 16, units: 96, directions: 2 } },
    'a wide table': { embeddingSize: 384, lstm: { inputSize: 256, units: 16, directions: 2 } },
    'global pooling alone': { perPositionK: 0, globalK: 40, textVectors: false, shortcut: false },
    'pooling by position alone': { perPositionK: 7, globalK: 0, hiddenUnits: 5 },
  };
  for (const [name, change] of Object.entries(variants)) {
    it(`with ${name}`, () => holdToGraph(randomModel({ ...small, ...change }, 200), 4));
  }
});

describe('the kernel', () => {
  const model = randomModel(small, 3000);
  const random = new Random(3);
  const text = (most) => Array.from({ length: 1 + random.below(most) }, () => random.below(3000));

  it('gives the same result whatever is in its batch or its caches, and however small they are', () => {
    const pool = Array.from({ length: 120 }, () => text(MAX_PASSAGE_PIECES));
    const alone = new KernelMatcher(model, { cachePassages: false });
    const matchers = [new KernelMatcher(model), new KernelMatcher(model, { cacheBytes: 0 })];
    for (let round = 0; round < 40; round++) {
      const query = queryOf(round % 5 ? text(12) : random.pick(pool));
      const passages = Array.from({ length: random.below(60) }, () => random.pick(pool));
      if (round % 7 === 6) for (const matcher of matchers) matcher.forget();
      const expected = passages.map((passage) => alone.match(query, [passage])[0]);
      for (const matcher of matchers) assert.deepEqual(matcher.match(query, passages), expected);
    }
  });

  it('keeps the first of equal cells, as the graph does', () => {
    const matcher = new KernelMatcher(randomModel({ ...small, lstm: null, perPositionK: 2, globalK: 3 }, 20));
    const [{ pooled }] = matcher.match(queryOf([4, 4]), [[9, 4, 4, 4, 4]]);
    const cells = pooled.map((cell) => `${cell.queryPosition},${cell.passagePosition}`);
    assert.deepEqual(cells.sort(), ['0,1', '0,2', '0,3', '1,1', '1,2']);
  });

  it('reads the start of a text that is too long', () => {
    const matcher = new KernelMatcher(model);
    const long = Array.from({ length: 1000 }, (_, at) => at);
    const start = long.slice(0, MAX_PASSAGE_PIECES);
    assert.deepEqual(matcher.match(queryOf([1, 2]), [long]), matcher.match(queryOf([1, 2]), [start]));
    assert.equal(matcher.match(queryOf(long), [[1]])[0].score, matcher.match(queryOf(start), [[1]])[0].score);
  });
});
