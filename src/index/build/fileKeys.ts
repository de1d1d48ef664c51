import { MAX_PASSAGE_PIECES } from '../../model/matcher';
import type { Model } from '../../model/model';
import type { Passage } from '../../protocol/passage';
import { flagKey, marks } from '../../text/marks';
import { memoizeByWord } from '../../text/memoize';
import { fileStem, passageHeader } from '../../text/passageText';
import { isUnspaced, namesOf, wordTexts } from '../../text/words';
import { Field, SLOT_SHIFT, withOneMore } from '../store/posting';
import { packPostings, type FilePostings } from '../store/postings';
import { declarationKey, keysOfNames, keysOfWord, releaseKey, type WordKeys } from '../wordKeys';

/** Gathers one file's postings, passage by passage. */
export class FileKeys {
  private readonly terms = new Map<string, number[]>();
  private readonly spellings = new Set<string>();
  private readonly readWord: (word: string) => ReadWord;
  private readonly nameTerms: string[];
  private readonly folderTerms: string[];

  constructor(
    model: Model,
    private readonly path: string,
  ) {
    this.readWord = wordReaderOf(model);
    this.nameTerms = this.termsIn(fileStem(path));
    this.folderTerms = this.termsIn(path.slice(0, path.lastIndexOf('/') + 1));
  }

  /** Also returns the passage's word pieces, so that its text is cut into words only once. */
  add(passage: Passage, slot: number): { ids: number[]; words: number; length: number } {
    const body = this.wordsOf(passage.text);
    const ids: number[] = [];
    appendIds(ids, this.wordsOf(passageHeader(this.path, passage.title)));
    const words = appendIds(ids, body);
    const length =
      this.addWords(body, slot, Field.body) + this.addWords(this.wordsOf(passage.title), slot, Field.title);
    if (passage.keywords) this.addWords(this.wordsOf(passage.keywords), slot, Field.keywords);
    this.addMarks(passage.text, slot, Field.body);
    this.addMarks(passage.title, slot, Field.title);
    if (passage.keywords) this.addMarks(passage.keywords, slot, Field.keywords);
    this.post(subjectKeys(passage), slot, Field.title);
    this.post(this.nameTerms, slot, Field.fileName);
    this.post(this.folderTerms, slot, Field.context);
    for (const heading of passage.trail) this.post(this.termsIn(heading), slot, Field.context);
    return { ids, words, length };
  }

  pack(): { terms: FilePostings; spellings: FilePostings } {
    const atFirstSlot = [0];
    const spellings = new Map(Array.from(this.spellings, (spelling) => [spelling, atFirstSlot]));
    return { terms: packPostings(this.terms), spellings: packPostings(spellings) };
  }

  /** Returns how many terms they have. */
  private addWords(words: ReadWord[], slot: number, field: number): number {
    let termCount = 0;
    for (const { terms, exact, spellings } of words) {
      this.post(terms, slot, field);
      this.post(exact, slot, field);
      termCount += terms.length;
      for (const spelling of spellings) this.spellings.add(spelling);
    }
    return termCount;
  }

  private addMarks(text: string, slot: number, field: number): void {
    for (const { key } of marks(text)) this.post([key], slot, field);
  }

  private post(keys: string[], slot: number, field: number): void {
    for (const key of keys) {
      const postings = this.terms.get(key);
      if (postings && postings[postings.length - 1] >>> SLOT_SHIFT === slot)
        postings[postings.length - 1] = withOneMore(postings[postings.length - 1], field);
      else if (postings) postings.push(withOneMore(slot << SLOT_SHIFT, field));
      else this.terms.set(key, [withOneMore(slot << SLOT_SHIFT, field)]);
    }
  }

  private termsIn(text: string): string[] {
    const terms: string[] = [];
    for (const word of this.wordsOf(text)) terms.push(...word.terms);
    return terms;
  }

  private wordsOf(text: string): ReadWord[] {
    return wordTexts(text).map(this.readWord);
  }
}

const FLAG_NAME = /^[a-z][a-z\d-]*$/;
const VERSION = /(?<![\w.])v?\d+(?:\.\d+)+(?:-[a-z][a-z\d.]*)?/gi;

/** The name that a passage declares, or the releases that it is about. */
function subjectKeys({ kind, declares, title, trail }: Passage): string[] {
  // Many libraries take a flag's name without its dashes.
  if (declares && kind === 'message' && FLAG_NAME.test(declares))
    return [declarationKey(declares), flagKey(`--${declares}`)];
  if (declares) return [declarationKey(declares)];
  return kind === 'doc' ? ([...trail, title].join('\n').match(VERSION) ?? []).map(releaseKey) : [];
}

/** A word's keys and its word pieces. */
interface ReadWord extends WordKeys {
  ids: number[];
}

const wordReaders = new WeakMap<Model, (word: string) => ReadWord>();

function wordReaderOf(model: Model): (word: string) => ReadWord {
  const read = (word: string): ReadWord => {
    const names = isUnspaced(word) ? undefined : namesOf(word);
    const { terms, exact, spellings, size } = names ? keysOfNames(word, names) : keysOfWord(word);
    return { terms, exact, spellings, size, ids: model.pieces.piecesOfNames(names ?? []).map((piece) => piece.id) };
  };
  if (!wordReaders.has(model)) wordReaders.set(model, memoizeByWord(read));
  return wordReaders.get(model)!;
}

/** Returns how many words they count as. */
function appendIds(into: number[], words: ReadWord[]): number {
  let count = 0;
  for (const { ids, size } of words) {
    for (let at = 0; at < ids.length && into.length < MAX_PASSAGE_PIECES; at++) into.push(ids[at]);
    count += size;
  }
  return count;
}
