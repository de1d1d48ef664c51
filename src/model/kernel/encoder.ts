import type { Model } from '../model';
import { MOST_POSITIONS, type Kernel } from './kernel';
import { TextStore } from './textStore';
import { TokenTable } from './tokenTable';

export interface EncoderOptions {
  /** False encodes every text anew, for a benchmark. */
  cachePassages?: boolean;
  /** The size of each of the two caches, in place of their own. Neither gets less than one batch needs. */
  cacheBytes?: number;
}

/** Gets the index of a text, the address of its record and its length. The record is valid during the call. */
type Visitor = (at: number, text: number, length: number) => void;

/** Takes texts through the kernel's LSTM, in batches of like length, unless it has them already. */
export class Encoder {
  private readonly batchSize: number;
  private readonly tokens: TokenTable;
  private readonly store: TextStore;
  private readonly caches: boolean;

  constructor(
    private readonly kernel: Kernel,
    model: Model,
    { cachePassages = true, cacheBytes }: EncoderOptions,
  ) {
    this.batchSize = kernel.BATCH.value;
    this.caches = cachePassages;
    this.tokens = new TokenTable(kernel, model, this.batchSize * MOST_POSITIONS, cacheBytes);
    this.store = new TextStore(kernel, this.batchSize * kernel.textBytes(MOST_POSITIONS), cacheBytes);
  }

  /** Visits each text once, in no set order. */
  encode(texts: ArrayLike<number>[], visit: Visitor): void {
    const missing: number[] = [];
    texts.forEach((ids, at) => {
      const text = this.caches ? this.store.find(ids, lengthOf(ids)) : undefined;
      if (text) visit(at, text, lengthOf(ids));
      else missing.push(at);
    });
    missing.sort((a, b) => texts[b].length - texts[a].length);
    for (let first = 0; first < missing.length; first += this.batchSize) {
      this.encodeBatch(texts, missing.slice(first, first + this.batchSize), visit);
    }
  }

  forget(): void {
    this.tokens.clear();
    this.store.clear();
  }

  private encodeBatch(texts: ArrayLike<number>[], batch: number[], visit: Visitor): void {
    const { kernel } = this;
    const addresses = new Int32Array(kernel.memory.buffer, kernel.batchTexts.value);
    const lengths = new Int32Array(kernel.memory.buffer, kernel.batchLengths.value);
    const tokens = new Int32Array(kernel.memory.buffer, kernel.batchTokens.value);
    batch.forEach((at, place) => {
      const length = (lengths[place] = lengthOf(texts[at]));
      addresses[place] = this.store.add(texts[at], length);
      this.tokens.locate(texts[at], length, tokens, place * MOST_POSITIONS);
    });
    this.tokens.prepare();
    kernel.encode(batch.length);
    batch.forEach((at, place) => visit(at, addresses[place], lengths[place]));
  }
}

function lengthOf(ids: ArrayLike<number>): number {
  return Math.min(ids.length, MOST_POSITIONS);
}
