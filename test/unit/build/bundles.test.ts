import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readPassages } from '../../../src/passages/read';
import { gloss } from '../cli/gloss';
import { samples } from '../code/samples';
import { folderWith } from '../workspace/folders';

it('the bundles read every language as the sources do', async () => {
  const root = folderWith(Object.fromEntries(samples.map(({ path, text }) => [path, text])));
  let passages = 0;
  for (const sample of samples) passages += (await readPassages(sample)).passages.length;
  const report = JSON.parse((await gloss(root, ['index', '--json'])).stdout);
  assert.deepEqual(report.skipped, []);
  assert.equal(report.passages, passages);
});
