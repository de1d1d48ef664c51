import { MAX_PASSAGE_PIECES } from '../matcher';
import type { Model } from '../model';
import { instantiate, type Address } from './instantiate';

/** The exports of assembly/passageVectors.ts. */
interface VectorKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): Address;
  weightedSum(rows: Address, offset: number, weights: Address, count: number, size: number, into: Address): void;
  dotShorts(shorts: Address, floats: Address, size: number): number;
  dot(left: Address, right: Address, size: number): number;
}

/** A vector in the kernel's memory, and its products with the weighted rows that were met so far. The others are 0. */
interface Products {
  of?: Float32Array;
  copy: Float32Array;
  byPiece: Float32Array;
}

const byModel = new WeakMap<Model, PassageVectors>();

export function passageVectorsOf(model: Model): PassageVectors {
  return byModel.get(model) ?? byModel.set(model, new PassageVectors(model)).get(model)!;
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
  /** A query has two vectors, and asks for both in turn. The one that was used last is first. */
  private readonly products: Products[];

  constructor(private readonly model: Model) {
    const { kernel } = this;
    const size = model.config.embeddingSize;
    this.paddedSize = Math.ceil(size / 16) * 16;
    this.rowOf = new Int32Array(model.rowScales.length);
    this.weightOf = new Float32Array(model.rowScales.length);
    this.nextRow = kernel.reserve(2 * this.paddedSize * model.rowScales.length);
    const counts = [MAX_PASSAGE_PIECES, MAX_PASSAGE_PIECES, this.paddedSize, this.paddedSize, this.paddedSize];
    const [rows, weights, vector, ...others] = counts.map((count) => kernel.reserve(4 * count));
    this.rows = new Int32Array(kernel.memory.buffer, rows, MAX_PASSAGE_PIECES);
    this.weights = new Float32Array(kernel.memory.buffer, weights, MAX_PASSAGE_PIECES);
    this.vector = new Float32Array(kernel.memory.buffer, vector, size);
    this.products = others.map((address) => ({
      copy: new Float32Array(kernel.memory.buffer, address, size),
      byPiece: new Float32Array(model.rowScales.length),
    }));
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

  /** The product of the `sum` of the ids from `first` on with a vector that never changes. */
  product(ids: Uint16Array, first: number, vector: Float32Array): number {
    const { copy, byPiece } = this.productsOf(vector);
    let sum = 0;
    for (let at = first; at < ids.length; at++) {
      const id = ids[at];
      if (byPiece[id] === 0) {
        const row = this.rowOf[id] || this.copyRow(id);
        byPiece[id] = this.weightOf[id] * this.kernel.dotShorts(row, copy.byteOffset, this.paddedSize);
      }
      sum += byPiece[id];
    }
    return sum;
  }

  private productsOf(vector: Float32Array): Products {
    if (this.products[0].of !== vector) this.products.reverse();
    const products = this.products[0];
    if (products.of !== vector) {
      products.of = vector;
      products.copy.set(vector);
      products.byPiece.fill(0);
    }
    return products;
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
