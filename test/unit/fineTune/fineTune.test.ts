import assert from 'node:assert/strict';
import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, mock, test } from 'node:test';
import { PRESETS } from '../../../src/model/config';
import { loadModel, saveModel } from '../../../src/model/model';
import { GlossError } from '../../../src/common/errors';
import { fineTune } from '../../../src/tools/training/fineTune/fineTune';
import { replaceFolder } from '../../../src/tools/training/fineTune/outFolder';
import { initialWeights, modelOf, parametersOf } from '../../../src/tools/training/learn/parameters';
import { assertClose, randomParameters, WORDS } from '../graph/tinyModels';
import { Random } from '../../../src/tools/data/random';

const folder = mkdtempSync(join(tmpdir(), 'gloss-fine-tune-'));
const [pairs, from] = [join(folder, 'pairs.jsonl'), join(folder, 'from')];
const config = { ...PRESETS.gloss, embeddingSize: 64, lstm: { inputSize: 8, units: 4, directions: 2 } };
const source = modelOf(
  { ...randomParameters(config), weights: initialWeights(config, new Random(1)) },
  { faq: [1, 2] },
);

before(async () => {
  mock.method(console, 'error', () => {});
  mock.method(console, 'log', () => {});
  await saveModel(source, from);
  // A team's own jargon: each of six words stands for another, and the rest of a question is noise.
  const rows = WORDS.slice(0, 6).flatMap((jargon, at) =>
    WORDS.slice(12).map((noise) => JSON.stringify({ query: `${jargon} ${noise}`, positive: WORDS[6 + at] })),
  );
  writeFileSync(pairs, rows.join('\n'));
});
after(() => rmSync(folder, { recursive: true }));

const contentsOf = (dir) => readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), 'latin1')]);

test('it learns from a file without negatives, raises held-out MRR, and writes a model with a card', async () => {
  const out = join(folder, 'new', 'tuned');
  const result = await fineTune({ pairs, from, out, epochs: 8 });
  assert.ok(result.before < 0.7 && result.after > 0.9, `${result.before} before, ${result.after} after`);
  const tuned = await loadModel(out);
  assert.deepEqual([tuned.config, tuned.calibration], [config, {}]);
  for (const [name, values] of Object.entries(tuned.weights)) {
    // A score's offset cancels in the hinge.
    if (name !== 'output.bias') assert.notDeepEqual(values, source.weights[name], `${name} was not trained`);
  }
  assert.ok(readFileSync(join(out, 'README.md'), 'utf8').includes(`${result.after.toFixed(3)} after`));

  const again = await fineTune({ pairs, from: out, out, epochs: 1 });
  assert.equal(again.before, result.after);
  assert.deepEqual(readdirSync(join(folder, 'new')), ['tuned']);
});

test('the new model gets its own calibration, and is still written where that cannot be fetched', async () => {
  const [wide, out] = [join(folder, 'wide'), join(folder, 'calibrated')];
  await saveModel(modelOf(randomParameters(PRESETS.gloss), { faq: [1, 2] }), wide);
  async function check(calibrate, expected, onCard) {
    await fineTune({ pairs, from: wide, out, epochs: 0, calibrate });
    assert.deepEqual((await loadModel(out)).calibration, expected);
    assert.match(readFileSync(join(out, 'README.md'), 'utf8'), onCard);
  }
  await check(async () => ({ faq: [3] }), { faq: [3] }, /was fitted/);
  await check(() => Promise.reject(new GlossError('bad-input', 'Could not fetch.')), {}, /not calibrated/);
});

test('a preset starts from the leading dimensions of the table', async () => {
  const out = join(folder, 'preset');
  await fineTune({ pairs, from, out, preset: 'lstm-rnn', epochs: 0 });
  const started = parametersOf(await loadModel(out));
  assert.deepEqual(started.config, PRESETS['lstm-rnn']);
  assertClose(started.table.subarray(50, 100), parametersOf(source).table.subarray(64, 114), 'row 1', 0.01);
});

test('a failed run leaves --out as it was', async () => {
  const parent = mkdtempSync(join(folder, 'failed-'));
  const out = join(parent, 'model');
  await saveModel(source, out);
  const contents = contentsOf(out);
  const check = (options, message) =>
    assert.rejects(fineTune({ pairs, from, out, ...options }), { name: 'GlossError', message });
  writeFileSync(join(folder, 'bad.jsonl'), `${readFileSync(pairs)}\n{`);
  await check({ pairs: join(folder, 'bad.jsonl') }, /line 73/);
  await check({ preset: 'toString' }, /no preset "toString".*lstm-rnn/);
  await check({ preset: 'gloss' }, /256 dimensions/);
  await check({ from: join(folder, 'gone') }, /cannot be loaded/);
  const failToWrite = async (dir) => {
    writeFileSync(join(dir, 'weights.bin'), 'half');
    throw new Error('disk full');
  };
  await assert.rejects(replaceFolder(out, 'A card', failToWrite), /disk full/);
  assert.deepEqual([contentsOf(out), readdirSync(parent)], [contents, ['model']]);
});

test('it never replaces what is not a model', async () => {
  const check = (out, message) => assert.rejects(fineTune({ pairs, from, out }), { name: 'GlossError', message });
  const [docs, mixed] = [join(folder, 'docs'), join(folder, 'mixed')];
  mkdirSync(docs);
  writeFileSync(join(docs, 'README.md'), 'Ours');
  await check(docs, /holds README\.md/);
  await saveModel(source, mixed);
  writeFileSync(join(mixed, 'notes.txt'), 'Ours');
  await check(mixed, /holds notes\.txt/);
  await check(pairs, /cannot be written/);
  await check(join(pairs, 'inside'), /cannot be written/);
});

test('a private folder stays private, and so do private weights', { skip: process.platform === 'win32' }, async () => {
  const out = join(folder, 'private');
  const modes = () => ['.', 'weights.bin', 'README.md'].map((name) => statSync(join(out, name)).mode & 0o777);
  mkdirSync(out, { mode: 0o700 });
  await fineTune({ pairs, from, out, epochs: 0 });
  assert.deepEqual(modes(), [0o700, 0o600, 0o600]);
  chmodSync(out, 0o755);
  chmodSync(join(out, 'README.md'), 0o644);
  await fineTune({ pairs, from, out, epochs: 0 });
  assert.deepEqual(modes(), [0o755, 0o600, 0o644]);
});

test('its own card is replaced, and a README that the user wrote or edited is kept', async () => {
  const out = join(folder, 'described');
  const read = (name) => readFileSync(join(out, name), 'utf8');
  await fineTune({ pairs, from, out, epochs: 1 });
  await fineTune({ pairs, from, out, epochs: 0 });
  assert.match(read('README.md'), /0 epochs/);
  for (const change of [appendFileSync, writeFileSync]) {
    change(join(out, 'README.md'), 'Ask the support team before sharing this.');
    const theirs = read('README.md');
    await fineTune({ pairs, from, out, epochs: 1 });
    assert.equal(read('README.md'), theirs);
    assert.match(read('MODEL_CARD.md'), /1 epoch/);
  }
  appendFileSync(join(out, 'MODEL_CARD.md'), 'Ours');
  await assert.rejects(fineTune({ pairs, from, out }), /holds MODEL_CARD\.md/);
});
