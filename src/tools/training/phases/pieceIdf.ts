import { pieceIdf } from '../../../model/matcher';
import type { Examples } from '../examples';

/** By word piece, among the training passages. */
export function idfOfPieces(examples: Examples): Float32Array {
  const passages = examples.textsOf(() => true).filter((text) => !examples.isQuery[text]);
  const containing = new Float32Array(examples.pieces.vocabulary.length);
  for (const text of passages) for (const id of new Set(examples.idsOf(text))) containing[id]++;
  return containing.map((count) => pieceIdf(count, passages.length));
}
