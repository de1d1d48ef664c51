// `npm run fuzz` is no part of `npm test`, so a few of its cases run here to keep its checks in step with the code.
import { test } from 'node:test';
import fc from 'fast-check';
import { createTargets } from '../../fuzz/targets';
import { folderWith } from '../workspace/folders';

test('every fuzz target passes its first cases', async (t) => {
  for (const [name, { inputs, check }] of Object.entries(await createTargets(folderWith({})))) {
    await t.test(name, async () => {
      for (const input of fc.sample(inputs, { seed: 1, numRuns: 8, unbiased: true })) await check(input);
    });
  }
});
