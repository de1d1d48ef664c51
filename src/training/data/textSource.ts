import type { WordPieces } from '../../text/wordPieces';

/** The training texts of one origin. */
export interface TextSource {
  name: string;
  texts: TrainingText[];
}

export interface TrainingText {
  text: string;
  role: 'query' | 'passage';
  /** For a query: the index in its source of the passage that answers it, where that is known. */
  answer?: number;
}

/** The start of a text, up to the last word that fits in `limit` word pieces. */
export function cutToPieces(pieces: WordPieces, text: string, limit: number): string {
  const firstOver = pieces.pieces(text, limit + 1).at(limit);
  return firstOver ? text.slice(0, firstOver.start) : text;
}
