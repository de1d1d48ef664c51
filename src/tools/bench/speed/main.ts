import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command } from 'commander';
import { count, listOption, runCommand } from '../../evaluate/commandLine';
import { figuresTable, type Figure } from './figures';
import { coldIndex } from './parts/coldIndex';
import { kernel } from './parts/kernel';
import { memory } from './parts/memory';
import { query } from './parts/query';
import { save } from './parts/save';
import { scale } from './parts/scale';
import { warmStart } from './parts/warmStart';
import { Setting, type Sizes } from './setting';

const PARTS: Record<string, (setting: Setting) => Promise<Figure[]>> = {
  cold: coldIndex,
  query,
  kernel,
  scale,
  warm: warmStart,
  save,
  memory,
};

const command = new Command('npm run bench:speed --')
  .description('Times Gloss beside its peers. Run it on an idle machine. It exits 1 if a target is missed.')
  .addOption(listOption('--part <names>', 'run only these', Object.keys(PARTS)))
  .option('--runs <n>', 'repeats of each timing that takes seconds', count, 3)
  .option('--sample <n>', 'time the peers on one in so many passages and queries', count, 5)
  .option('--soak <n>', 'queries in the memory test, with an edit before every tenth', count, 10_000);

runCommand(command, async ({ part: names = Object.keys(PARTS), ...sizes }: Sizes & { part?: string[] }) => {
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}`;
  const load = loadavg()[0].toFixed(1);
  const setting = new Setting(sizes);
  const figures: Figure[] = [];
  try {
    for (const name of names) {
      console.error(`Timing: ${name}`);
      figures.push(...(await PARTS[name](setting)));
    }
  } finally {
    setting.remove();
    if (figures.length) console.log(`${machine}. Load average before the run: ${load}.\n\n${figuresTable(figures)}`);
  }
  if (figures.some(({ met }) => met === false)) process.exitCode = 1;
});
