import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { forEachWordRun, wordTexts } from '../../../src/text/words';

test('the words of the runs of a text are its words', () => {
  const piece = fc.constantFrom(..."aB7 .'’-:_+#(\né漢\u0301…😀", '::', '++', '__', 'x'.repeat(127));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const found = [];
      forEachWordRun(text, (start, end) => found.push(...wordTexts(text.slice(start, end))));
      assert.deepEqual(found, wordTexts(text));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
