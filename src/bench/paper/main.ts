import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { GraphMatcher } from '../../model/graph/graphMatcher';
import { loadModel, type Model } from '../../model/model';
import { GlossError } from '../../protocol/errors';
import { Searcher } from '../../search/searcher';
import { CACHE_DIR } from '../../training/data/downloads';
import { cutToPieces } from '../../training/data/textSource';
import { FROM_SCRATCH } from '../../training/fineTune/rankingTrainer';
import { fusedLstm } from '../../training/learn/fusedLstm';
import { parametersOf } from '../../training/learn/parameters';
import { dataOption, listOption, runCommand, typedPath } from '../commandLine';
import { indexSet, readyMadeFiles } from '../sets/benchSet';
import { report, SHIPPED, type TaskResults } from './report';
import { bm25Run, modelRun, randomRun, TRAINED, trainedRun, type Run } from './runs';
import { TASKS, type TaskSource } from './tasks';
import { worldCupExample } from './worldCup';

interface Options {
  task?: string[];
  data: string;
  model?: string;
  embeddings?: string;
}

/** About the paper's 50 words. */
const ANSWER_PIECES = 56;

const command = new Command('npm run bench:paper --')
  .description("Trains and tests the paper's models on its two tasks, and prints Markdown tables. See docs/paper.md.")
  .addOption(listOption('--task <names>', 'by default all', Object.keys(TASKS)))
  .addOption(dataOption())
  .option('--model <dir>', 'a model to measure in place of the shipped one', typedPath)
  .option('--embeddings <dir>', 'the model whose table the presets start from, by default that one', typedPath);

runCommand(command, async (options: Options) => {
  const model = await loadModel(options.model);
  const embeddings = options.embeddings ? await loadModel(options.embeddings) : model;
  if (model.pieces.vocabulary.join() !== embeddings.pieces.vocabulary.join()) {
    throw new GlossError('bad-input', 'The model and the embeddings must have the same vocabulary.');
  }
  const source = taskSource(options.data, model);
  const wanted = options.task ?? Object.keys(TASKS);
  const skipped = wanted.filter((name) => name !== 'completion' && !existsSync(options.data));
  const results: TaskResults[] = [];
  for (const name of new Set(wanted)) {
    if (!skipped.includes(name)) results.push(await runTask(name, source, model, embeddings));
  }
  if (results.length) console.log(report(results));
  console.log(worldCupExample(source));
  if (skipped.length)
    console.log(`Skipped ${skipped.join(', ')}: there is no ${options.data}. Name the data with --data.`);
});

async function runTask(name: string, source: TaskSource, model: Model, embeddings: Model): Promise<TaskResults> {
  console.error(name);
  const { load, epochs } = TASKS[name];
  const task = await cached([name, model.pieces.vocabulary], () => load(source));
  const taskId = hashOf(task);
  const runs: Record<string, Run> = { random: randomRun(task.test), BM25: bm25Run(task.test) };
  for (const [system, config] of Object.entries(TRAINED)) {
    console.error(`  ${system}`);
    const recipe = [taskId, embeddings.id, config, epochs, FROM_SCRATCH];
    runs[system] = await cached(recipe, () => trainedRun(config, embeddings, task, epochs));
  }
  runs[SHIPPED] = await cached([taskId, model.id], () => modelRun(parametersOf(model), task.test));
  return { name, sizes: [task.train, task.dev, task.test].map(({ length }) => length), runs };
}

function taskSource(dataDir: string, model: Model): TaskSource {
  const matcher = new GraphMatcher(model, 'tfjs-node', fusedLstm);
  return {
    dataDir,
    searcherOver(texts) {
      const files = readyMadeFiles(texts.map((text) => ({ text: cutToPieces(model.pieces, text, ANSWER_PIECES) })));
      return new Searcher(indexSet({ files }, model), model, matcher);
    },
  };
}

/** Keeps each task and each finished run, so that a stopped benchmark resumes. */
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
