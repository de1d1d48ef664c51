// Runs the cases that main.ts sends, in a thread that it can end when one hangs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import fc from 'fast-check';
import { createTargets } from './targets';

createTargets(workerData.scratch).then((targets) => {
  parentPort.on('message', async ({ target, seed, saveAs }) => {
    const { inputs, check } = targets[target];
    const [input] = fc.sample(inputs, { seed, numRuns: 1, unbiased: true });
    if (saveAs) {
      mkdirSync(dirname(saveAs), { recursive: true });
      writeFileSync(saveAs, JSON.stringify(input));
    }
    try {
      await check(input);
      parentPort.postMessage({});
    } catch (error) {
      parentPort.postMessage({ failure: error.stack ?? String(error) });
    }
  });
  parentPort.postMessage({});
});
