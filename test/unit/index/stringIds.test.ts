import assert from 'node:assert/strict';
import { test } from 'node:test';
import { StringIds } from '../../../src/index/build/stringIds';

test('strings keep their ids as the table grows', () => {
  const ids = new StringIds();
  const words = Array.from({ length: 30_000 }, (_, at) => `${at.toString(36)}${['', 'é', '𠀀'][at % 3]}`);
  for (const pad of ['', '((']) {
    words.forEach((word, at) => assert.equal(ids.idOf(pad + word + pad, pad.length, pad.length + word.length), at));
  }
  assert.equal(Buffer.from(ids.linesOf(Int32Array.of(2, 0, 29_998))).toString(), `2𠀀\n0\n${words[29_998]}\n`);
});
