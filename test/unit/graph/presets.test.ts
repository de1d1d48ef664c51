import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PRESETS } from '../../../src/model/config';
import { GraphMatcher } from '../../../src/model/graph/graphMatcher';
import { loadModel, saveModel } from '../../../src/model/model';
import { weightShapes } from '../../../src/model/weightShapes';
import { freshParameters } from '../../../src/tools/training/fineTune/freshParameters';
import { FROM_SCRATCH, RankingTrainer } from '../../../src/tools/training/fineTune/rankingTrainer';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { Random } from '../../../src/tools/data/random';
import { randomParameters, WORDS } from './tinyModels';

const folder = mkdtempSync(join(tmpdir(), 'gloss-presets-'));
after(() => rmSync(folder, { recursive: true }));

// No query shares a word with any answer, so only training can tell which is right.
const QUERIES = [0, 1, 2, 3].map((at) => ({ ids: [2 * at, 2 * at + 1], idf: [1, 1] }));
const ANSWERS = [0, 1, 2, 3].map((at) => [0, 1, 2, 3].map((offset) => 8 + 4 * at + offset));
const EXAMPLES = QUERIES.map((query, at) => ({ query, positive: ANSWERS[at], negatives: ANSWERS.toSpliced(at, 1) }));
const textOf = (ids) => ids.map((id) => WORDS[id]).join(' ');

const root = join(folder, 'workspace');
mkdirSync(root);
ANSWERS.forEach((ids, at) => writeFileSync(join(root, `${at}.md`), textOf(ids)));

test('the published presets have the published sizes', () => {
  const direction = (name) => ({ [`${name}.kernel`]: [100, 200], [`${name}.bias`]: [200] });
  const mlp = (inputs) => ({
    'hidden.kernel': [inputs, 200],
    'hidden.bias': [200],
    'output.kernel': [200, 1],
    'output.bias': [1],
  });
  const both = { ...direction('forward'), ...direction('backward') };
  const check = (name, shapes) => assert.deepEqual(weightShapes(PRESETS[name]), shapes);
  check('lstm-rnn', { ...direction('forward'), ...mlp(1) });
  check('mv-lstm-cosine', { ...both, ...mlp(5) });
  check('mv-lstm-bilinear', { ...both, 'interaction.matrices': [100, 100], 'interaction.bias': [1], ...mlp(5) });
  const tensor = { 'interaction.matrices': [100, 500], 'interaction.query': [100, 5], 'interaction.passage': [100, 5] };
  check('mv-lstm-tensor', { ...both, ...tensor, 'interaction.bias': [5], ...mlp(25) });
});

for (const [name, config] of Object.entries(PRESETS)) {
  test(`${name} overfits a tiny set, and ranks it so once saved, through --model`, async () => {
    const random = new Random(1);
    const parameters = freshParameters(config, modelOf(randomParameters(PRESETS.gloss)), random);
    const trainer = new RankingTrainer(parameters, { ...FROM_SCRATCH, negativesAQuery: 3 }, random);
    const losses = [trainer.epoch(EXAMPLES)];
    while (losses.at(-1) > 0 && losses.length < 100) losses.push(trainer.epoch(EXAMPLES));
    assert.ok(losses[0] > 0.5, `it began at ${losses[0]}`);
    assert.equal(losses.at(-1), 0);

    const [trained, saved] = [modelOf(parameters), join(folder, name)];
    await saveModel(trained, saved);
    const loaded = await loadModel(saved);
    assert.deepEqual(loaded.config, config);
    const scoresOf = (model) => new GraphMatcher(model, 'test').match(QUERIES[0], ANSWERS).map(({ score }) => score);
    assert.deepEqual(scoresOf(loaded), scoresOf(trained));

    const options = [
      '--root',
      root,
      '--model',
      saved,
      '--cache-dir',
      join(folder, 'cache'),
      '--json',
      '--queries',
      '-',
    ];
    const input = QUERIES.map(({ ids }) => textOf(ids)).join('\n');
    const output = execFileSync(process.execPath, [require.resolve('#dist/cli.js'), 'search', ...options], { input });
    const responses = output.toString().trim().split('\n');
    assert.deepEqual(
      responses.map((line) => JSON.parse(line).hits[0].path),
      ['0.md', '1.md', '2.md', '3.md'],
    );
  });
}
