import type { ModelConfig } from '../../../model/config';
import { SINGLE_PIECES, type Examples } from '../examples';
import { initialWeights, type Parameters } from '../learn/parameters';
import { Random } from '../../data/random';

/** About the length of the teacher's own states, which suits the LSTM's gates and the learning rates. */
const STATE_LENGTH = 5;
/** A piece's state by itself counts as this many of its states in a text. */
const ALONE_COUNTS = 2;
/** A piece of this relative frequency starts with half the weight of a rare one. */
const HALF_WEIGHT_FREQUENCY = 0.001;

/** Each row starts as its word piece's mean state under the teacher. */
export function startingParameters(examples: Examples, config: ModelConfig): Parameters {
  const size = config.embeddingSize;
  const counts = new Float32Array(examples.pieces.vocabulary.length);
  const table = new Float32Array(counts.length * size);
  const state = new Float32Array(size);
  const add = (text: number, weight: number): void =>
    examples.idsOf(text).forEach((id, position) => {
      examples.copyState(text, position, state, 0);
      for (let d = 0; d < size; d++) table[id * size + d] += weight * state[d];
      counts[id] += weight;
    });
  for (const text of examples.textsOf((source) => source !== SINGLE_PIECES)) add(text, 1);
  for (const text of examples.textsOf((source) => source === SINGLE_PIECES)) add(text, ALONE_COUNTS);
  for (let at = 0; at < table.length; at++) table[at] *= STATE_LENGTH / counts[Math.floor(at / size)];

  const logPieceWeights = counts.map((count) => -Math.log1p(count / examples.ids.length / HALF_WEIGHT_FREQUENCY));
  return { config, pieces: examples.pieces, table, logPieceWeights, weights: initialWeights(config, new Random(1)) };
}
