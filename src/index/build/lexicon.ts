import type { WordPieces } from '../../text/wordPieces';
import { forEachWordRun, isUnspaced, namesOf, wordTexts } from '../../text/words';
import { keysOfNames, keysOfWord } from '../wordKeys';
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
    const words = wordTexts(run).map((word) => {
      const names = isUnspaced(word) ? undefined : namesOf(word);
      return {
        keys: names ? keysOfNames(word, names) : keysOfWord(word),
        pieces: this.pieces.piecesOfNames(names ?? []),
      };
    });
    const start = entries.length;
    this.entryStarts.push(start);
    for (let field = Entry.size; field <= Entry.end; field++) entries.push(0);
    for (const { keys } of words) entries.data[start + Entry.size] += keys.size;
    entries.data[start + Entry.terms] = entries.length;
    for (const { keys } of words) this.addKeys(keys.terms);
    entries.data[start + Entry.exact] = entries.length;
    for (const { keys } of words) this.addKeys(keys.exact);
    entries.data[start + Entry.spellings] = entries.length;
    for (const { keys } of words) this.addKeys(keys.spellings);
    entries.data[start + Entry.pieces] = entries.length;
    for (const { pieces } of words) for (const { id } of pieces) entries.push(id);
    entries.data[start + Entry.end] = entries.length;
  }

  private addKeys(keys: string[]): void {
    for (const key of keys) this.entries.push(this.keyId(key));
  }
}
