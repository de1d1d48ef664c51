import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCorpus, readersDigest } from '../data/corpus';
import { CORPUS_SOURCES } from '../data/corpusSources';
import { CACHE_DIR } from '../data/downloads';
import { PAIR_FILES, readPublicPairs } from '../data/publicPairs';
import { extendVocabulary } from '../data/vocabulary';
import { readWrittenQueries, WRITTEN_QUERIES } from '../data/writtenQueries';
import { Examples } from './examples';
import { modelOf, type Parameters } from './learn/parameters';
import { answersPhase } from './phases/answersPhase';
import { positionsPhase } from './phases/positionsPhase';
import { rankingPhase } from './phases/rankingPhase';
import { runPhase } from './phases/runPhase';
import { startingParameters } from './phases/start';
import type { Recipe } from './recipe';
import { buildExamples } from './teacher/buildExamples';
import { TEACHER, teacherPieces } from './teacher/teacher';

const WORK_DIR = join(CACHE_DIR, 'training');

/** Each stage's file is named by all that led to it, so a run resumes where it stopped and shares what it can. */
export async function train(recipe: Recipe, dataDir: string): Promise<Parameters> {
  const { config, addedWords, positions, ranking, answers } = recipe;
  const written = digestOf(readFileSync(WRITTEN_QUERIES));
  const data = [TEACHER, CORPUS_SOURCES, readersDigest(), PAIR_FILES, written, addedWords, config.embeddingSize];
  const examples = await examplesOf(recipe, dataDir, stageFile('examples', data));
  const parameters = startingParameters(examples, config);
  const first = [data, config, positions];
  runPhase(parameters, positionsPhase(examples, positions), stageFile('phase1', first));
  runPhase(parameters, rankingPhase(examples, ranking), stageFile('phase2', [first, ranking]));
  const third = answersPhase(examples, modelOf(parameters), answers, ranking);
  runPhase(parameters, third, stageFile('phase3', [first, ranking, answers]));
  return parameters;
}

async function examplesOf({ addedWords, config }: Recipe, dataDir: string, path: string): Promise<Examples> {
  const cached = Examples.load(path);
  if (cached) return cached;
  const teacher = await teacherPieces();
  const sources = [...readPublicPairs(dataDir, teacher), ...(await readCorpus(teacher))];
  const texts = sources.flatMap((source) => source.texts.map(({ text }) => text));
  const model = extendVocabulary(teacher, texts, addedWords);
  sources.push(...readWrittenQueries(sources));
  const examples = await buildExamples(sources, { model, teacher }, config.embeddingSize);
  mkdirSync(WORK_DIR, { recursive: true });
  examples.save(path);
  return examples;
}

function stageFile(stage: string, inputs: unknown): string {
  return join(WORK_DIR, `${stage}-${digestOf(JSON.stringify(inputs))}`);
}

function digestOf(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex').slice(0, 12);
}
