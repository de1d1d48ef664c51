import type { ModelConfig } from '../../../model/config';
import { withId, type Model } from '../../../model/model';
import { quantizeRow } from '../../../model/quantize';
import { sizeOf, weightShapes, type ModelWeights } from '../../../model/weightShapes';
import type { WordPieces } from '../../../text/wordPieces';
import type { Random } from '../../data/random';

/** A model under training: as `Model`, with its table in full precision. */
export interface Parameters {
  config: ModelConfig;
  pieces: WordPieces;
  table: Float32Array;
  logPieceWeights: Float32Array;
  weights: ModelWeights;
}

export function parametersOf({ config, pieces, table, rowScales, logPieceWeights, weights }: Model): Parameters {
  const floats = new Float32Array(table.length);
  for (let at = 0; at < floats.length; at++) floats[at] = table[at] * rowScales[Math.floor(at / config.embeddingSize)];
  const copies = Object.entries(weights).map(([name, values]) => [name, values.slice()]);
  return {
    config,
    pieces,
    table: floats,
    logPieceWeights: logPieceWeights.slice(),
    weights: Object.fromEntries(copies),
  };
}

export function modelOf(parameters: Parameters, calibration: Model['calibration'] = {}): Model {
  const size = parameters.config.embeddingSize;
  const table = new Int8Array(parameters.table.length);
  const rowScales = parameters.logPieceWeights.map((_, id) =>
    quantizeRow(parameters.table.subarray(id * size, (id + 1) * size), table, id * size),
  );
  return withId({ ...parameters, table, rowScales, calibration });
}

/** Weights to start from. With a shortcut, the first score is the mean best cosine, and the LSTM adds nothing yet. */
export function initialWeights(config: ModelConfig, random: Random): ModelWeights {
  const startsAtZero = (name: string): boolean =>
    /\.(bias|gate|projection|shortcut)$/.test(name) || (name === 'output.kernel' && config.shortcut);
  const weights: ModelWeights = {};
  for (const [name, shape] of Object.entries(weightShapes(config))) {
    const bound = startsAtZero(name) ? 0 : Math.sqrt(6 / (shape[0] + (shape[1] ?? 0)));
    weights[name] = new Float32Array(sizeOf(shape)).map(() => (2 * random.next() - 1) * bound);
  }
  // An open forget gate lets gradients reach far back from the first step.
  const units = config.lstm?.units ?? 0;
  for (const name of ['forward.bias', 'backward.bias']) weights[name]?.fill(1, units, 2 * units);
  weights['position.meanGain']?.fill(0.3);
  weights['output.shortcut']?.fill(1, 0, 1);
  return weights;
}
