import { Column } from './column';

const BUCKET_MASK = 0xffff;

/** Links the slots whose fingerprints end in the same 16 bits, so that finding a passage's copies takes no scan. */
export class FingerprintChains {
  /** Each holds a slot plus one, and 0 at a chain's end. */
  private readonly latest = new Int32Array(BUCKET_MASK + 1);
  private readonly previous = new Column(Int32Array);

  /** Two numbers a slot. The column may grow, and must not change otherwise. */
  constructor(private readonly fingerprints: Column<Int32Array>) {}

  /** Every slot with this fingerprint, removed ones too, and a few with others. */
  slotsLike(fingerprint: number): number[] {
    const { latest, previous, fingerprints } = this;
    while (2 * previous.length < fingerprints.length) {
      const bucket = fingerprints.data[2 * previous.length] & BUCKET_MASK;
      previous.push(latest[bucket]);
      latest[bucket] = previous.length;
    }
    const slots: number[] = [];
    for (let link = latest[fingerprint & BUCKET_MASK]; link; link = previous.data[link - 1]) slots.push(link - 1);
    return slots;
  }
}
