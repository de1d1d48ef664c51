import { MAX_PASSAGE_PIECES } from '../../model/matcher';
import type { Model } from '../../model/model';
import type { Passage } from '../../protocol/passage';
import { flagKey, marks } from '../../text/marks';
import { fileSubject, LONGEST_TITLE } from '../../text/passageText';
import { Field } from '../store/posting';
import type { FilePostings } from '../store/postings';
import { declarationKey, releaseKey } from '../wordKeys';
import { Entry, Lexicon } from './lexicon';
import { PostingLog } from './postingLog';

/** Gathers one file's postings, passage by passage. Making the next one for the same model ends its use. */
export class FileKeys {
  private readonly lexicon: Lexicon;
  private readonly terms: PostingLog;
  private readonly spellings: PostingLog;
  private readonly name: number[];
  private readonly folders: number[];

  constructor(model: Model, path: string) {
    ({ lexicon: this.lexicon, terms: this.terms, spellings: this.spellings } = tablesOf(model));
    this.terms.clear();
    this.spellings.clear();
    this.name = this.lexicon.read(fileSubject(path));
    this.folders = this.lexicon.read(path.slice(0, path.lastIndexOf('/') + 1));
  }

  /** Also returns the word pieces of the passage's `passageText`, so that its text is cut into words only once. */
  add(passage: Passage, slot: number): { ids: number[]; words: number; unreadable: number; length: number } {
    const { lexicon } = this;
    const body = lexicon.read(passage.text);
    const title = lexicon.read(passage.title);
    const ids: number[] = [];
    this.appendIds(ids, this.name);
    this.appendIds(
      ids,
      passage.title.length > LONGEST_TITLE ? lexicon.read(passage.title.slice(0, LONGEST_TITLE)) : title,
    );
    const words = this.appendIds(ids, body);
    const length = this.addWords(body, slot, Field.body) + this.addWords(title, slot, Field.title);
    if (passage.keywords) this.addWords(lexicon.read(passage.keywords), slot, Field.keywords);
    this.addMarks(passage.text, slot, Field.body);
    this.addMarks(passage.title, slot, Field.title);
    if (passage.keywords) this.addMarks(passage.keywords, slot, Field.keywords);
    for (const key of subjectKeys(passage)) this.addKey(key, slot, Field.title);
    this.addTerms(this.name, slot, Field.fileName);
    this.addTerms(this.folders, slot, Field.context);
    for (const heading of passage.trail) this.addTerms(lexicon.read(heading), slot, Field.context);
    return { ids, words, unreadable: this.countUnreadable(body), length };
  }

  pack(): { terms: FilePostings; spellings: FilePostings } {
    return { terms: this.terms.pack(), spellings: this.spellings.pack() };
  }

  /** Returns how many terms they have. */
  private addWords(words: number[], slot: number, field: number): number {
    const entries = this.lexicon.entries.data;
    let termCount = 0;
    for (const word of words) {
      this.terms.post(entries, entries[word + Entry.terms], entries[word + Entry.spellings], slot, field);
      // Once a file: at its first slot, and with no count.
      this.spellings.post(entries, entries[word + Entry.spellings], entries[word + Entry.pieces], 0, 0);
      termCount += entries[word + Entry.exact] - entries[word + Entry.terms];
    }
    return termCount;
  }

  private addTerms(words: number[], slot: number, field: number): void {
    const entries = this.lexicon.entries.data;
    for (const word of words) {
      this.terms.post(entries, entries[word + Entry.terms], entries[word + Entry.exact], slot, field);
    }
  }

  private addMarks(text: string, slot: number, field: number): void {
    for (const { key } of marks(text)) this.addKey(key, slot, field);
  }

  private addKey(key: string, slot: number, field: number): void {
    ONE_KEY[0] = this.lexicon.keyId(key);
    this.terms.post(ONE_KEY, 0, 1, slot, field);
  }

  private countUnreadable(words: number[]): number {
    const entries = this.lexicon.entries.data;
    let count = 0;
    for (const word of words)
      if (entries[word + Entry.pieces] === entries[word + Entry.end]) count += entries[word + Entry.size];
    return count;
  }

  /** Returns how many words they count as. */
  private appendIds(into: number[], words: number[]): number {
    const entries = this.lexicon.entries.data;
    let count = 0;
    for (const word of words) {
      const end = entries[word + Entry.end];
      for (let at = entries[word + Entry.pieces]; at < end && into.length < MAX_PASSAGE_PIECES; at++)
        into.push(entries[at]);
      count += entries[word + Entry.size];
    }
    return count;
  }
}

const ONE_KEY = new Int32Array(1);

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

/** What the files of one thread share. */
interface Tables {
  lexicon: Lexicon;
  terms: PostingLog;
  spellings: PostingLog;
}

/** Tables of about 30 MB. Past this, the next file starts anew. */
const MOST_ENTRY_NUMBERS = 2_000_000;
const tablesByModel = new WeakMap<Model, Tables>();

function tablesOf(model: Model): Tables {
  const known = tablesByModel.get(model);
  if (known && known.lexicon.entries.length < MOST_ENTRY_NUMBERS) return known;
  const lexicon = new Lexicon(model.pieces);
  const tables = { lexicon, terms: new PostingLog(lexicon.keys), spellings: new PostingLog(lexicon.keys) };
  tablesByModel.set(model, tables);
  return tables;
}
