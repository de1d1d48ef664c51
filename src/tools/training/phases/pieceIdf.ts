import { pieceIdf } from '../../../model/matcher';
import type { WordPieces } from '../../../text/wordPieces';
import type { Examples } from '../examples';

/** By word piece, among the training passages. */
export function idfOfPieces(examples: Examples): Float32Array {
  const passages = examples.textsOf(() => true).filter((text) => !examples.isQuery[text]);
  return idfAmong(
    passages.map((text) => examples.idsOf(text)),
    examples.pieces,
  );
}

export function idfAmong(passages: ArrayLike<number>[], { vocabulary }: WordPieces): Float32Array {
  const containing = new Float32Array(vocabulary.length);
  for (const ids of passages) for (const id of new Set(Array.from(ids))) containing[id]++;
  return containing.map((count) => pieceIdf(count, passages.length));
}
