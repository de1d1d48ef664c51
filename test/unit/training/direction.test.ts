import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, mock, test } from 'node:test';
import { PRESETS } from '../../../src/model/config';
import { createMatcher } from '../../../src/model/createMatcher';
import { loadModel } from '../../../src/model/model';
import { Random } from '../../../src/tools/data/random';
import { drawOpposites, readRelations } from '../../../src/tools/data/relations';
import { gradientsOf } from '../../../src/tools/training/learn/learner';
import { modelOf, parametersOf } from '../../../src/tools/training/learn/parameters';
import { widened } from '../../../src/tools/training/learn/widen';
import { directionPhase } from '../../../src/tools/training/phases/directionPhase';
import { runPhase } from '../../../src/tools/training/phases/runPhase';
import { keepShare, tablePhase } from '../../../src/tools/training/phases/tablePhase';
import { RECIPE } from '../../../src/tools/training/recipe';
import { randomParameters } from '../graph/tinyModels';

const folder = mkdtempSync(join(tmpdir(), 'gloss-direction-'));
after(() => rmSync(folder, { recursive: true }));
mock.method(console, 'error', () => {});

function knownAnswersOf({ pieces }) {
  const subjects = ['kiln', 'glaze', 'shelf', 'wheel', 'clay', 'bowl'];
  const needs = ['too warm in here', 'looks dull', 'out of room', 'spins slowly', 'feels sticky', 'holds soup'];
  const asked = subjects.map((subject, at) => ({
    passage: pieces.ids(`The ${subject} is checked, the ${subject} is logged and the ${subject} is kept.`),
    queries: [pieces.ids(needs[at])],
  }));
  return { asked, applications: [] };
}

function lossBeforeAndAfter(parameters, phase, step) {
  const { texts, loss } = phase.batchAt(step);
  const before = gradientsOf(parameters, texts, loss).loss;
  runPhase(parameters, phase, join(folder, phase.name));
  return [before, gradientsOf(parameters, texts, loss).loss];
}

test('opposites fill every slot, differ from each other, and a swap keeps the words', () => {
  const [relations, random] = [readRelations(), new Random(1)];
  const sorted = (text) => text.split(/\W+/).sort().join(' ');
  let swaps = 0;
  for (let draw = 0; draw < 3000; draw++) {
    const { queries, passages } = drawOpposites(relations, ['kiln', 'glaze'], random);
    assert.doesNotMatch([...queries, ...passages].join('\n'), /\{\w+\}|\bundefined\b(?! [a-z])/, queries[0]);
    assert.notEqual(queries[0], queries[1]);
    assert.notEqual(passages[0], passages[1]);
    swaps += Number(sorted(passages[0]) === sorted(passages[1]));
  }
  assert.ok(swaps > 2400 && swaps < 2850, `${swaps} of 3000 are swaps, and the rest negations`);
});

test('a widened model gives the same scores', async () => {
  const narrow = randomParameters({ ...PRESETS.gloss, lstm: { inputSize: 32, units: 16, directions: 2 } });
  const scoresOf = async (parameters) =>
    (await createMatcher(modelOf(parameters)))
      .match({ ids: [1, 2, 3], idf: [1, 2, 1] }, [[3, 2, 1, 4], [4], [2, 2, 5, 1, 3]])
      .map(({ score }) => score);
  const [before, later] = [await scoresOf(narrow), await scoresOf(widened(narrow, 32).parameters)];
  before.forEach((score, at) => assert.ok(Math.abs(score - later[at]) < 1e-3, `${score} became ${later[at]}`));
});

test('phase 4 learns in the table alone, and keeps a share of it', async () => {
  const start = await loadModel();
  const [parameters, before] = [parametersOf(start), parametersOf(start)];
  const rates = { table: 0.5, logPieceWeights: 0.03 };
  const tasks = [{ answers: 'asked', epochs: 30, answersABatch: 6 }];
  const phase = tablePhase(knownAnswersOf(start), start, { ...RECIPE.table, rates, tasks });
  const [first, last] = lossBeforeAndAfter(parameters, phase, 0);
  assert.ok(last < 0.7 * first, `from ${first} to ${last}`);
  assert.deepEqual(parameters.weights, before.weights);

  const cell = start.pieces.idOf('warm') * start.config.embeddingSize;
  const way = parameters.table[cell] - before.table[cell];
  keepShare(parameters, start, 0.25);
  assert.ok(Math.abs(way) > 1e-3 && Math.abs(parameters.table[cell] - before.table[cell] - way / 4) < 1e-6);
});

test('phase 5 changes the new units, and no other weight', async () => {
  const start = await loadModel();
  const widen = () => widened(parametersOf(start), start.config.lstm.units + 16);
  const [{ parameters, added }, { parameters: before }] = [widen(), widen()];
  const tasks = [{ answers: 'asked', epochs: 2, answersABatch: 6 }];
  const phase = directionPhase(knownAnswersOf(start), start, added, { ...RECIPE.direction, oppositeSteps: 4, tasks });
  runPhase(parameters, phase, join(folder, phase.name));

  assert.ok(parameters.table.every((value, at) => value === before.table[at]));
  const changed = Object.entries(parameters.weights).flatMap(([name, values]) => {
    const places = [...values.keys()].filter((at) => values[at] !== before.weights[name][at]);
    assert.ok(
      places.every((at) => added[name]?.[at]),
      name,
    );
    return places.length ? name : [];
  });
  assert.deepEqual(changed.sort(), Object.keys(added).sort());
});
