import { PassageVectors } from '../../model/kernel/passageVectors';
import type { Model } from '../../model/model';
import type { ParsedFile, Passage } from '../../protocol/passage';
import { packTraits } from '../traits';
import { FileKeys } from './fileKeys';
import { isManual, Origin, originOfFile } from './origin';
import type { FilePostings } from '../store/postings';
import { SKETCH_WORDS, writeSketch } from '../scan/sketch';
import { packChunks } from '../store/chunks';
import { packPieces } from '../store/pieceRecords';
import { LONGEST, type FileContents } from '../store/rows';
import type { FileSummary } from '../store/storedFile';

/** A file in the form that the index takes. It is plain data, so a worker can make it. */
export interface PreparedFile extends FileContents {
  summary: FileSummary;
  terms: FilePostings;
  /** Posted once a file, at its first passage. */
  spellings: FilePostings;
}

/** Does all the work on a file that needs no other file. */
export function prepareFile(model: Model, path: string, parsed: ParsedFile): PreparedFile {
  const count = parsed.passages.length;
  const languages = [...new Set(parsed.passages.map((passage) => passage.language))];
  const fileOrigin = originOfFile(path, parsed);
  const keys = new FileKeys(model, path);
  const passageVectors = passageVectorsOf(model);
  const traits = new Int32Array(count);
  const lengths = new Uint16Array(count);
  const languageIndexes = new Uint8Array(count);
  const sketches = new Int32Array(count * SKETCH_WORDS);
  const fingerprints = new Int32Array(count * 2);

  const pieces = parsed.passages.map((passage, at) => {
    const { ids, words, unreadable, length } = keys.add(passage, at);
    const { sum, scale } = passageVectors.of(ids);
    const { kind, title, language } = passage;
    const before = parsed.passages[at - 1];
    const follows = title !== '' && title === before?.title;
    // Some languages keep tests beside the code.
    const origin = fileOrigin | (passage.testTitle || passage.inTest ? Origin.test : 0);
    const inManual = kind === 'faq' || (kind === 'doc' && isManual(path, language));
    const declares = passage.declares !== undefined;
    traits[at] = packTraits({
      kind,
      origin,
      words,
      follows,
      inManual,
      inOtherScript: 2 * unreadable > words,
      declares,
      bodySize: declares || kind === 'symbol' ? bodySizeOf(passage) : 0,
    });
    lengths[at] = 1 + Math.min(length, LONGEST);
    languageIndexes[at] = languages.indexOf(language);
    writeSketch(sum, sketches, at * SKETCH_WORDS);
    writeFingerprint(identityOf(passage, parsed.passages[at + 1]), fingerprints, at * 2);
    return { ids, scale };
  });

  const declarations = fileOrigin ? [] : parsed.passages.filter(({ declares, testTitle }) => declares && !testTitle);
  return {
    summary: {
      passageCount: count,
      codeCount: parsed.passages.filter(({ kind }) => kind === 'symbol' || kind === 'message').length,
      faqEntryCount: parsed.faqEntries.length,
      documented: declarations.filter(({ kind }) => kind === 'comment').length,
      undocumented: declarations.filter(({ kind }) => kind === 'symbol').length,
      totalLength: lengths.reduce((sum, length) => sum + length - 1, 0),
      languages,
    },
    rows: { traits, lengths, languageIndexes, sketches, fingerprints },
    pieces: packPieces(pieces),
    chunks: packChunks(parsed),
    ...keys.pack(),
  };
}

function bodySizeOf({ context }: Passage): number {
  return context ? Math.floor(Math.log2(Math.max(1, context.endLine - context.startLine + 1))) : 0;
}

const vectorsByModel = new WeakMap<Model, PassageVectors>();

function passageVectorsOf(model: Model): PassageVectors {
  if (!vectorsByModel.has(model)) vectorsByModel.set(model, new PassageVectors(model));
  return vectorsByModel.get(model)!;
}

/** The buffers that `postMessage` may move rather than copy. */
export function transferablesOf({ rows, pieces, chunks, terms }: PreparedFile): ArrayBuffer[] {
  return [rows.sketches, pieces.bytes, chunks.bytes, terms.keys, terms.lists].map(
    (array) => array.buffer as ArrayBuffer,
  );
}

/** What copies have in common. One signature makes no copies, unless the bodies and their owners are alike too. */
function identityOf({ kind, trail, title, text, keywords, declares, context }: Passage, next?: Passage): string {
  if (kind !== 'symbol' && !(kind === 'comment' && declares && text.length <= LONGEST_STOCK_COMMENT)) return text;
  // The words of a type's members are not among its own.
  const member = next && context && next.trail.at(-1) === title ? identityOf(next) : '';
  return [...trail, title, text, keywords, context && context.endLine - context.startLine, member].join();
}

/** "Constructor." stands on many things that are no copies. */
const LONGEST_STOCK_COMMENT = 24;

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
