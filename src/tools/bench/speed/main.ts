import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command } from 'commander';
import { count, listOption, runCommand } from '../../evaluate/commandLine';
import { figuresTable, type Figure } from './figures';
import { GO, type LargeTree, largeTree, LINUX } from './largeTree';
import { coldIndex } from './parts/coldIndex';
import { kernel } from './parts/kernel';
import { memory } from './parts/memory';
import { query } from './parts/query';
import { save } from './parts/save';
import { scale } from './parts/scale';
import { semble } from './parts/semble';
import { warmStart } from './parts/warmStart';
import { worktree } from './parts/worktree';
import { Setting, type Sizes } from './setting';
import { inTurn } from './timing';

const PARTS: Record<string, (setting: Setting, go: LargeTree) => Promise<Figure[]>> = {
  semble,
  worktree,
  cold: coldIndex,
  query,
  kernel,
  scale,
  warm: warmStart,
  save,
  memory,
  linux,
};
const BY_DEFAULT = Object.keys(PARTS).filter((name) => name !== 'linux');

async function linux(setting: Setting): Promise<Figure[]> {
  const tree = largeTree(setting, LINUX);
  return (await inTurn([scale, warmStart, save], (part) => part(setting, tree))).flat();
}

const command = new Command('npm run bench:speed --')
  .description('Times Gloss beside its peers. Run it on an idle machine. It exits 1 if a target is missed.')
  .addOption(listOption('--part <names>', 'run only these; linux runs only if it is named', Object.keys(PARTS)))
  .option('--runs <n>', 'repeats of each timing that takes seconds', count, 3)
  .option('--cold-runs <n>', "repeats of each application's cold index", count, 1)
  .option('--sample <n>', 'time the peers on one in so many passages and queries', count, 5)
  .option('--soak <n>', 'queries in the memory test, with an edit before every tenth', count, 10_000);

runCommand(command, async ({ part: names = BY_DEFAULT, ...sizes }: Sizes & { part?: string[] }) => {
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`;
  const load = loadavg()[0].toFixed(1);
  const setting = new Setting(sizes);
  const go = largeTree(setting, GO);
  const figures: Figure[] = [];
  try {
    for (const name of names) {
      console.error(`Timing: ${name}`);
      figures.push(...(await PARTS[name](setting, go)));
    }
  } finally {
    setting.remove();
    if (figures.length) console.log(`${machine}. Load average before the run: ${load}.\n\n${figuresTable(figures)}`);
  }
  if (figures.some(({ met }) => met === false)) process.exitCode = 1;
});
