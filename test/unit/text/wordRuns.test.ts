import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { forEachWordRun, namesOf, wordTexts } from '../../../src/text/words';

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

test('ASCII text is cut the same with and without another script beside it', () => {
  const piece = fc.constantFrom(..."abstAZS07 .'-:_+#", '::', '++', 'HTTP');
  const partsOf = (word) => namesOf(word).map((name) => name.map(({ text }) => text));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12, size: 'max' }), (pieces) => {
      const found = wordTexts(pieces.join(''));
      assert.deepEqual(wordTexts(`${pieces.join('')} ж`), [...found, 'ж']);
      for (const word of found) assert.deepEqual(partsOf(`${word}:ж`), [...partsOf(word), ['ж']]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
