// Feeds damaged copies of real inputs to all that reads bytes or text from outside. A case is a target and a seed.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InvalidArgumentError, Option, program } from 'commander';

/** Each target's share of the time. */
const SHARES = { readers: 6, queries: 2, segments: 1, models: 1 };
const HANG_SECONDS = 20;
const MOST_FAILURES = 20;
const SAVED_INPUT = '.cache/fuzz-input.json';

const options = program
  .name('npm run fuzz --')
  .option('--minutes <n>', 'how long to run', toNumber, 10)
  .option('--seed <n>', 'the seed of the first case', toNumber, Date.now() % 1e9)
  .addOption(new Option('--target <name>', 'fuzz only this').choices(Object.keys(SHARES)))
  .option('--replay', `run only the target's first case, and save its input as ${SAVED_INPUT}`)
  .parse()
  .opts();

async function main() {
  const scratch = mkdtempSync(join(tmpdir(), 'gloss-fuzz-'));
  const names = options.target ? [options.target] : Object.keys(SHARES);
  const tallies = names.map((target) => ({ target, cases: 0, failures: 0, spent: 0 }));
  let worker = await startWorker(scratch);
  console.log(`Seed ${options.seed}`);

  const deadline = Date.now() + options.minutes * 60_000;
  let failures = 0;
  do {
    const tally = tallies.reduce((a, b) => (b.spent / SHARES[b.target] < a.spent / SHARES[a.target] ? b : a));
    const seed = options.seed + tally.cases++;
    const started = performance.now();
    const { failure, isFatal } = await runCase(worker, tally.target, seed);
    tally.spent += performance.now() - started;
    if (!failure) continue;
    tally.failures++;
    failures++;
    console.log(
      `\n${failure.slice(0, 1500)}\nReplay: npm run fuzz -- --target ${tally.target} --seed ${seed} --replay`,
    );
    if (isFatal) {
      await worker.terminate();
      worker = await startWorker(scratch);
    }
  } while (!options.replay && Date.now() < deadline && failures < MOST_FAILURES);

  await worker.terminate();
  rmSync(scratch, { recursive: true, force: true });
  console.table(tallies, ['target', 'cases', 'failures']);
  process.exitCode = failures ? 1 : 0;
}

async function startWorker(scratch: string) {
  const load = [require.resolve('tsx/cjs'), join(__dirname, 'worker.ts')].map(
    (path) => `require(${JSON.stringify(path)});`,
  );
  const worker = new Worker(load.join(''), { eval: true, execArgv: [], workerData: { scratch } });
  await once(worker, 'message');
  return worker;
}

async function runCase(worker: Worker, target: string, seed: number): Promise<{ failure?: string; isFatal?: boolean }> {
  const signal = AbortSignal.timeout(HANG_SECONDS * 1000);
  worker.postMessage({ target, seed, saveAs: options.replay && SAVED_INPUT });
  try {
    return (await once(worker, 'message', { signal }))[0];
  } catch (error) {
    return {
      failure: signal.aborted ? `No answer in ${HANG_SECONDS} s.` : `The worker died: ${error.stack}`,
      isFatal: true,
    };
  }
}

function toNumber(text: string) {
  if (!(Number(text) >= 0)) throw new InvalidArgumentError('It must be a number, 0 or more.');
  return Number(text);
}

main();
