import assert from 'node:assert/strict';
import { test } from 'node:test';
import { languageOf, readPassages } from '../../../src/passages/read';
import { checkParsedFile } from '../../fuzz/invariants';

export async function read(path, text, options = {}) {
  const parsed = await readPassages({ path, text, language: languageOf(path), ...options });
  checkParsedFile(text, parsed);
  return parsed.passages;
}

/** `symbol [Queue > push] push(item)`. A test's title is `test`. */
export function show({ kind, testTitle, trail, title, text }) {
  return `${testTitle ? 'test' : kind} [${[...trail, title].join(' > ')}] ${text}`;
}

/** The file gives exactly these passages, with either line end. `kinds` narrows them. */
export function check(name, path, text, expected, kinds?) {
  test(name, async () => {
    for (const variant of [text, text.replaceAll('\n', '\r\n')]) {
      const shown = (await read(path, variant)).map(show);
      assert.deepEqual(kinds ? shown.filter((line) => kinds.test(line)) : shown, expected);
    }
  });
}
