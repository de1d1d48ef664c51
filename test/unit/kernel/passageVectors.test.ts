import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { PRESETS } from '../../../src/model/config';
import { PassageVectors, SketchScanner } from '../../../src/model/kernel/passageVectors';
import { MAX_PASSAGE_PIECES } from '../../../src/model/matcher';
import { textVector } from '../../../src/model/textVector';
import { randomModel } from './randomModel';

for (const preset of ['gloss', 'mv-lstm-cosine']) {
  it(`the kernel's passage vectors are textVector's, for ${preset}`, () => {
    const model = randomModel(PRESETS[preset], 300);
    const vectors = new PassageVectors(model);
    const check = (ids) => {
      const [actual, expected] = [vectors.of(ids), textVector(model, ids)];
      assert.equal(actual.length, expected.length);
      assert.ok(expected.every((value, at) => Math.abs(value - actual[at]) < 1e-5));
    };
    const text = fc.array(fc.nat(299), { maxLength: MAX_PASSAGE_PIECES, size: 'max' });
    fc.assert(fc.property(text, check), { seed: 2, examples: [[[]], [[0]], [Array(MAX_PASSAGE_PIECES).fill(299)]] });
  });
}

it('a scan of any length gives each sketch its own distance, and writes no further', () => {
  const scanner = new SketchScanner();
  const bitsOf = (slot) => slot % 31;
  const sketches = new Int32Array(8 * 1500);
  for (let slot = 0; slot < 1500; slot++) sketches[8 * slot + (slot % 8)] = 2 ** bitsOf(slot) - 1;
  for (const count of [0, 1, 511, 512, 513, 1499]) {
    const distances = new Uint16Array(1500).fill(999);
    scanner.scan(sketches, count, new Int32Array(8), distances);
    assert.deepEqual(
      distances,
      distances.map((_, slot) => (slot < count ? bitsOf(slot) : 999)),
    );
  }
});
