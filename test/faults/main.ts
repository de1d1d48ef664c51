// npm run test:faults [-- COUNT [SEED]]: huge files, kills and corruptions must leave no wrong or missing result.
import { tryLimits } from './limits';
import { Trials } from './trials';

async function main(count = 100, seed = 1) {
  tryLimits();
  const trials = new Trials(seed);
  try {
    for (let round = 0, kills = 0; kills < count; round++) if (await trials.kill(round)) kills++;
    for (let round = 0; round < count; round++) await trials.corrupt();
    console.log(`${count} kills and ${count} corruptions left no wrong or missing result.`);
    console.table(trials.tally);
  } finally {
    trials.end();
  }
}

void main(...process.argv.slice(2).map(Number));
