import { featureCount } from '../config';
import { type Matcher, type MatchQuery, type MatchResult, type PooledCell } from '../matcher';
import type { Model } from '../model';
import { Encoder, type EncoderOptions } from './encoder';
import { copyInto, loadKernel, MOST_POSITIONS, type Kernel } from './kernel';

/** The matcher on the WebAssembly SIMD kernel, for the configurations of `kernelRuns`. */
export class KernelMatcher implements Matcher {
  readonly backend = 'SIMD kernel (WASM)';
  private readonly kernel: Kernel;
  private readonly encoder: Encoder;
  private readonly gate: number;
  private readonly keys: Int32Array;
  private readonly positionKeys: Int32Array;
  private readonly globalKeys: Int32Array;
  private readonly features: Float64Array;

  constructor(
    private readonly model: Model,
    options: EncoderOptions = {},
  ) {
    const kernel = (this.kernel = loadKernel(model));
    this.gate = copyInto(kernel, model.weights['query.gate'] ?? new Float32Array(model.config.embeddingSize));
    this.encoder = new Encoder(kernel, model, options);
    // Nothing is reserved from here on, so the memory no longer moves.
    this.keys = new Int32Array(kernel.memory.buffer, kernel.keys.value);
    this.positionKeys = new Int32Array(kernel.memory.buffer, kernel.positionKeys.value);
    this.globalKeys = new Int32Array(kernel.memory.buffer, kernel.globalKeys.value);
    this.features = new Float64Array(featureCount(model.config));
  }

  match(query: MatchQuery, passages: ArrayLike<number>[]): MatchResult[] {
    const queryLength = this.setQuery(query);
    const weights = this.weigh(query, queryLength);
    const results = new Array<MatchResult>(passages.length);
    this.encoder.encode(passages, (at, text, length) => {
      this.kernel.interact(text, length);
      const pooled = this.pool(text, length, queryLength, weights);
      results[at] = { score: this.mlp(), pooled, weights };
    });
    return results;
  }

  interactions(query: MatchQuery, passage: ArrayLike<number>): Float32Array {
    const queryLength = this.setQuery(query);
    const matrix = new Float32Array(query.ids.length * passage.length);
    this.encoder.encode([passage], (_, text, length) => {
      this.kernel.interact(text, length);
      for (let at = 0; at < length; at++) {
        for (let row = 0; row < queryLength; row++) {
          matrix[row * passage.length + at] = valueOf(this.keys[at * MOST_POSITIONS + row]);
        }
      }
    });
    return matrix;
  }

  /** Empties the caches of word pieces and passages, for a benchmark. */
  forget(): void {
    this.encoder.forget();
  }

  /** The kernel's memory goes with this object. */
  dispose(): void {}

  private setQuery({ ids }: MatchQuery): number {
    let queryLength = 0;
    this.encoder.encode([ids], (_, text, length) => this.kernel.setQuery(text, (queryLength = length), this.gate));
    return queryLength;
  }

  private weigh({ ids, idf }: MatchQuery, length: number): Float32Array {
    const gates = new Float32Array(this.kernel.memory.buffer, this.kernel.queryGates.value, length);
    const rarities = Array.from(gates, (gate, at) => (this.model.config.perPositionK ? idf[at] * Math.exp(gate) : 1));
    const total = rarities.reduce((sum, rarity) => sum + rarity, 1e-12);
    return new Float32Array(ids.length).map((_, at) => (rarities[at] ?? 0) / total);
  }

  /** Fills `features`, and returns the cells that went into them. */
  private pool(text: number, length: number, queryLength: number, weights: Float32Array): PooledCell[] {
    const { kernel, features, positionKeys, globalKeys } = this;
    const { perPositionK, globalK, textVectors } = this.model.config;
    const ranks = Math.min(perPositionK, length);
    const globalRanks = Math.min(globalK, length * queryLength);
    kernel.poolPositions(length, ranks);
    kernel.poolGlobally(length, globalRanks);

    const pooled: PooledCell[] = [];
    features.fill(0);
    for (let row = 0; row < queryLength; row++) {
      for (let rank = 0; rank < ranks; rank++) {
        const cell = cellOf(positionKeys[rank * MOST_POSITIONS + row]);
        features[rank] += weights[row] * cell.value;
        pooled.push(cell);
      }
    }
    for (let rank = 0; rank < globalRanks; rank++) {
      const cell = cellOf(globalKeys[rank]);
      features[perPositionK + rank] = cell.value;
      if (!ranks || globalKeys[rank] < positionKeys[(ranks - 1) * MOST_POSITIONS + cell.queryPosition])
        pooled.push(cell);
    }
    if (textVectors) {
      features[perPositionK + globalK] = kernel.meanCosine(text);
      features[perPositionK + globalK + 1] = kernel.summaryCosine(text);
    }
    return pooled;
  }

  private mlp(): number {
    const { features } = this;
    const { weights, config } = this.model;
    const [hidden, bias, output] = [weights['hidden.kernel'], weights['hidden.bias'], weights['output.kernel']];
    const units = config.hiddenUnits;
    let score = weights['output.bias'][0];
    for (let unit = 0; unit < units; unit++) {
      let sum = bias[unit];
      for (let at = 0; at < features.length; at++) sum += features[at] * hidden[at * units + unit];
      if (sum > 0) score += sum * output[unit];
    }
    const shortcut = weights['output.shortcut'];
    if (config.shortcut) for (let at = 0; at < features.length; at++) score += features[at] * shortcut[at];
    return score;
  }
}

// assembly/pool.ts says what a key is.
function cellOf(key: number): PooledCell {
  return { queryPosition: (~key >> 7) & 127, passagePosition: ~key & 127, value: valueOf(key) };
}

function valueOf(key: number): number {
  return (key >> 14) / 2 ** 16;
}
