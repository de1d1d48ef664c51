import { MAX_PASSAGE_PIECES } from '../model/matcher';
import type { Model } from '../model/model';
import { quantizeRow } from '../model/quantize';
import { textVector } from '../model/textVector';
import type { ParsedFile, Passage } from '../protocol/passage';
import { fileStem, passageText } from '../text/passageText';
import { words } from '../text/words';
import { packFacts } from './facts';
import { originOfFile } from './origin';
import { Field, SLOT_SHIFT, withOneMore } from './posting';
import { packPostings, type FilePostings } from './postings';
import { SKETCH_WORDS, writeSketch } from './sketch';
import { packFile, type FileSummary } from './storedFile';
import { keysOfWord, type WordKeys } from './wordKeys';

/** A file in the form that the index takes. It is plain data, so a worker can make it. */
export interface PreparedFile extends FileSummary {
  /** See `StoredFile`. */
  stored: Int8Array;
  facts: Int32Array;
  /** What brings each int8 vector to unit length. */
  scales: Float32Array;
  sketches: Int32Array;
  /** Two numbers a passage, equal for passages with the same text. */
  fingerprints: Int32Array;
  terms: FilePostings;
  /** Posted once a file, at its first passage. */
  spellings: FilePostings;
}

/** Does all the work on a file that needs no other file. */
export function prepareFile(model: Model, path: string, parsed: ParsedFile): PreparedFile {
  const count = parsed.passages.length;
  const size = model.config.embeddingSize;
  const languages = [...new Set(parsed.passages.map((passage) => passage.language))];
  const origin = originOfFile(path, parsed.generated);
  const keys = new FileKeys(model, path);
  const vectors = new Int8Array(count * size);
  const facts = new Int32Array(count);
  const scales = new Float32Array(count);
  const sketches = new Int32Array(count * SKETCH_WORDS);
  const fingerprints = new Int32Array(count * 2);

  const pieceIds = parsed.passages.map((passage, at) => {
    const { ids, words, length } = keys.add(passage, at);
    const vector = textVector(model, ids);
    facts[at] = packFacts({ words, origin, kind: passage.kind, length, language: languages.indexOf(passage.language) });
    scales[at] = quantizeRow(vector, vectors, at * size);
    writeSketch(vector, sketches, at * SKETCH_WORDS);
    writeFingerprint(passage.text, fingerprints, at * 2);
    return ids;
  });

  return {
    passageCount: count,
    faqEntryCount: parsed.faqEntries.length,
    languages,
    stored: packFile(parsed, vectors, pieceIds),
    facts,
    scales,
    sketches,
    fingerprints,
    terms: packPostings(keys.terms),
    spellings: packPostings(keys.spellings),
  };
}

/** The buffers that `postMessage` may move rather than copy. */
export function transferablesOf({ stored, sketches, terms }: PreparedFile): ArrayBuffer[] {
  return [stored, sketches, terms.keys, terms.lists].map((array) => array.buffer as ArrayBuffer);
}

const ONCE = [0];

/** Gathers a file's postings, passage by passage. */
class FileKeys {
  readonly terms = new Map<string, number[]>();
  readonly spellings = new Map<string, number[]>();
  private readonly nameTerms: string[];
  private readonly folderTerms: string[];

  constructor(
    private readonly model: Model,
    private readonly path: string,
  ) {
    this.nameTerms = termsIn(fileStem(path));
    this.folderTerms = termsIn(path.slice(0, path.lastIndexOf('/') + 1));
  }

  /** Also returns the passage's word pieces, so that its text is cut into words only once. */
  add(passage: Passage, slot: number): { ids: number[]; words: number; length: number } {
    const { text, bodyStart } = passageText(this.path, passage.title, passage.text);
    const ids: number[] = [];
    let size = 0;
    let length = 0;
    for (const word of words(text)) {
      for (const { id } of this.model.pieces.piecesOfWord(word.text)) if (ids.length < MAX_PASSAGE_PIECES) ids.push(id);
      if (word.start < bodyStart) continue;
      const keys = this.addWord(word.text, slot, Field.body);
      size += keys.size;
      length += keys.terms.length;
    }
    for (const word of words(passage.title)) length += this.addWord(word.text, slot, Field.title).terms.length;
    for (const word of words(passage.example ?? '')) this.addWord(word.text, slot, Field.example);
    this.post(this.nameTerms, slot, Field.fileName);
    this.post(this.folderTerms, slot, Field.context);
    for (const heading of passage.trail) this.post(termsIn(heading), slot, Field.context);
    return { ids, words: size, length };
  }

  private addWord(word: string, slot: number, field: number): WordKeys {
    const keys = keysOfWord(word);
    this.post(keys.terms, slot, field);
    this.post(keys.exact, slot, field);
    for (const spelling of keys.spellings) this.spellings.set(spelling, ONCE);
    return keys;
  }

  private post(keys: string[], slot: number, field: number): void {
    for (const key of keys) {
      const list = this.terms.get(key);
      const first = withOneMore(slot << SLOT_SHIFT, field);
      if (!list) this.terms.set(key, [first]);
      else if (list[list.length - 1] >>> SLOT_SHIFT !== slot) list.push(first);
      else list[list.length - 1] = withOneMore(list[list.length - 1], field);
    }
  }
}

function termsIn(text: string): string[] {
  const terms: string[] = [];
  for (const word of words(text)) terms.push(...keysOfWord(word.text).terms);
  return terms;
}

/** A 64-bit hash of the text without its white space, since a copy is often wrapped anew. */
function writeFingerprint(text: string, into: Int32Array, offset: number): void {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) continue;
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  into[offset] = low;
  into[offset + 1] = high;
}
