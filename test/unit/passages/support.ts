import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linesOf, placeOf } from '../../../src/passages/prose/prose';
import { languageOf, readPassages } from '../../../src/passages/read';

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

/** Every letter and digit of a passage stands at its place in the file, or an entity for it does. */
export function assertPlaces({ passages }, text) {
  const lines = linesOf(text.replace(/^\ufeff/, ''));
  for (const passage of passages) {
    assert.equal(passage.anchors[0], 0);
    assert.ok(passage.startLine >= 1 && passage.endLine <= lines.length, `lines of ${passage.text}`);
    assert.ok(passage.text.split(/\s+/).length <= 70, `length of ${passage.text}`);
    for (const { 0: letter, index } of passage.text.matchAll(/[\p{L}\p{N}]/gu)) {
      const { line, column } = placeOf(passage, index);
      const found = lines[line - 1].text.slice(column - 1, column - 1 + letter.length);
      if (column >= 1 && passage.startLine <= line && line <= passage.endLine && (found === letter || found[0] === '&'))
        continue;
      assert.fail(`"${passage.text.slice(index, index + 20)}" is not at ${line}:${column}`);
    }
  }
}
