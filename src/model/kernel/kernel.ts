import type { ModelConfig } from '../config';
import type { Model } from '../model';
import { DIRECTIONS } from '../weightShapes';
import { instantiate, type Address, type Constant } from './instantiate';

/** The kernel reads no more of a text than this, as in assembly/layout.ts. */
export const MOST_POSITIONS = 128;

/** The exports of assembly/matcher.ts, where each is explained. */
export interface Kernel {
  memory: WebAssembly.Memory;
  BATCH: Constant;
  HEADER: Constant;
  reserve(bytes: number): Address;

  configure(embeddingSize: number, units: number, directions: number): void;
  loadDirection(direction: number, inputSize: number, kernel: Address, bias: Address): void;
  loadPositions(meanGain: number, projection: Address): void;
  loadSummary(gate: Address, projection: Address): void;

  tokenBytes(): number;
  newTokens: Constant;
  prepareTokens(count: number): void;

  textBytes(length: number): number;
  batchTexts: Constant;
  batchLengths: Constant;
  batchTokens: Constant;
  encode(count: number): void;

  queryGates: Constant;
  setQuery(text: Address, length: number, gate: Address): void;

  keys: Constant;
  positionKeys: Constant;
  globalKeys: Constant;
  interact(text: Address, length: number): void;
  poolPositions(length: number, k: number): void;
  poolGlobally(length: number, k: number): void;
  meanCosine(text: Address): number;
  summaryCosine(text: Address): number;
}

/** The kernel runs the shipped form of the model, at any size that fills its vectors. */
export function kernelRuns({ position, positions, interaction, embeddingSize, lstm }: ModelConfig): boolean {
  const sizes = lstm ? [embeddingSize, lstm.inputSize, lstm.units] : [embeddingSize];
  return position === 'sum' && positions === 'all' && interaction.kind === 'cosine' && !sizes.some((size) => size % 16);
}

/** An instance of its own, with the model's weights. */
export function loadKernel({ config, weights }: Model): Kernel {
  const kernel = instantiate<Kernel>('matcher');
  const copyOf = (name: string): Address => copyInto(kernel, weights[name]);
  const { lstm } = config;
  kernel.configure(config.embeddingSize, lstm?.units ?? 0, lstm?.directions ?? 0);
  DIRECTIONS.slice(0, lstm?.directions ?? 0).forEach((name, direction) =>
    kernel.loadDirection(direction, lstm?.inputSize ?? 0, copyOf(`${name}.kernel`), copyOf(`${name}.bias`)),
  );
  kernel.loadPositions(weights['position.meanGain'][0], lstm ? copyOf('position.projection') : 0);
  if (lstm && config.textVectors) kernel.loadSummary(copyOf('summary.gate'), copyOf('summary.projection'));
  return kernel;
}

export function copyInto(kernel: Kernel, floats: Float32Array): Address {
  const address = kernel.reserve(floats.byteLength);
  new Float32Array(kernel.memory.buffer, address).set(floats);
  return address;
}
