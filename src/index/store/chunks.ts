// A file's passages are lines of JSON, deflated in chunks. Its FAQ entries, if it has any, are one more chunk.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ParsedFile, Passage } from '../../protocol/passage';
import type { Records } from './rows';

/** More would hardly be smaller, and each hit inflates its whole chunk. */
export const PASSAGES_A_CHUNK = 32;

export function packChunks({ passages, faqEntries }: ParsedFile): Records {
  const lines = passages.map((passage) => JSON.stringify(rowOf(passage)));
  const texts: string[] = [];
  for (let at = 0; at < lines.length; at += PASSAGES_A_CHUNK)
    texts.push(lines.slice(at, at + PASSAGES_A_CHUNK).join('\n'));
  if (faqEntries.length > 0) texts.push(JSON.stringify(faqEntries));

  const chunks = texts.map((text) => deflateRawSync(text, { level: 1, windowBits: 13, memLevel: 6, chunkSize: 4096 }));
  const bounds = new Uint32Array(chunks.length + 1);
  chunks.forEach(({ length }, at) => (bounds[at + 1] = bounds[at] + length));
  const bytes = new Uint8Array(bounds[chunks.length]);
  chunks.forEach((chunk, at) => bytes.set(chunk, bounds[at]));
  return { bytes, bounds };
}

export function linesOf(chunk: Uint8Array): string[] {
  return inflateRawSync(chunk).toString().split('\n');
}

export function passageOf(line: string): Passage {
  const [kind, language, title, trail, text, startLine, endLine, anchors, rest]: PassageRow = JSON.parse(line);
  return { kind, language, title, trail, text, startLine, endLine, anchors, ...rest };
}

type PassageRow = ReturnType<typeof rowOf>;

// A row spares each passage its field names, which would take as much room as half its text.
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the row's type is taken from here
function rowOf({ kind, language, title, trail, text, startLine, endLine, anchors, ...rest }: Passage) {
  // Of a declaration's body, no more is kept than its terms. Other examples stay, so that a phrase finds them.
  if (kind === 'symbol' || rest.declares) rest.keywords = undefined;
  return [kind, language, title, trail, text, startLine, endLine, anchors, rest] as const;
}
