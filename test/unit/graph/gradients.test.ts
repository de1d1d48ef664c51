import '../../../src/tools/training/learn/tensorflow';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from '@tensorflow/tfjs-core';
import { unrolledLstm } from '../../../src/model/graph/lstm';
import { hingeLoss } from '../../../src/tools/training/fineTune/rankingTrainer';
import { fusedLstm } from '../../../src/tools/training/learn/fusedLstm';
import { gradientsOf } from '../../../src/tools/training/learn/learner';
import { adagrad } from '../../../src/tools/training/learn/optimizers';
import { hinge } from './reference';
import { assertClose, queryOf, randomParameters, TINY_CONFIGS } from './tinyModels';

// Texts of unequal lengths, which share some word pieces.
const EXAMPLES = [
  { query: queryOf([0, 1, 2]), positive: [3, 4], negatives: [[5, 6, 7, 3], [8]] },
  {
    query: queryOf([9]),
    positive: [10, 1, 11],
    negatives: [
      [4, 12],
      [13, 0, 14],
    ],
  },
  // The first again, with a wrong answer as the right one, so that no weights can satisfy every hinge.
  {
    query: queryOf([0, 1, 2]),
    positive: [8],
    negatives: [
      [3, 4],
      [15, 2],
    ],
  },
];
const STEP = 1e-6;

for (const [name, config] of Object.entries(TINY_CONFIGS)) {
  test(`${name}: the hinge's gradients agree with finite differences`, () => {
    const parameters = randomParameters(config, 2);
    // Some hidden units must be on and some off, and their slopes must not cancel.
    parameters.weights['hidden.bias'].set([3, 3, -9]);
    for (const key of ['hidden.kernel', 'output.kernel'])
      parameters.weights[key] = parameters.weights[key].map(Math.abs);
    const batches = [EXAMPLES.map(({ query }) => query.ids), EXAMPLES.flatMap((e) => [e.positive, ...e.negatives])];
    const actual = gradientsOf(parameters, batches, hingeLoss(EXAMPLES.map(({ query }) => query.idf)));

    // Differences of the plain loops, since float32 is too coarse for so small a step.
    const weights = Object.fromEntries(Object.entries(parameters.weights).map(([key, values]) => [key, [...values]]));
    const exact = { config, weights, table: [...parameters.table], logPieceWeights: [...parameters.logPieceWeights] };
    const loss = () => hinge(exact, EXAMPLES, config.shortcut ? 10 : 1);
    const slopesOf = (values) =>
      values.map((value, at) => {
        const [above, below] = [STEP, -STEP].map((step) => ((values[at] = value + step), loss()));
        values[at] = value;
        return (above - below) / (2 * STEP);
      });

    assertClose([actual.loss], [loss()], 'loss');
    for (const [key, values] of Object.entries(weights)) assertClose(actual.weights[key], slopesOf(values), key, 5e-4);
    const size = config.embeddingSize;
    const rows = exact.logPieceWeights.map((_, id) => [...(actual.rows.get(id) ?? new Float32Array(size + 1))]);
    const ofTable = rows.flatMap((row) => row.slice(0, size));
    const ofLogWeights = rows.map((row) => row[size]);
    assertClose(ofTable, slopesOf(exact.table), 'table', 5e-4);
    assertClose(ofLogWeights, slopesOf(exact.logPieceWeights), 'log weight', 5e-4);
    assert.ok(Math.max(...ofTable.map(Math.abs)) > 0.02, 'the case must reach the table, or it proves nothing');
  });
}

test('the fused LSTM has the states and the gradients of the unrolled one', () => {
  const random = (shape, seed) => tf.randomUniform(shape, -1, 1, 'float32', seed);
  const inputs = [random([9, 3, 5], 1), random([5 + 4, 16], 2), random([16], 3)];
  const [fused, unrolled] = [fusedLstm, unrolledLstm].map((recurrence) => {
    const { value, grads } = tf.valueAndGrads(recurrence)(inputs, random([9, 3, 4], 4));
    return [value, ...grads].map((tensor) => tensor.dataSync());
  });
  ['state', 'input', 'kernel', 'bias'].forEach((what, at) => assertClose(fused[at], unrolled[at], what));
});

test("Adagrad divides each step by the root of that weight's summed squares", () => {
  const values = Float32Array.of(7, 1, 1);
  const optimizer = adagrad()(3);
  optimizer.update(values, 1, Float32Array.of(3, -2), 0.5);
  optimizer.update(values, 1, Float32Array.of(4, 0), 0.5);
  assertClose(values, [7, 1 - 0.5 - (0.5 * 4) / 5, 1.5]);
});
