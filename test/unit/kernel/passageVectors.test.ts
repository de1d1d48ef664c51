import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { PRESETS } from '../../../src/model/config';
import { pieceProductsOf } from '../../../src/model/kernel/pieceProducts';
import { PassageVectors } from '../../../src/model/kernel/passageVectors';
import { MAX_PASSAGE_PIECES } from '../../../src/model/matcher';
import { dot, textVector } from '../../../src/model/textVector';
import { randomModel } from './randomModel';

for (const preset of ['gloss', 'mv-lstm-cosine']) {
  it(`the kernel's passage vectors are textVector's, for ${preset}`, () => {
    const model = randomModel(PRESETS[preset], 300);
    const vectors = new PassageVectors(model);
    const check = (ids) => {
      const { sum, scale } = vectors.of(ids);
      const [actual, expected] = [sum.map((value) => value * scale), textVector(model, ids)];
      assert.equal(actual.length, expected.length);
      assert.ok(expected.every((value, at) => Math.abs(value - actual[at]) < 1e-5));
      const others = [textVector(model, [1, 2]), textVector(model, [3]), textVector(model, [4])];
      for (const other of [...others, others[1], others[0]])
        assert.ok(
          Math.abs(
            pieceProductsOf(model).of(new Uint8Array(Uint16Array.of(7, ...ids).buffer), 2, other) * scale -
              dot(expected, other),
          ) < 1e-5,
        );
    };
    const text = fc.array(fc.nat(299), { maxLength: MAX_PASSAGE_PIECES, size: 'max' });
    fc.assert(fc.property(text, check), { seed: 2, examples: [[[]], [[0]], [Array(MAX_PASSAGE_PIECES).fill(299)]] });
  });
}
