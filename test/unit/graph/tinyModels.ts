import assert from 'node:assert/strict';
import { PRESETS } from '../../../src/model/config';
import { sizeOf, weightShapes } from '../../../src/model/weightShapes';
import { WordPieces } from '../../../src/text/wordPieces';
import { Random } from '../../../src/tools/data/random';

export const WORDS = `apple bridge candle desert engine forest garden harbor island jacket kettle ladder marble needle
  orange pencil quarry river saddle tunnel valley window yellow zebra`.split(/\s+/);

const shrunk = (config, changes = {}) => ({
  ...config,
  embeddingSize: 4,
  lstm: { ...config.lstm, inputSize: 3, units: 2 },
  interaction: config.interaction.slices ? { kind: 'tensor', slices: 2 } : config.interaction,
  hiddenUnits: 5,
  ...changes,
});

/** Every preset at a size that plain loops can check, and the combinations that no preset has. */
export const TINY_CONFIGS = {
  ...Object.fromEntries(Object.entries(PRESETS).map(([name, config]) => [name, shrunk(config)])),
  'gloss without an LSTM': shrunk(PRESETS.gloss, { lstm: null }),
  'gloss with a tensor': shrunk(PRESETS.gloss, { interaction: { kind: 'tensor', slices: 3 } }),
  'bilinear, per position only': shrunk(PRESETS['mv-lstm-bilinear'], { globalK: 0, perPositionK: 2 }),
  'last position, pooled both ways': shrunk(PRESETS['lstm-rnn'], { globalK: 2, perPositionK: 2 }),
};

/** No weight is zero, so that every term of every equation counts. */
export function randomParameters(config, seed = 1) {
  const random = new Random(seed);
  const values = (count) => Float32Array.from({ length: count }, () => 2 * random.next() - 1);
  const shapes = Object.entries(weightShapes(config));
  return {
    config,
    pieces: new WordPieces(WORDS),
    table: values(WORDS.length * config.embeddingSize),
    logPieceWeights: values(WORDS.length),
    weights: Object.fromEntries(shapes.map(([name, shape]) => [name, values(sizeOf(shape))])),
  };
}

export const queryOf = (ids) => ({ ids, idf: ids.map((id) => 1 + (id % 3)) });

export function assertClose(actual, expected, what = 'value', tolerance = 1e-4) {
  assert.equal(actual.length, expected.length, `${what}: length`);
  [...expected].forEach((value, at) => {
    const near = Math.abs(actual[at] - value) <= tolerance * Math.max(1, Math.abs(value));
    assert.ok(near, `${what} ${at}: ${actual[at]} is not ${value}`);
  });
}
