import type { WordPieces } from '../../text/wordPieces';

/** The training texts of one origin. */
export interface TextSource {
  name: string;
  texts: TrainingText[];
}

export interface TrainingText {
  text: string;
  role: 'query' | 'passage';
  /** For a query: the text that answers it, where that is known. It may be of another source. */
  answer?: TrainingText;
  /** The `stableHash` of the uncut text, by which written queries name it. */
  hash?: number;
}

/** The start of a text, up to the last word that fits in `limit` word pieces. */
export function cutToPieces(pieces: WordPieces, text: string, limit: number): string {
  const firstOver = pieces.pieces(text, limit + 1).at(limit);
  return firstOver ? text.slice(0, firstOver.start) : text;
}
