import type { ModelConfig } from '../../../src/model/config';
import type { Model } from '../../../src/model/model';
import { sizeOf, weightShapes } from '../../../src/model/weightShapes';
import { WordPieces } from '../../../src/text/wordPieces';
import { modelOf } from '../../../src/tools/training/learn/parameters';
import { Random } from '../../../src/tools/data/random';

/** No weight is 0, and each is large enough that leaving it out would show. `gain` drives the LSTM harder. */
export function randomModel(config: ModelConfig, rows: number, gain = 1): Model {
  const random = new Random(7);
  const uniform = (count, bound) => new Float32Array(count).map(() => (2 * random.next() - 1) * bound);
  const weights = Object.entries(weightShapes(config)).map(([name, shape]) => {
    const bound = shape.length > 1 ? 2.5 / Math.sqrt(shape[0]) : 0.8;
    return [name, uniform(sizeOf(shape), /^(forward|backward)/.test(name) ? bound * gain : bound)];
  });
  const rowSizes = uniform(rows, 1.5).map(Math.exp);
  const size = config.embeddingSize;
  return modelOf({
    config,
    pieces: new WordPieces(Array.from({ length: rows }, (_, id) => `w${id}`)),
    table: uniform(rows * size, 0.4).map((value, at) => value * rowSizes[Math.floor(at / size)]),
    logPieceWeights: uniform(rows, 2),
    weights: Object.fromEntries(weights),
  });
}
