import '../../../src/tools/training/learn/tensorflow';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { PRESETS } from '../../../src/model/config';
import { embed, encode } from '../../../src/model/graph/encode';
import { GraphMatcher } from '../../../src/model/graph/graphMatcher';
import { unrolledLstm } from '../../../src/model/graph/lstm';
import { score } from '../../../src/model/graph/score';
import { weightShapes } from '../../../src/model/weightShapes';
import { fusedLstm } from '../../../src/tools/training/learn/fusedLstm';
import { modelOf, parametersOf } from '../../../src/tools/training/learn/parameters';
import { encodeText, matchPair } from './reference';
import { assertClose, queryOf, randomParameters, TINY_CONFIGS, WORDS } from './tinyModels';

function runGraph({ config, table, logPieceWeights, weights }, queries, passages, groups = 1) {
  return tf.tidy(() => {
    const tensors = Object.entries(weightShapes(config)).map(([name, shape]) => [
      name,
      tf.tensor(weights[name], shape),
    ]);
    const graph = { config, weights: Object.fromEntries(tensors), recurrence: unrolledLstm };
    const size = config.embeddingSize;
    const copyRow = (id, into, offset) => into.set(table.subarray(id * size, (id + 1) * size), offset);
    const [left, right] = [queries.map(({ ids }) => ids), passages].map((texts) =>
      encode(graph, embed(texts, size, logPieceWeights, copyRow)),
    );
    const idf = queries.map((query) => query.idf);
    const { scores, features, interactions } = score(graph, left, idf, right, groups);
    return {
      positions: right.positions.arraySync(),
      interactions,
      features: features.arraySync(),
      scores: scores.arraySync(),
    };
  });
}

test('the LSTM has logistic gates and no peepholes', () => {
  // Input 1 at both steps. With L = ln 3, the gates are σ(L) = 3/4, σ(−L) = 1/4 and σ(0) = 1/2; tanh(L) = 4/5.
  const L = Math.log(3);
  const kernel = tf.tensor2d([
    [L, -L, 0, 0],
    [0, 0, 0, 0],
  ]);
  const cells = [(3 / 4) * (4 / 5), (1 / 4) * 0.6 + 0.6];
  for (const recurrence of [unrolledLstm, fusedLstm]) {
    const states = recurrence(tf.ones([2, 1, 1]), kernel, tf.tensor1d([0, 0, L, 0]));
    assertClose(states.dataSync(), [Math.tanh(cells[0]) / 2, Math.tanh(cells[1]) / 2]);
  }
});

test('interactions, pooling and the MLP give figures worked out on paper', () => {
  // Without an LSTM or the mean, p_t is the embedding. The query is u = (1, 0); the passage is (3, 4), (−1, 0).
  function check(interaction, weights, features, expectedScore) {
    const config = { ...PRESETS['mv-lstm-cosine'], embeddingSize: 2, lstm: null, position: 'sum' };
    const parameters = {
      config: { ...config, interaction, globalK: 2, hiddenUnits: 2 },
      table: Float32Array.of(1, 0, 3, 4, -1, 0),
      logPieceWeights: new Float32Array(3),
      weights: {
        'position.meanGain': [0],
        // r = ReLU(the sum of q + 1), ReLU(−9), and s = 2 r₁ + 5 r₂ − 1.
        'hidden.kernel': features.flatMap(() => [1, 0]),
        'hidden.bias': [1, -9],
        'output.kernel': [2, 5],
        'output.bias': [-1],
        ...weights,
      },
    };
    const result = runGraph(parameters, [queryOf([0])], [[1, 2]]);
    assertClose(result.features[0][0], features);
    assertClose(result.scores[0], [expectedScore]);
  }
  check({ kind: 'cosine' }, {}, [0.6, -1], 0.2);
  // uᵀM = (1, 2)
  check({ kind: 'bilinear' }, { 'interaction.matrices': [1, 2, 7, 9], 'interaction.bias': [0.5] }, [11.5, -0.5], 23);
  // uᵀM is (1, 2) and (−1, 0). W[u; v] is 1 + v₂ and 2 − v₁.
  const tensor = {
    'interaction.matrices': [1, 2, -1, 0, 7, 9, 7, 9],
    'interaction.query': [1, 2, 7, 9],
    'interaction.passage': [0, -1, 1, 0],
    'interaction.bias': [0.5, 0],
  };
  check({ kind: 'tensor', slices: 2 }, tensor, [16.5, 0.5, 4, 0], 43);
});

const text = fc.array(fc.nat(WORDS.length - 1), { minLength: 1, maxLength: 7 });

for (const [name, config] of Object.entries(TINY_CONFIGS)) {
  const parameters = randomParameters(config);

  test(`${name}: each stage agrees with plain loops`, () => {
    const [query, passage] = [queryOf([3, 1, 4]), [5, 9, 2, 6, 1]];
    const [actual, expected] = [runGraph(parameters, [query], [passage]), matchPair(parameters, query, passage)];
    const byQueryPosition = expected.matrices[0].flatMap((_, row) =>
      expected.matrices.flatMap((matrix) => matrix[row]),
    );
    assertClose(actual.positions[0].flat(), encodeText(parameters, passage).positions.flat(), 'position');
    assertClose(actual.interactions, byQueryPosition, 'interaction');
    assertClose(actual.features[0][0], expected.features, 'feature');
    assertClose(actual.scores[0], [expected.score], 'score');
  });

  test(`${name}: padding, grouping and the order of a batch never change a score`, () => {
    const texts = (count) => fc.array(text, { minLength: count, maxLength: count });
    const property = fc.property(texts(2), texts(4), fc.constantFrom(1, 2), (queryIds, passages, groups) => {
      const queries = queryIds.map(queryOf);
      const alone = queries.flatMap((query, at) =>
        (groups === 1 ? passages : passages.slice(2 * at, 2 * at + 2)).map(
          (ids) => matchPair(parameters, query, ids).score,
        ),
      );
      assertClose(runGraph(parameters, queries, passages, groups).scores.flat(), alone);
      const backwards = runGraph(parameters, queries.toReversed(), passages.toReversed(), groups);
      assertClose(backwards.scores.flat().toReversed(), alone);
    });
    fc.assert(property, { seed: 1, numRuns: 6 });
  });

  test(`${name}: k may exceed the matrix, and the places left over are 0`, () => {
    const wide = randomParameters({ ...config, globalK: 9, perPositionK: 4 });
    const { features, scores } = runGraph(
      wide,
      [queryOf([3])],
      [
        [5, 9],
        [1, 2, 3, 4, 5, 6],
      ],
    );
    const expected = matchPair(wide, queryOf([3]), [5, 9]);
    assert.deepEqual(features[0][0].slice(2, 4), [0, 0]);
    assertClose(features[0][0], expected.features);
    assertClose([scores[0][0]], [expected.score]);
  });

  test(`${name}: the matcher returns each passage's score and pooled cells, in their order`, () => {
    const model = modelOf(parameters);
    const matcher = new GraphMatcher(model, 'test');
    const query = queryOf([7, 2]);
    const passages = Array.from({ length: 60 }, (_, at) => [at % 24, 3, 8, 11].slice(0, 4 - (at % 4)));
    const tensorsBefore = tf.memory().numTensors;
    matcher.match(query, passages).forEach((result, at) => {
      const { score: expected, matrices } = matchPair(parametersOf(model), query, passages[at]);
      assertClose([result.score], [expected]);
      const best = result.pooled.reduce((a, b) => (b.value > a.value ? b : a));
      const [row, column] = [best.queryPosition, best.passagePosition];
      if (config.positions === 'last') assert.deepEqual([row, column], [1, passages[at].length - 1]);
      else assertClose([Math.max(...matrices.map((matrix) => matrix[row][column]))], [best.value]);
      assertClose([best.value], [Math.max(...matrices.flat(2))]);
    });
    assert.equal(tf.memory().numTensors, tensorsBefore);
  });
}
