import { Column } from './column';

const BUCKET_MASK = 0x3fff;

/** Links the slots whose fingerprints end in the same bits, so that finding a passage's copies takes no scan. */
export class FingerprintChains {
  /** Each holds a slot plus one, and 0 at a chain's end. */
  private readonly latest = new Int32Array(BUCKET_MASK + 1);
  private readonly previous = new Column(Int32Array);

  /** `fingerprints` has two numbers a slot. It may grow between calls, and must not change otherwise. */
  visit(fingerprints: Int32Array, slotCount: number, fingerprint: number, visit: (slot: number) => void): void {
    const { latest } = this;
    const firstNew = this.previous.extend(slotCount - this.previous.length);
    const previous = this.previous.data;
    for (let slot = firstNew; slot < slotCount; slot++) {
      const bucket = fingerprints[2 * slot] & BUCKET_MASK;
      previous[slot] = latest[bucket];
      latest[bucket] = slot + 1;
    }
    const low = fingerprint | 0;
    for (let link = latest[low & BUCKET_MASK]; link; link = previous[link - 1])
      if (fingerprints[2 * link - 2] === low) visit(link - 1);
  }
}
