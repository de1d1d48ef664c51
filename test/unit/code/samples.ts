import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCode } from '../../../src/passages/code/readCode';
import { languageOf } from '../../../src/passages/read';
import type { Passage } from '../../../src/protocol/passage';

export const SAMPLES_DIR = join(__dirname, '../../fixtures/comments');

/** A realistic source file for each language. */
export const samples = readdirSync(SAMPLES_DIR)
  .filter((path) => path !== 'expected')
  .map((path) => ({ path, text: readFileSync(join(SAMPLES_DIR, path), 'utf8'), language: languageOf(path) }));

export const readComments = (file) => readCode({ ...file, code: false });

/** `3-4 [Queue > push] text`, then any further paragraphs and the example, each indented on lines of their own. */
export function show({ startLine, endLine, trail, title, text, keywords: example }: Passage) {
  const code = example?.split('\n').map((line) => `\n    | ${line}`.trimEnd()) ?? [];
  return `${startLine}-${endLine} [${[...trail, title].join(' > ')}] ${text.replaceAll('\n', '\n    ')}${code.join('')}`;
}
