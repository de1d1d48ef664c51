import type { Piece, WordPieces } from '../../text/wordPieces';
import { forEachWordRun, isUnspaced, namesOf, wordTexts } from '../../text/words';
import { keysOfNames, keysOfWord, type WordKeys } from '../wordKeys';
import { IntList } from './intList';
import { StringIds } from './stringIds';

/**
 * An entry starts with how many words it counts as, and with the offsets at which its four lists start and the last
 * ends. The first three hold ids of `keys`. See `WordKeys`.
 */
export const enum Entry {
  size,
  terms,
  exact,
  spellings,
  pieces,
  end,
}

interface ReadWords extends WordKeys {
  pieces: Piece[];
}

/** The keys and the word pieces of the words seen so far, since a workspace repeats few words many times. */
export class Lexicon {
  readonly keys = new StringIds();
  readonly entries = new IntList();
  private readonly runs = new StringIds();
  /** By the id of a run. */
  private readonly entryStarts = new IntList();

  constructor(private readonly pieces: WordPieces) {}

  /** Where the entries for a text's words start. */
  read(text: string): number[] {
    const found: number[] = [];
    forEachWordRun(text, (start, end) => {
      const id = this.runs.idOf(text, start, end);
      if (id === this.entryStarts.length) this.addEntry(text.slice(start, end));
      found.push(this.entryStarts.data[id]);
    });
    return found;
  }

  keyId(key: string): number {
    return this.keys.idOf(key, 0, key.length);
  }

  private addEntry(run: string): void {
    const { entries } = this;
    const { size, terms, exact, spellings, pieces } = this.readRun(run);
    const start = entries.length;
    this.entryStarts.push(start);
    entries.push(size);
    let end = start + Entry.end + 1;
    entries.push(end);
    entries.push((end += terms.length));
    entries.push((end += exact.length));
    entries.push((end += spellings.length));
    entries.push(end + pieces.length);
    this.addKeys(terms);
    this.addKeys(exact);
    this.addKeys(spellings);
    for (const { id } of pieces) entries.push(id);
  }

  private readRun(run: string): ReadWords {
    const words = wordTexts(run).map((word) => this.readWord(word));
    if (words.length === 1) return words[0];
    return {
      size: words.reduce((sum, { size }) => sum + size, 0),
      terms: words.flatMap(({ terms }) => terms),
      exact: words.flatMap(({ exact }) => exact),
      spellings: words.flatMap(({ spellings }) => spellings),
      pieces: words.flatMap(({ pieces }) => pieces),
    };
  }

  private readWord(word: string): ReadWords {
    const names = isUnspaced(word) ? undefined : namesOf(word);
    const { size, terms, exact, spellings } = names ? keysOfNames(word, names) : keysOfWord(word);
    return { size, terms, exact, spellings, pieces: names ? this.pieces.piecesOfNames(names) : [] };
  }

  private addKeys(keys: string[]): void {
    for (const key of keys) this.entries.push(this.keyId(key));
  }
}
