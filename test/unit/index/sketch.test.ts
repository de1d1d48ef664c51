import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cosineAtDistance, SKETCH_WORDS, writeSketch } from '../../../src/index/scan/sketch';

const ones = (word) => (word >>> 0).toString(2).replaceAll('0', '').length;
const distance = (a, b) => a.reduce((sum, word, at) => sum + ones(word ^ b[at]), 0);

for (const size of [50, 256, 384]) {
  test(`sketches estimate the cosine of ${size} dimensions of unequal variance`, () => {
    const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
    const vector = (seed) =>
      Float32Array.from({ length: size }, (_, at) => Math.sin((at + 1) ** 2 * seed) / Math.sqrt(at + 3));
    const errors = Array.from({ length: 100 }, (_, pair) => {
      const a = vector(pair + 1);
      const b = vector(pair + 500).map((value, at) => value + (a[at] * pair) / 50);
      const [one, other] = [a, b].map((from) => {
        const sketch = new Int32Array(SKETCH_WORDS);
        writeSketch(from, sketch, 0);
        return sketch;
      });
      return Math.abs(cosineAtDistance(distance(one, other)) - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)));
    });
    assert.ok(errors.reduce((sum, error) => sum + error) / errors.length < 0.08);
  });
}
