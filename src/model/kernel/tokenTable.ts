import type { Model } from '../model';
import type { Kernel } from './kernel';

/** Room for about 4,300 of the shipped model's word pieces, which is most of what one workspace uses. */
const BYTES = 10 * 2 ** 20;

/** The kernel's records of the word pieces met lately. A record for every piece would take 100 MB. */
export class TokenTable {
  private readonly start: number;
  private readonly bytes: number;
  /** One more than each word piece's slot; 0 for none. */
  private readonly slotOf: Int32Array;
  private readonly idAt: Int32Array;
  /** The batch that last used each slot. The search for a free slot resets it to 0 as it passes. */
  private readonly usedIn: Float64Array;
  private hand = 0;
  private batch = 1;
  private added: number[] = [];

  /** `atLeast` is the most word pieces that a batch can hold. */
  constructor(
    private readonly kernel: Kernel,
    private readonly model: Model,
    atLeast: number,
    budget = BYTES,
  ) {
    this.bytes = kernel.tokenBytes();
    const capacity = Math.max(atLeast, Math.floor(budget / this.bytes));
    this.start = kernel.reserve(capacity * this.bytes);
    this.slotOf = new Int32Array(model.rowScales.length);
    this.idAt = new Int32Array(capacity).fill(-1);
    this.usedIn = new Float64Array(capacity);
  }

  /** Writes where each piece's record lies. They hold nothing before `prepare`, and may move after it. */
  locate(ids: ArrayLike<number>, length: number, into: Int32Array, offset: number): void {
    for (let at = 0; at < length; at++) {
      const slot = (this.slotOf[ids[at]] || this.add(ids[at])) - 1;
      this.usedIn[slot] = this.batch;
      into[offset + at] = this.start + slot * this.bytes;
    }
  }

  /** Fills the records that are new, and ends the batch. */
  prepare(): void {
    const { kernel, model, added } = this;
    const size = model.config.embeddingSize;
    const { buffer } = kernel.memory;
    const [shorts, floats] = [new Int16Array(buffer), new Float32Array(buffer)];
    const list = new Int32Array(buffer, kernel.newTokens.value);
    const header = kernel.HEADER.value;
    for (let at = 0; at < added.length; at++) {
      const id = this.idAt[added[at]];
      const token = (list[at] = this.start + added[at] * this.bytes);
      floats[token / 4] = model.rowScales[id];
      floats[token / 4 + 1] = Math.exp(model.logPieceWeights[id]);
      shorts.set(model.table.subarray(id * size, (id + 1) * size), (token + header) / 2);
    }
    kernel.prepareTokens(added.length);
    this.added = [];
    this.batch++;
  }

  clear(): void {
    this.slotOf.fill(0);
    this.idAt.fill(-1);
    this.usedIn.fill(0);
    this.hand = 0;
  }

  /** Clock replacement: `hand` circles the slots, and takes the first that was not used since its last round. */
  private add(id: number): number {
    const { usedIn } = this;
    for (; usedIn[this.hand]; this.hand = (this.hand + 1) % usedIn.length) {
      if (usedIn[this.hand] !== this.batch) usedIn[this.hand] = 0;
    }
    const slot = this.hand;
    if (this.idAt[slot] >= 0) this.slotOf[this.idAt[slot]] = 0;
    this.idAt[slot] = id;
    this.added.push(slot);
    return (this.slotOf[id] = slot + 1);
  }
}
