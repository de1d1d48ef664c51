import { memoizeByWord } from './memoize';
import { PieceTable } from './pieceTable';
import { isUnspaced, joinParts, namesOf, words, type WordPart } from './words';

/** A row of the model's table, and the whole word or identifier part that it spells some of. */
export interface Piece {
  id: number;
  /** UTF-16 offsets of that part. The pieces of one part share them. */
  start: number;
  end: number;
}

/** Hashes and encoded data are longer than this, and words are not. */
const LONGEST_PART = 32;
const READABLE = /^[a-z0-9'.+#]+$/;
const PART_CHUNK = /[a-z]+|\d+|['+#]/g;

/**
 * Cuts text into the word pieces of a BERT-style vocabulary. Identifiers are read as their parts. Punctuation and words
 * outside the Latin script give no piece at all, so that words which the model cannot read never match each other.
 */
export class WordPieces {
  private readonly table: PieceTable;
  private list?: readonly string[];
  private readonly lastContinuation: number;
  /** The pieces of one word of `words`; offsets count from its start. */
  readonly piecesOfWord: (word: string) => Piece[];

  /** Takes the pieces, or their `lines`. */
  constructor(vocabulary: readonly string[] | string) {
    this.table = new PieceTable(typeof vocabulary === 'string' ? vocabulary : vocabulary.join('\n'));
    this.lastContinuation = this.table.lastStartingWith('##');
    this.piecesOfWord = memoizeByWord((word) => (isUnspaced(word) ? [] : this.piecesOfNames(namesOf(word))));
  }

  get size(): number {
    return this.table.size;
  }

  /** The pieces as one text, with a line for each. */
  get lines(): string {
    return this.table.lines;
  }

  /** Made on first use. Searching needs none of it. */
  get vocabulary(): readonly string[] {
    return (this.list ??= this.lines.split('\n'));
  }

  pieces(text: string, limit = Infinity): Piece[] {
    const found: Piece[] = [];
    for (const word of words(text)) {
      for (const { id, start, end } of this.piecesOfWord(word.text)) {
        if (found.length >= limit) return found;
        found.push({ id, start: word.start + start, end: word.start + end });
      }
    }
    return found;
  }

  ids(text: string, limit = Infinity): number[] {
    return this.pieces(text, limit).map((piece) => piece.id);
  }

  idOf(piece: string): number | undefined {
    return this.table.idOf(piece);
  }

  /** Training adds developers' words after the teacher's pieces, and among them are error codes and common typos. */
  isEverydayWord(word: string): boolean {
    return (this.table.idOf(word) ?? Infinity) < this.lastContinuation;
  }

  /** As `piecesOfWord`, for a caller that has the word's names. */
  piecesOfNames(names: WordPart[][]): Piece[] {
    const found: Piece[] = [];
    for (const parts of names) {
      // JavaScript and GitHub are words, not identifiers, and must read the same in lower case.
      const whole = joinParts(parts);
      for (const { text, start, end } of parts.length > 1 && this.table.idOf(whole.text) !== undefined
        ? [whole]
        : parts) {
        if (text.length > LONGEST_PART || !READABLE.test(text)) continue;
        for (const id of this.spell(text)) found.push({ id, start, end });
      }
    }
    return found;
  }

  private spell(part: string): number[] {
    const id = this.table.idOf(part);
    return id === undefined ? (part.match(PART_CHUNK) ?? []).flatMap((chunk) => this.longestFirst(chunk)) : [id];
  }

  private longestFirst(chunk: string): number[] {
    const ids: number[] = [];
    for (let start = 0, end = chunk.length; start < chunk.length;) {
      if (end === start) return [];
      const id = this.table.idOf((start ? '##' : '') + chunk.slice(start, end));
      if (id === undefined) {
        end--;
      } else {
        ids.push(id);
        start = end;
        end = chunk.length;
      }
    }
    return ids;
  }
}
