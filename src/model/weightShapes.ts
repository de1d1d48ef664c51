import { featureCount, positionSize, sliceCount, stateSize, type ModelConfig } from './config';

/** Row-major values by name, for every weight but the table. */
export type ModelWeights = Record<string, Float32Array>;

export const DIRECTIONS = ['forward', 'backward'] as const;

/** The name and shape of each weight that a configuration has besides its table, in the order of the weights file. */
export function weightShapes(config: ModelConfig): Record<string, number[]> {
  const { lstm, embeddingSize, interaction, hiddenUnits } = config;
  const [states, position, slices] = [stateSize(config), positionSize(config), sliceCount(config)];
  const shapes: Record<string, number[]> = {};
  if (lstm) {
    for (const direction of DIRECTIONS.slice(0, lstm.directions)) {
      // Rows: the input, then the previous state. Columns: the input gate, forget gate, candidate and output gate.
      shapes[`${direction}.kernel`] = [lstm.inputSize + lstm.units, 4 * lstm.units];
      shapes[`${direction}.bias`] = [4 * lstm.units];
    }
  }
  if (config.position === 'sum') shapes['position.meanGain'] = [1];
  if (config.position === 'sum' && lstm) shapes['position.projection'] = [states, embeddingSize];
  if (config.textVectors && lstm) {
    shapes['summary.gate'] = [states, 1];
    shapes['summary.projection'] = [states, embeddingSize];
  }
  if (interaction.kind !== 'cosine') {
    shapes['interaction.matrices'] = [position, slices * position];
    shapes['interaction.bias'] = [slices];
  }
  if (interaction.kind === 'tensor') {
    shapes['interaction.query'] = [position, slices];
    shapes['interaction.passage'] = [position, slices];
  }
  if (config.perPositionK) shapes['query.gate'] = [position, 1];
  shapes['hidden.kernel'] = [featureCount(config), hiddenUnits];
  shapes['hidden.bias'] = [hiddenUnits];
  shapes['output.kernel'] = [hiddenUnits, 1];
  shapes['output.bias'] = [1];
  if (config.shortcut) shapes['output.shortcut'] = [featureCount(config), 1];
  return shapes;
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}
