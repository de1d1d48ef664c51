import { featureCount, positionSize, sliceCount, type ModelConfig } from '../../../model/config';
import type { Model } from '../../../model/model';
import type { ModelWeights } from '../../../model/weightShapes';
import { GlossError } from '../../../common/errors';
import { initialWeights, type Parameters } from '../learn/parameters';
import type { Random } from '../../data/random';

/** What is left of the random interaction weights beside the identity: enough to tell a tensor's slices apart. */
const INTERACTION_NOISE = 0.3;

/**
 * A configuration's starting point: the vocabulary of `source` and the leading dimensions of its table, which hold the
 * most, as the pre-trained embeddings; random weights for the rest.
 */
export function freshParameters(config: ModelConfig, source: Model, random: Random): Parameters {
  const [size, sourceSize] = [config.embeddingSize, source.config.embeddingSize];
  if (size > sourceSize) {
    const problem = `This preset needs embeddings of ${size} dimensions, and the model to start from has ${sourceSize}.`;
    throw new GlossError('bad-input', `${problem} Leave out --from or --preset.`);
  }
  const table = new Float32Array(source.rowScales.length * size);
  source.rowScales.forEach((scale, id) => {
    for (let d = 0; d < size; d++) table[id * size + d] = source.table[id * sourceSize + d] * scale;
  });
  const weights = initialWeights(config, random);
  startNearDotProduct(config, weights);
  startRising(config, weights);
  return { config, pieces: source.pieces, table, logPieceWeights: source.logPieceWeights.slice(), weights };
}

/** A random matrix hides that two positions are alike, and a few thousand pairs do not teach it that again. */
function startNearDotProduct(config: ModelConfig, weights: ModelWeights): void {
  if (config.interaction.kind === 'cosine') return;
  const [size, slices] = [positionSize(config), sliceCount(config)];
  for (const name of Object.keys(weights).filter((name) => name.startsWith('interaction.'))) {
    weights[name] = weights[name].map((value) => value * INTERACTION_NOISE);
  }
  for (let row = 0; row < size; row++) {
    for (let slice = 0; slice < slices; slice++)
      weights['interaction.matrices'][(row * slices + slice) * size + row] += 1;
  }
  // A tensor's cell learns only while it is above 0.
  if (config.interaction.kind === 'tensor') weights['interaction.bias'].fill(1);
}

/** Gives each hidden unit one sign, in and out. Otherwise half of all seeds begin by preferring the worse match. */
function startRising(config: ModelConfig, weights: ModelWeights): void {
  const units = config.hiddenUnits;
  const signed = (value: number, at: number): number => Math.abs(value) * ((at % units) % 2 ? -1 : 1);
  // Weights of one sign add up, where random ones would cancel.
  const shrink = 1 / Math.sqrt(featureCount(config));
  weights['hidden.kernel'] = weights['hidden.kernel'].map((value, at) => signed(value, at) * shrink);
  weights['output.kernel'] = weights['output.kernel'].map(signed);
}
