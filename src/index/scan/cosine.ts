import type { Model } from '../../model/model';
import { FIRST_ID, scaleOf } from '../store/pieceRecords';

/** A vector's products with the weighted rows of the word pieces that were met so far. The others are 0. */
interface Products {
  model?: Model;
  vector?: Float32Array;
  byPiece: Float32Array;
}

/** A query has two vectors, and asks for both in turn. The one that was used last is first. */
const recent: Products[] = [{ byPiece: new Float32Array(2 ** 16) }, { byPiece: new Float32Array(2 ** 16) }];

/** The cosine of a passage's vector, given by its record, with a vector of unit length that never changes. */
export function cosineOf(model: Model, record: Uint16Array, vector: Float32Array): number {
  const byPiece = productsOf(model, vector);
  let sum = 0;
  for (let at = FIRST_ID; at < record.length; at++) {
    const id = record[at];
    if (byPiece[id] === 0) byPiece[id] = productOf(model, id, vector);
    sum += byPiece[id];
  }
  return sum * scaleOf(record);
}

function productsOf(model: Model, vector: Float32Array): Float32Array {
  if (recent[0].vector !== vector) recent.reverse();
  const [products] = recent;
  if (products.vector !== vector || products.model !== model) {
    Object.assign(products, { model, vector });
    products.byPiece.fill(0, 0, model.rowScales.length);
  }
  return products.byPiece;
}

function productOf({ table, rowScales, logPieceWeights }: Model, id: number, vector: Float32Array): number {
  const row = id * vector.length;
  // Four sums, so that each addition need not wait for the last.
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let at = 0;
  for (; at + 3 < vector.length; at += 4) {
    a += table[row + at] * vector[at];
    b += table[row + at + 1] * vector[at + 1];
    c += table[row + at + 2] * vector[at + 2];
    d += table[row + at + 3] * vector[at + 3];
  }
  for (; at < vector.length; at++) a += table[row + at] * vector[at];
  return (a + b + c + d) * rowScales[id] * Math.exp(logPieceWeights[id]);
}
