import assert from 'node:assert/strict';
import { test } from 'node:test';
import { counted, grouped } from '../../../src/common/counted';

test('counts are written as English does', () => {
  for (const count of [0, 7, 999, 1000, 20_500, 167_156, 1_000_000, 2 ** 40]) {
    assert.equal(grouped(count), count.toLocaleString('en'));
  }
  assert.deepEqual([counted(1, 'file'), counted(1200, 'entry', 'entries')], ['1 file', '1,200 entries']);
});
