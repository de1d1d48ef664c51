import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languageOf, readPassages } from '../../../src/passages/read';
import { checkParsedFile } from '../../fuzz/invariants';

export async function read(path, text, faq = false) {
  const parsed = await readPassages({ path, text, faq, language: languageOf(path) });
  assert.deepEqual(parsed.problems, []);
  return parsed;
}

/** One line a passage: its lines, its titles, its text and its example. */
export function outlineOf({ passages }) {
  return passages.map(({ cell, startLine, endLine, kind, trail, title, text, keywords: example }) => {
    const place = `${cell === undefined ? '' : `cell ${cell} `}${startLine}-${endLine}`;
    return `${place} ${kind} [${[...trail, title].join(' > ')}] ${text}${example ? ` {${example}}` : ''}`;
  });
}

/** As `outlineOf`, with each passage's context, and its line breaks written out. */
export function linesOfPassages(parsed) {
  const contexts = parsed.passages.map(({ context }) => (context ? ` @${context.startLine}-${context.endLine}` : ''));
  return outlineOf(parsed)
    .map((line, at) => `${line.replaceAll('\n', '\\n')}${contexts[at]}\n`)
    .join('');
}

export const SAVED_FORMS = {
  'as it is': (text) => text,
  'with CRLF and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'without a final newline': (text) => text.trimEnd(),
  'with spaces at the ends of lines': (text) => text.replaceAll('\n', ' \n'),
};

/** A test that a text gives these passages, in the form of `outlineOf`, however its lines end. */
export function check(name, path, text, expected) {
  test(name, async () => {
    for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
      const parsed = await read(path, saved);
      assert.deepEqual(outlineOf(parsed), expected);
      assertPlaces(parsed, saved);
    }
  });
}

/** Every letter and digit of a passage stands at its place in the file, or markup that stands for it does. */
export function assertPlaces({ passages }, text) {
  checkParsedFile(text.replace(/^\ufeff/, ''), {
    passages: passages.map((passage) => ({ ...passage, cell: undefined, faqEntry: undefined })),
    faqEntries: [],
    generated: false,
    problems: [],
  });
}
