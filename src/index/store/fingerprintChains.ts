const BUCKET_MASK = 0x3fff;

/** Links the slots whose fingerprints end in the same bits, so that finding a passage's copies takes no scan. */
export class FingerprintChains {
  /** Each holds a slot plus one, and 0 at a chain's end. */
  private readonly latest = new Int32Array(BUCKET_MASK + 1);
  private previous = new Int32Array(0);
  private linked = 0;

  /** `fingerprints` has two numbers a slot. It may grow between calls, and must not change otherwise. */
  visit(fingerprints: Int32Array, slotCount: number, fingerprint: number, visit: (slot: number) => void): void {
    if (this.linked < slotCount) this.link(fingerprints, slotCount);
    const { latest, previous } = this;
    const low = fingerprint | 0;
    for (let link = latest[low & BUCKET_MASK]; link; link = previous[link - 1])
      if (fingerprints[2 * link - 2] === low) visit(link - 1);
  }

  private link(fingerprints: Int32Array, slotCount: number): void {
    if (this.previous.length < slotCount) {
      const grown = new Int32Array(fingerprints.length / 2);
      grown.set(this.previous);
      this.previous = grown;
    }
    const { latest, previous } = this;
    for (let slot = this.linked; slot < slotCount; slot++) {
      const bucket = fingerprints[2 * slot] & BUCKET_MASK;
      previous[slot] = latest[bucket];
      latest[bucket] = slot + 1;
    }
    this.linked = slotCount;
  }
}
