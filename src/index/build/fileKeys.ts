import { MAX_PASSAGE_PIECES } from '../../model/matcher';
import type { Model } from '../../model/model';
import type { Passage } from '../../protocol/passage';
import { memoizeByWord } from '../../text/memoize';
import { fileStem, passageHeader } from '../../text/passageText';
import { isUnspaced, namesOf, wordTexts } from '../../text/words';
import { Field, SLOT_SHIFT, withOneMore } from '../store/posting';
import { packPostings, type FilePostings } from '../store/postings';
import { keysOfNames, keysOfWord } from '../wordKeys';

/** Gathers one file's postings, passage by passage. One file is gathered at a time. */
export class FileKeys {
  private readonly lexicon: Lexicon;
  private readonly terms: Key[] = [];
  private readonly spellings: Key[] = [];
  private readonly nameTerms: Key[];
  private readonly folderTerms: Key[];

  constructor(
    model: Model,
    private readonly path: string,
  ) {
    if (lexicon?.model !== model || lexicon.size > MOST_KEYS_KEPT) lexicon = new Lexicon(model);
    this.lexicon = lexicon;
    lexicon.file++;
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
    if (passage.example) this.addWords(this.wordsOf(passage.example), slot, Field.example);
    this.post(this.nameTerms, slot, Field.fileName);
    this.post(this.folderTerms, slot, Field.context);
    for (const heading of passage.trail) this.post(this.termsIn(heading), slot, Field.context);
    return { ids, words, length };
  }

  pack(): { terms: FilePostings; spellings: FilePostings } {
    const packed = { terms: packPostings(this.terms), spellings: packPostings(this.spellings) };
    for (const key of this.terms) key.postings = AT_FIRST_SLOT;
    return packed;
  }

  /** Returns how many terms they have. */
  private addWords(known: KnownWord[], slot: number, field: number): number {
    let termCount = 0;
    for (let at = 0; at < known.length; at++) {
      const word = known[at];
      this.post(word.keys, slot, field);
      termCount += word.termCount;
      this.addSpellings(word);
    }
    return termCount;
  }

  private addSpellings(word: KnownWord): void {
    const { file } = this.lexicon;
    for (const key of word.spellings) {
      if (key.file !== file) this.spellings.push(key);
      key.file = file;
    }
  }

  private post(keys: Key[], slot: number, field: number): void {
    const { file } = this.lexicon;
    const first = withOneMore(slot << SLOT_SHIFT, field);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      const { postings } = key;
      if (key.file !== file) {
        key.file = file;
        key.postings = [first];
        this.terms.push(key);
      } else if (postings[postings.length - 1] >>> SLOT_SHIFT !== slot) {
        postings.push(first);
      } else {
        postings[postings.length - 1] = withOneMore(postings[postings.length - 1], field);
      }
    }
  }

  private termsIn(text: string): Key[] {
    const terms: Key[] = [];
    for (const { keys, termCount } of this.wordsOf(text)) for (let at = 0; at < termCount; at++) terms.push(keys[at]);
    return terms;
  }

  private wordsOf(text: string): KnownWord[] {
    const words = wordTexts(text);
    const known: KnownWord[] = [];
    for (let at = 0; at < words.length; at++) known.push(this.lexicon.wordOf(words[at]));
    return known;
  }
}

/** Returns how many words they count as. */
function appendIds(into: number[], known: KnownWord[]): number {
  let words = 0;
  for (let word = 0; word < known.length; word++) {
    const { ids, size } = known[word];
    for (let at = 0; at < ids.length && into.length < MAX_PASSAGE_PIECES; at++) into.push(ids[at]);
    words += size;
  }
  return words;
}

interface Key {
  text: string;
  /** The last file that had it, which `postings` are of. */
  file: number;
  postings: number[];
}

interface KnownWord {
  ids: number[];
  /** Its terms, and then its exact keys. */
  keys: Key[];
  termCount: number;
  spellings: Key[];
  size: number;
}

const MOST_KEYS_KEPT = 60_000;
const AT_FIRST_SLOT = [0];
let lexicon: Lexicon | undefined;

/** The words met so far, each linked to its keys, so that a word in a text costs one look-up in all. */
class Lexicon {
  file = 0;
  readonly wordOf: (word: string) => KnownWord;
  private readonly terms = new Map<string, Key>();
  private readonly spellings = new Map<string, Key>();

  constructor(readonly model: Model) {
    this.wordOf = memoizeByWord((word) => {
      const names = isUnspaced(word) ? undefined : namesOf(word);
      const { terms, exact, spellings, size } = names ? keysOfNames(word, names) : keysOfWord(word);
      return {
        ids: model.pieces.piecesOfNames(names ?? []).map((piece) => piece.id),
        keys: intern(terms.concat(exact), this.terms),
        termCount: terms.length,
        spellings: intern(spellings, this.spellings),
        size,
      };
    });
  }

  get size(): number {
    return this.terms.size;
  }
}

function intern(texts: string[], known: Map<string, Key>): Key[] {
  const keys: Key[] = [];
  for (const text of texts) {
    let key = known.get(text);
    if (!key) known.set(text, (key = { text, file: 0, postings: AT_FIRST_SLOT }));
    keys.push(key);
  }
  return keys;
}
