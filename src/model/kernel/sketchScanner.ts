import { instantiate, type Address, type Constant } from './instantiate';

/** The exports of assembly/sketchScan.ts. */
interface ScanKernel {
  memory: WebAssembly.Memory;
  WINDOW: Constant;
  query: Constant;
  byDistance: Constant;
  groups: Constant;
  keywords: Constant;
  pinned: Constant;
  places: Constant;
  scores: Constant;
  reserve(bytes: number): Address;
  select(sketches: Address, count: number, byGroup: Address, perKeyword: number, least: number): number;
}

/** A row's estimate is `byDistance[bits that differ] + perKeyword · keywords + byGroup[its group]`. */
export interface SketchEstimate {
  sketch: Int32Array;
  byDistance: Float32Array;
  perKeyword: number;
  byGroup: ArrayLike<number>;
}

export interface Rows {
  count: number;
  /** 256 bits each: one of the arrays that the scanner was made for. */
  sketches: Int32Array;
  groups: Int32Array;
  keywords: Float32Array;
  /** Not 0 for a row that is wanted whatever its estimate. */
  pinned: Uint8Array;
}

const WORDS = 8;

/**
 * Estimates every passage's score. Copying the sketches would take as long as scanning them, so the kernel keeps its
 * own. The other columns pass through a window that stays in the processor's cache.
 */
export class SketchScanner {
  private readonly kernel = instantiate<ScanKernel>('passageVectors');
  private readonly copies = new Map<Int32Array, { address: Address; count: number }>();
  private byGroup: { address: Address; room: number } = { address: 0, room: 0 };

  /** Rows may be added to these arrays, but none may change once it has been scanned. */
  constructor(sketches: Int32Array[]) {
    for (const array of sketches) this.copies.set(array, { address: this.kernel.reserve(array.byteLength), count: 0 });
  }

  isFor(sketches: Int32Array[]): boolean {
    return sketches.length === this.copies.size && sketches.every((array) => this.copies.has(array));
  }

  /** Visits, in order, every row that is pinned or reaches `least()`. That may rise meanwhile, and is read now and then. */
  scan(formula: SketchEstimate, rows: Rows, least: () => number, visit: (row: number, estimate: number) => void): void {
    const { kernel } = this;
    const groupCount = formula.byGroup.length;
    if (groupCount > this.byGroup.room)
      this.byGroup = { address: kernel.reserve(8 * groupCount), room: 2 * groupCount };
    const { buffer } = kernel.memory;
    const ints = ({ value }: Constant): Int32Array => new Int32Array(buffer, value);
    const floats = ({ value }: Constant): Float32Array => new Float32Array(buffer, value);
    ints(kernel.query).set(formula.sketch);
    floats(kernel.byDistance).set(formula.byDistance);
    new Float32Array(buffer, this.byGroup.address).set(formula.byGroup);

    const sketches = this.copied(rows);
    const [groups, places] = [kernel.groups, kernel.places].map(ints);
    const [keywords, scores] = [kernel.keywords, kernel.scores].map(floats);
    const pinned = new Uint8Array(buffer, kernel.pinned.value);
    const size = kernel.WINDOW.value;
    for (let first = 0; first < rows.count; first += size) {
      const end = Math.min(first + size, rows.count);
      groups.set(rows.groups.subarray(first, end));
      keywords.set(rows.keywords.subarray(first, end));
      pinned.set(rows.pinned.subarray(first, end));
      const from = sketches + 4 * WORDS * first;
      const found = kernel.select(from, end - first, this.byGroup.address, formula.perKeyword, least());
      for (let at = 0; at < found; at++) visit(first + places[at], scores[at]);
    }
  }

  private copied({ sketches, count }: Rows): Address {
    const copy = this.copies.get(sketches)!;
    const added = sketches.subarray(WORDS * copy.count, WORDS * count);
    new Int32Array(this.kernel.memory.buffer, copy.address, sketches.length).set(added, WORDS * copy.count);
    copy.count = count;
    return copy.address;
  }
}
