import { DIRECTIONS } from '../../../model/weightShapes';
import { Random } from '../../data/random';
import type { Masks } from './learner';
import { initialWeights, type Parameters } from './parameters';

/**
 * The same model with more LSTM units. Nothing reads the new ones yet, so every score stays as it was. `added` marks
 * the weights that lead into them, and from them into the positions.
 */
export function widened(parameters: Parameters, units: number): { parameters: Parameters; added: Masks } {
  const { lstm } = parameters.config;
  if (!lstm) return { parameters, added: {} };
  const config = { ...parameters.config, lstm: { ...lstm, units } };
  const fresh = initialWeights(config, new Random(6));
  const weights = { ...parameters.weights };
  const added: Masks = {};
  // A weight is a series of runs, one for each gate of a row or for each direction. Each run keeps its start.
  const widen = (name: string, runLength: number): void => {
    const [before, after] = [parameters.weights[name], fresh[name]];
    const kept = (runLength * lstm.units) / units;
    weights[name] = after.map((value, at) =>
      at % runLength < kept ? (before[Math.floor(at / runLength) * kept + (at % runLength)] ?? 0) : value,
    );
    if (!name.startsWith('summary')) added[name] = Uint8Array.from(after, (_, at) => Number(at % runLength >= kept));
  };
  for (const direction of DIRECTIONS.slice(0, lstm.directions)) {
    for (const name of [`${direction}.kernel`, `${direction}.bias`]) widen(name, units);
  }
  for (const name of ['position.projection', 'summary.gate', 'summary.projection'])
    widen(name, fresh[name].length / lstm.directions);
  return { parameters: { ...parameters, config, weights }, added };
}
