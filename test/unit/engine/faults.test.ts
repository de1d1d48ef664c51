import { after, test } from 'node:test';
import { Trials } from '../../faults/trials';

// A few of the trials of `npm run test:faults`, which hold the assertions.
const trials = new Trials(3);
after(() => trials.end());

test('kill -9 during indexing leaves no wrong or missing result', async () => {
  for (let round = 0, kills = 0; kills < 3; round++) if (await trials.kill(round)) kills++;
});

test('random damage to the cache leaves no wrong or missing result', async () => {
  for (let round = 0; round < 5; round++) await trials.corrupt();
});
