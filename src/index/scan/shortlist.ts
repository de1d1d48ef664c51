import { passageAt, type PassageRef } from '../passageRef';
import type { Part } from '../store/part';

const BINS_PER_UNIT = 256;
/** Scores lie between -2 and 2. */
const BINS_PER_TIER = 4 * BINS_PER_UNIT;
const TOP_TIER = 15;
const BIN_COUNT = (TOP_TIER + 1) * BINS_PER_TIER;

/**
 * Keeps the best of the passages offered, without sorting them. Scores fall into bins, and a bin is kept or dropped
 * whole, so the result does not depend on the order of the offers.
 */
export class Shortlist {
  /** The lowest bin kept; 0 while nothing has been dropped. */
  floor = 0;
  private readonly counts = new Uint32Array(BIN_COUNT);
  private kept = 0;
  private readonly parts: Part[] = [];
  private readonly slots: number[] = [];
  private readonly bins: number[] = [];

  /** Keeps at least `wanted`. An earlier shortlist's floor as `ceiling` leaves out what that one kept. */
  constructor(
    private readonly wanted: number,
    private readonly ceiling = BIN_COUNT,
  ) {}

  /** A passage without exact terms that scores less need not be offered. */
  get leastScore(): number {
    return this.floor ? (this.floor - 1) / BINS_PER_UNIT - 2 : -Infinity;
  }

  offer(part: Part, slot: number, exact: number, score: number): void {
    const step = Math.max(0, Math.min(BINS_PER_TIER - 1, ((score + 2) * BINS_PER_UNIT) | 0));
    const bin = Math.min(exact, TOP_TIER) * BINS_PER_TIER + step;
    if (bin < this.floor || bin >= this.ceiling) return;
    this.parts.push(part);
    this.slots.push(slot);
    this.bins.push(bin);
    this.counts[bin]++;
    this.kept++;
    while (this.kept - this.counts[this.floor] >= this.wanted) this.kept -= this.counts[this.floor++];
  }

  passages(): PassageRef[] {
    const passages: PassageRef[] = [];
    this.bins.forEach((bin, at) => bin >= this.floor && passages.push(passageAt(this.parts[at], this.slots[at])));
    return passages;
  }
}
