import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { shrinkHeapWhenQuiet } from '../../../src/engine/thread/restingMemory';

test('garbage that work left behind is collected once the work stops', async () => {
  const noteWork = shrinkHeapWhenQuiet();
  const held = [Array.from({ length: 500_000 }, (_, at) => ({ at }))];
  const garbage = new WeakRef(held[0]);
  noteWork();
  await delay(100);
  held.pop();
  // A deadline, and no timing. V8 by itself leaves an idle heap alone for longer.
  for (let tries = 0; tries < 60 && garbage.deref(); tries++) await delay(100);
  assert.equal(garbage.deref(), undefined);
});
