import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { loadModel, type Model } from '../../../model/model';
import { CACHE_DIR } from '../../data/downloads';
import { BUILT_DATA_DIR } from '../../data/public/build';
import { FROM_SCRATCH } from '../../training/fineTune/rankingTrainer';
import { parametersOf } from '../../training/learn/parameters';
import { dataOption, listOption, runCommand, typedPath } from '../../evaluate/commandLine';
import { casesFor } from './cases';
import { pretrainedEmbeddings } from './embeddings';
import { report, SHIPPED, type TaskResults } from './report';
import { bm25Run, modelRun, randomRun, TRAINED, trainedRun, type Run } from './runs';
import { bySplit, TASKS } from './tasks';
import { worldCupExample } from './worldCup';

interface PaperOptions {
  task?: string[];
  data: string;
  model?: string;
}

const command = new Command('npm run bench:paper --')
  .description("Trains and tests the paper's models on its two tasks, and prints Markdown tables. See docs/paper.md.")
  .addOption(listOption('--task <names>', 'by default all', Object.keys(TASKS)))
  .addOption(dataOption())
  .option('--model <dir>', 'a model to measure in place of the shipped one', typedPath);

runCommand(command, async ({ task: wanted = Object.keys(TASKS), data, model: modelDir }: PaperOptions) => {
  const model = await loadModel(modelDir);
  const embeddings = await pretrainedEmbeddings();
  const skipped = wanted.filter((name) => name !== 'completion' && data !== BUILT_DATA_DIR && !existsSync(data));
  const results: TaskResults[] = [];
  for (const name of new Set(wanted)) {
    if (!skipped.includes(name)) results.push(await runTask(name, data, model, embeddings));
  }
  if (results.length) console.log(report(results));
  console.log(worldCupExample(model));
  if (skipped.length) console.log(`Skipped ${skipped.join(', ')}: there is no ${data}. Name the data with --data.`);
});

async function runTask(name: string, dataDir: string, model: Model, embeddings: Model): Promise<TaskResults> {
  console.error(name);
  const { load, epochs } = TASKS[name];
  const texts = await cached([name, dataDir], () => load(dataDir, embeddings));
  const task = bySplit((split) => casesFor(embeddings, texts[split]));
  const taskId = hashOf(texts);
  const runs: Record<string, Run> = { random: randomRun(task.test), BM25: bm25Run(task.test) };
  for (const [system, config] of Object.entries(TRAINED)) {
    console.error(`  ${system}`);
    runs[system] = await cached([taskId, config, epochs, FROM_SCRATCH], () =>
      trainedRun(config, embeddings, task, epochs),
    );
  }
  runs[SHIPPED] = await cached([taskId, model.id], () => modelRun(parametersOf(model), casesFor(model, texts.test)));
  return { name, sizes: [task.train, task.dev, task.test].map(({ length }) => length), runs };
}

/** Keeps each task and each finished run, so that a stopped benchmark resumes. Delete the folder after changing their code. */
async function cached<T>(key: unknown, compute: () => T | Promise<T>): Promise<T> {
  const path = join(CACHE_DIR, 'paper', `${hashOf(key)}.json`);
  if (existsSync(path)) return JSON.parse(await readFile(path, 'utf8')) as T;
  const value = await compute();
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, JSON.stringify(value));
  return value;
}

function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 24);
}
