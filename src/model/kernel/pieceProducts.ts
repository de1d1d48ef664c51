import type { Model } from '../model';
import { instantiate, type Address } from './instantiate';

/** Of the exports of assembly/passageVectors.ts. */
interface ProductKernel {
  memory: WebAssembly.Memory;
  reserve(bytes: number): Address;
  dotBytes(bytes: Address, floats: Address, size: number): number;
}

/** A vector in the kernel's memory, and its products with the weighted rows that were met so far. The others are 0. */
interface Products {
  of?: Float32Array;
  copy: Address;
  byPiece: Float32Array;
}

/** Room for rows is taken as it is needed: reserving all would set off a garbage collection at every start. */
const ROWS_AT_A_TIME = 2048;

const byModel = new WeakMap<Model, PieceProducts>();

export function pieceProductsOf(model: Model): PieceProducts {
  return byModel.get(model) ?? byModel.set(model, new PieceProducts(model)).get(model)!;
}

/** Multiplies a query's vector with passages' vectors, without making those: each word piece is multiplied once. */
class PieceProducts {
  private readonly kernel = instantiate<ProductKernel>('passageVectors');
  /** The kernel takes 16 dimensions at a time. The rest stay 0. */
  private readonly paddedSize: number;
  /** A word piece's row is copied in when it is first met. */
  private readonly rowOf: Int32Array;
  private readonly weightOf: Float32Array;
  private room = { bytes: new Int8Array(0), used: 0 };
  /** A query has two vectors, and asks for both in turn. The one that was used last is first. */
  private readonly recent: Products[];

  constructor(private readonly model: Model) {
    const pieceCount = model.rowScales.length;
    this.paddedSize = Math.ceil(model.config.embeddingSize / 16) * 16;
    this.rowOf = new Int32Array(pieceCount);
    this.weightOf = new Float32Array(pieceCount);
    this.recent = [0, 1].map(() => ({
      copy: this.kernel.reserve(4 * this.paddedSize),
      byPiece: new Float32Array(pieceCount),
    }));
  }

  /** The product of a vector that never changes with the weighted sum of the 16-bit ids from byte `start` on. */
  of(bytes: Uint8Array, start: number, vector: Float32Array): number {
    const { copy, byPiece } = this.productsOf(vector);
    let sum = 0;
    for (let at = start; at < bytes.length; at += 2) {
      const id = bytes[at] | (bytes[at + 1] << 8);
      if (byPiece[id] === 0) {
        const row = this.rowOf[id] || this.copyRow(id);
        byPiece[id] = this.weightOf[id] * this.kernel.dotBytes(row, copy, this.paddedSize);
      }
      sum += byPiece[id];
    }
    return sum;
  }

  private productsOf(vector: Float32Array): Products {
    if (this.recent[0].of !== vector) this.recent.reverse();
    const products = this.recent[0];
    if (products.of !== vector) {
      products.of = vector;
      new Float32Array(this.kernel.memory.buffer, products.copy).set(vector);
      products.byPiece.fill(0);
    }
    return products;
  }

  private copyRow(id: number): Address {
    const { table, rowScales, logPieceWeights, config } = this.model;
    if (this.room.used === this.room.bytes.length) {
      const length = ROWS_AT_A_TIME * this.paddedSize;
      const address = this.kernel.reserve(length);
      this.room = { bytes: new Int8Array(this.kernel.memory.buffer, address, length), used: 0 };
    }
    const { room } = this;
    room.bytes.set(table.subarray(id * config.embeddingSize, (id + 1) * config.embeddingSize), room.used);
    this.weightOf[id] = Math.exp(logPieceWeights[id]) * rowScales[id];
    this.rowOf[id] = room.bytes.byteOffset + room.used;
    room.used += this.paddedSize;
    return this.rowOf[id];
  }
}
