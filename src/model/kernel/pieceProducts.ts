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
  copy: Float32Array;
  byPiece: Float32Array;
}

const byModel = new WeakMap<Model, PieceProducts>();

export function pieceProductsOf(model: Model): PieceProducts {
  return byModel.get(model) ?? byModel.set(model, new PieceProducts(model)).get(model)!;
}

/** Multiplies a query's vector with passages' vectors, without making those: each word piece is multiplied once. */
class PieceProducts {
  private readonly kernel = instantiate<ProductKernel>('passageVectors');
  /** The kernel takes 16 dimensions at a time. The rest stay 0. */
  private readonly paddedSize: number;
  private readonly row: Int8Array;
  /** A query has two vectors, and asks for both in turn. The one that was used last is first. */
  private readonly recent: Products[];

  constructor(private readonly model: Model) {
    const { kernel } = this;
    const size = model.config.embeddingSize;
    this.paddedSize = Math.ceil(size / 16) * 16;
    const [row, ...vectors] = [1, 4, 4].map((bytes) => kernel.reserve(bytes * this.paddedSize));
    this.row = new Int8Array(kernel.memory.buffer, row, size);
    this.recent = vectors.map((address) => ({
      copy: new Float32Array(kernel.memory.buffer, address, size),
      byPiece: new Float32Array(model.rowScales.length),
    }));
  }

  /** The product of the weighted sum of the ids from `first` on with a vector that never changes. */
  of(ids: Uint16Array, first: number, vector: Float32Array): number {
    const { copy, byPiece } = this.productsOf(vector);
    let sum = 0;
    for (let at = first; at < ids.length; at++) {
      if (byPiece[ids[at]] === 0) byPiece[ids[at]] = this.multiply(ids[at], copy);
      sum += byPiece[ids[at]];
    }
    return sum;
  }

  private productsOf(vector: Float32Array): Products {
    if (this.recent[0].of !== vector) this.recent.reverse();
    const products = this.recent[0];
    if (products.of !== vector) {
      products.of = vector;
      products.copy.set(vector);
      products.byPiece.fill(0);
    }
    return products;
  }

  private multiply(id: number, copy: Float32Array): number {
    const { row, model } = this;
    row.set(model.table.subarray(id * row.length, (id + 1) * row.length));
    const product = this.kernel.dotBytes(row.byteOffset, copy.byteOffset, this.paddedSize);
    return product * model.rowScales[id] * Math.exp(model.logPieceWeights[id]);
  }
}
