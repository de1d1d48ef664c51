import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SketchScanner } from '../../../src/model/kernel/sketchScanner';
import { Random } from '../../../src/tools/data/random';

const random = new Random(4);
const bits = (length) => Int32Array.from({ length }, () => random.below(2 ** 32));
const ones = (word) => (word >>> 0).toString(2).replaceAll('0', '').length;

for (const count of [0, 2, 1024, 2500]) {
  test(`a scan of ${count} rows visits those that are pinned or reach the least score`, () => {
    // Whole numbers, so that no sum is rounded.
    const formula = {
      sketch: bits(8),
      byDistance: Float32Array.from({ length: 257 }, (_, distance) => -distance),
      perKeyword: 2,
      byGroup: Float32Array.from({ length: 2 ** 14 }, () => random.below(10)),
    };
    const rows = {
      count,
      sketches: bits(8 * (count + 2)),
      groups: bits(count + 2).map((word) => word & 0x3fff),
      keywords: Float32Array.from({ length: count + 2 }, () => random.below(5)),
      pinned: Uint8Array.from({ length: count + 2 }, (_, row) => Number(row % 50 === 1)),
    };
    // The nearest and the farthest sketch that there can be.
    rows.sketches.set([...formula.sketch, ...formula.sketch.map((word) => ~word)]);
    const expected = Array.from({ length: count }, (_, row) => {
      const distance = formula.sketch.reduce((sum, word, at) => sum + ones(word ^ rows.sketches[8 * row + at]), 0);
      return [row, 2 * rows.keywords[row] + formula.byGroup[rows.groups[row]] - distance];
    }).filter(([row, score]) => score >= -115 || rows.pinned[row]);

    const scanner = new SketchScanner(formula.byGroup.length);
    scanner.start(formula).set(formula.byGroup);
    const scan = (scanned) => {
      const visited = [];
      scanner.scan(
        scanned,
        () => -115,
        (row, score) => visited.push([row, score]),
      );
      return visited;
    };
    // Other rows pass through the window first.
    scan({ ...rows, sketches: bits(8 * (count + 2)) });
    assert.deepEqual(scan(rows), expected);
  });
}
