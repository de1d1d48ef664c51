import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, mock, test } from 'node:test';
import { modelRun } from '../../../src/tools/bench/paper/runs';
import { PRESETS } from '../../../src/model/config';
import { Examples } from '../../../src/tools/training/examples';
import { gradientsOf } from '../../../src/tools/training/learn/learner';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { Random } from '../../../src/tools/data/random';
import { answersPhase } from '../../../src/tools/training/phases/answersPhase';
import { positionsPhase } from '../../../src/tools/training/phases/positionsPhase';
import { rankingPhase } from '../../../src/tools/training/phases/rankingPhase';
import { runPhase } from '../../../src/tools/training/phases/runPhase';
import { startingParameters } from '../../../src/tools/training/phases/start';
import { RECIPE } from '../../../src/tools/training/recipe';

const [SIZE, PIECES, TEXTS, LENGTH] = [8, 12, 120, 4];
const config = { ...PRESETS.gloss, embeddingSize: SIZE, lstm: { inputSize: SIZE, units: 8, directions: 2 as const } };
const folder = mkdtempSync(join(tmpdir(), 'gloss-training-'));
after(() => rmSync(folder, { recursive: true }));
mock.method(console, 'error', () => {});

/** A teacher whose state is a word's vector plus that of the word before, which only an LSTM can imitate. */
function toyExamples() {
  const random = new Random(1);
  const vocabulary = Array.from({ length: PIECES }, (_, id) => `w${id}`);
  const vectors = vocabulary.map(() => Array.from({ length: SIZE }, () => 120 * random.next() - 60));
  const sources = [{ name: 'toy', count: TEXTS }];
  const examples = new Examples({ vocabulary, stateSize: SIZE, sources, pieceCount: TEXTS * LENGTH });
  for (let text = 0; text < TEXTS; text++) {
    const ids = Array.from({ length: LENGTH }, () => Math.floor(random.next() * PIECES));
    const states = ids.map((id, at) => vectors[id].map((value, d) => value + (vectors[ids[at - 1]]?.[d] ?? 0)));
    const pooled = states[0].map((_, d) => states.reduce((sum, state) => sum + state[d], 0) / LENGTH);
    examples.starts[text + 1] = (text + 1) * LENGTH;
    examples.isQuery[text] = text % 2;
    examples.ids.set(ids, text * LENGTH);
    examples.states.set([...states, pooled].flat(), text * (LENGTH + 1) * SIZE);
  }
  return examples;
}

const examples = toyExamples();
const rates = { table: 0.1, logPieceWeights: 0.05, weights: 0.05 };
const positions = (steps) => positionsPhase(examples, { steps, piecesABatch: 360, rates });

function lossBeforeAndAfter(parameters, phase, name) {
  const { texts, loss } = phase.batchAt(0);
  const before = gradientsOf(parameters, texts, loss).loss;
  runPhase(parameters, phase, join(folder, name));
  return [before, gradientsOf(parameters, texts, loss).loss];
}

test('phase 1 learns context through the LSTM', () => {
  const [, withLstm] = lossBeforeAndAfter(startingParameters(examples, config), positions(120), 'with');
  const [, without] = lossBeforeAndAfter(startingParameters(examples, { ...config, lstm: null }), positions(120), 'no');
  assert.ok(withLstm < without / 2, `${withLstm} with the LSTM, ${without} without`);
});

test('phase 2 lowers the ranking loss, and trains the MLP', () => {
  const parameters = startingParameters(examples, config);
  const tasks = [{ share: 1, queries: ['toy'], passages: ['toy'] }];
  const phase = rankingPhase(examples, { ...RECIPE.ranking, steps: 40, rates, tasks });
  const [before, later] = lossBeforeAndAfter(parameters, phase, 'ranking');
  assert.ok(later < 0.8 * before, `from ${before} to ${later}`);
  assert.ok(parameters.weights['output.kernel'].some((value) => value !== 0));
});

test('phase 3 learns answers that the teacher does not know, between batches of phase 2', () => {
  const sources = ['passages', 'queries'].map((name) => ({ name, count: TEXTS / 2 }));
  const asked = new Examples({ ...examples.layout, sources });
  for (const name of ['starts', 'ids', 'states']) asked[name].set(examples[name]);
  asked.isQuery.fill(1, TEXTS / 2);
  // A query that starts with word n is answered by passage n, whatever their words are.
  const queries = asked.textsOf((source) => source === 'queries');
  for (const query of queries) asked.answers[query] = asked.idsOf(query)[0];

  const parameters = startingParameters(asked, config);
  const rightFirst = () => {
    const cases = queries.map((query) => ({
      query: { ids: asked.idsOf(query), idf: Array(LENGTH).fill(1) },
      candidates: Array.from({ length: PIECES }, (_, at) => ({
        ids: asked.idsOf(at),
        right: at === asked.answers[query],
      })),
    }));
    return modelRun(parameters, cases).p1.filter(Boolean).length;
  };
  const before = rightFirst();
  const tasks = [{ queries: 'queries', epochs: 80, answersABatch: PIECES }];
  const phase = answersPhase(
    asked,
    modelOf(parameters),
    { ...RECIPE.answers, rates, hingeWeight: 5, rankingSteps: 3, tasks },
    { ...RECIPE.ranking, tasks: [{ share: 1, queries: ['queries'], passages: ['passages'] }] },
  );
  assert.equal(phase.steps, 83);
  runPhase(parameters, phase, join(folder, 'answers'));
  assert.ok(rightFirst() > before + queries.length / 4, `from ${before} to ${rightFirst()} of ${queries.length}`);
});

test('a run that is stopped resumes from its checkpoint, and ends as an unbroken one', (t) => {
  const whole = startingParameters(examples, config);
  runPhase(whole, positions(12), join(folder, 'whole'));

  t.mock.timers.enable({ apis: ['Date'] });
  const [phase, checkpoint, seen] = [positions(12), join(folder, 'broken'), []];
  const slowUntil = (lastStep) => ({
    ...phase,
    batchAt(step) {
      if (step > lastStep) throw new Error('stopped');
      seen.push(step);
      t.mock.timers.tick(40_000);
      return phase.batchAt(step);
    },
  });
  assert.throws(() => runPhase(startingParameters(examples, config), slowUntil(7), checkpoint), /stopped/);
  assert.ok(existsSync(checkpoint));
  const resumed = startingParameters(examples, config);
  runPhase(resumed, slowUntil(12), checkpoint);

  assert.deepEqual(seen, [0, 1, 2, 3, 4, 5, 6, 7, 6, 7, 8, 9, 10, 11]);
  assert.deepEqual([resumed.table, resumed.weights], [whole.table, whole.weights]);
});

test('examples come back from their file unchanged', () => {
  examples.save(join(folder, 'examples'));
  const { layout, starts, ids, states, isQuery } = Examples.load(join(folder, 'examples'));
  assert.deepEqual(
    [layout, starts, ids, states, isQuery],
    [examples.layout, examples.starts, examples.ids, examples.states, examples.isQuery],
  );
});
