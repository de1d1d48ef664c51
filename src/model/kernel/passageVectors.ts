import { MAX_PASSAGE_PIECES } from '../matcher';
import type { Model } from '../model';
import { instantiate, type Address } from './instantiate';

/** The exports of assembly/passageVectors.ts. */
interface VectorKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): Address;
  weightedSum(rows: Address, offset: number, weights: Address, count: number, size: number, into: Address): void;
  dot(left: Address, right: Address, size: number): number;
}

/** `textVector` for passages, on the kernel. A word piece's row is copied in when it is first met. */
export class PassageVectors {
  private readonly kernel = instantiate<VectorKernel>('passageVectors');
  /** The kernel takes 16 dimensions at a time. The rest stay 0. */
  private readonly paddedSize: number;
  private readonly rowOf: Int32Array;
  private readonly weightOf: Float32Array;
  private nextRow: Address;
  private readonly rows: Int32Array;
  private readonly weights: Float32Array;
  private readonly vector: Float32Array;

  constructor(private readonly model: Model) {
    const { kernel } = this;
    const size = model.config.embeddingSize;
    this.paddedSize = Math.ceil(size / 16) * 16;
    this.rowOf = new Int32Array(model.rowScales.length);
    this.weightOf = new Float32Array(model.rowScales.length);
    this.nextRow = kernel.reserve(2 * this.paddedSize * model.rowScales.length);
    const counts = [MAX_PASSAGE_PIECES, MAX_PASSAGE_PIECES, this.paddedSize];
    const [rows, weights, vector] = counts.map((count) => kernel.reserve(4 * count));
    this.rows = new Int32Array(kernel.memory.buffer, rows, MAX_PASSAGE_PIECES);
    this.weights = new Float32Array(kernel.memory.buffer, weights, MAX_PASSAGE_PIECES);
    this.vector = new Float32Array(kernel.memory.buffer, vector, size);
  }

  /** For at most `MAX_PASSAGE_PIECES` ids. `sum` times `scale` has unit length, and is valid until the next call. */
  of(ids: number[]): { sum: Float32Array; scale: number } {
    const { kernel, rows, weights, vector, paddedSize } = this;
    for (let at = 0; at < ids.length; at++) {
      rows[at] = this.rowOf[ids[at]] || this.copyRow(ids[at]);
      weights[at] = this.weightOf[ids[at]];
    }
    kernel.weightedSum(rows.byteOffset, 0, weights.byteOffset, ids.length, paddedSize, vector.byteOffset);
    const squares = kernel.dot(vector.byteOffset, vector.byteOffset, paddedSize);
    return { sum: vector, scale: squares && 1 / Math.sqrt(squares) };
  }

  private copyRow(id: number): Address {
    const { table, rowScales, logPieceWeights } = this.model;
    const size = this.vector.length;
    new Int16Array(this.vector.buffer, this.nextRow, size).set(table.subarray(id * size, (id + 1) * size));
    this.weightOf[id] = Math.exp(logPieceWeights[id]) * rowScales[id];
    this.rowOf[id] = this.nextRow;
    this.nextRow += 2 * this.paddedSize;
    return this.rowOf[id];
  }
}
