import { instantiate, type Address, type Constant } from './instantiate';

/** The exports of assembly/sketchScan.ts. */
interface ScanKernel {
  memory: WebAssembly.Memory;
  WINDOW: Constant;
  query: Constant;
  byDistance: Constant;
  sketches: Constant;
  groups: Constant;
  keywords: Constant;
  pinned: Constant;
  places: Constant;
  scores: Constant;
  reserve(bytes: number): Address;
  select(count: number, byGroup: Address, perKeyword: number, least: number): number;
}

/** A row's estimate is `byDistance[bits that differ] + perKeyword · keywords + byGroup[its group]`. */
export interface SketchEstimate {
  sketch: Int32Array;
  byDistance: Float32Array;
  perKeyword: number;
}

export interface Rows {
  count: number;
  /** 256 bits each. */
  sketches: Int32Array;
  groups: Int32Array;
  keywords: Float32Array;
  /** Not 0 for a row that is wanted whatever its estimate. */
  pinned: Uint8Array;
}

const WORDS = 8;

/** Estimates every passage's score. The rows pass through a window that stays in the processor's cache. */
export class SketchScanner {
  private readonly kernel = instantiate<ScanKernel>('passageVectors');
  private readonly byGroup: Float32Array;
  private readonly window: Omit<Rows, 'count'> & { places: Int32Array; scores: Float32Array };
  private perKeyword = 0;

  constructor(groupCount: number) {
    const { kernel } = this;
    const byGroup = kernel.reserve(4 * groupCount);
    const { buffer } = kernel.memory;
    this.byGroup = new Float32Array(buffer, byGroup, groupCount);
    this.window = {
      sketches: new Int32Array(buffer, kernel.sketches.value),
      groups: new Int32Array(buffer, kernel.groups.value),
      keywords: new Float32Array(buffer, kernel.keywords.value),
      pinned: new Uint8Array(buffer, kernel.pinned.value),
      places: new Int32Array(buffer, kernel.places.value),
      scores: new Float32Array(buffer, kernel.scores.value),
    };
  }

  /** Sets the formula of the next scans. Returns its `byGroup`, to be filled in for the groups that occur. */
  start({ sketch, byDistance, perKeyword }: SketchEstimate): Float32Array {
    const { kernel } = this;
    new Int32Array(kernel.memory.buffer, kernel.query.value).set(sketch);
    new Float32Array(kernel.memory.buffer, kernel.byDistance.value).set(byDistance);
    this.perKeyword = perKeyword;
    return this.byGroup;
  }

  /** Visits, in order, every row that is pinned or reaches `least()`. That may rise meanwhile, and is read now and then. */
  scan(rows: Rows, least: () => number, visit: (row: number, estimate: number) => void): void {
    const { kernel, window } = this;
    const size = kernel.WINDOW.value;
    for (let first = 0; first < rows.count; first += size) {
      const end = Math.min(first + size, rows.count);
      window.sketches.set(rows.sketches.subarray(WORDS * first, WORDS * end));
      window.groups.set(rows.groups.subarray(first, end));
      window.keywords.set(rows.keywords.subarray(first, end));
      window.pinned.set(rows.pinned.subarray(first, end));
      const found = kernel.select(end - first, this.byGroup.byteOffset, this.perKeyword, least());
      for (let at = 0; at < found; at++) visit(first + window.places[at], window.scores[at]);
    }
  }
}
