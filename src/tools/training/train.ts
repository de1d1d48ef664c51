import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../../model/model';
import { readCorpus, readersDigest } from '../data/corpus';
import { CORPUS_SOURCES } from '../data/corpusSources';
import { CACHE_DIR } from '../data/downloads';
import { PAIR_FILES, readPublicPairs } from '../data/publicPairs';
import { OPPOSITES, RELATIONS } from '../data/relations';
import { extendVocabulary } from '../data/vocabulary';
import { readWrittenQueries, WRITTEN_QUERIES } from '../data/writtenQueries';
import { readKnownAnswers } from './answers/knownAnswers';
import { Examples } from './examples';
import { modelOf, parametersOf } from './learn/parameters';
import { widened } from './learn/widen';
import { answersPhase } from './phases/answersPhase';
import { directionPhase } from './phases/directionPhase';
import { positionsPhase } from './phases/positionsPhase';
import { rankingPhase } from './phases/rankingPhase';
import { runPhase } from './phases/runPhase';
import { startingParameters } from './phases/start';
import { keepShare, tablePhase } from './phases/tablePhase';
import type { Recipe } from './recipe';
import { buildExamples } from './teacher/buildExamples';
import { TEACHER, teacherPieces } from './teacher/teacher';

const WORK_DIR = join(CACHE_DIR, 'training');

// Each stage's file is named by all that led to it, so a run resumes where it stopped and shares what it can.

/** Phases 1 to 3, which need the teacher. */
export async function distil(recipe: Recipe, dataDir: string): Promise<Model> {
  const { config, addedWords, positions, ranking, answers } = recipe;
  const written = digestOf(readFileSync(WRITTEN_QUERIES));
  const data = [
    TEACHER,
    CORPUS_SOURCES,
    readersDigest(),
    dataDir,
    PAIR_FILES,
    written,
    addedWords,
    config.embeddingSize,
  ];
  const examples = await examplesOf(recipe, dataDir, stageFile('examples', data));
  const parameters = startingParameters(examples, config);
  const first = [data, config, positions];
  runPhase(parameters, positionsPhase(examples, positions), stageFile('phase1', first));
  runPhase(parameters, rankingPhase(examples, ranking), stageFile('phase2', [first, ranking]));
  const third = answersPhase(examples, modelOf(parameters), answers, ranking);
  runPhase(parameters, third, stageFile('phase3', [first, ranking, answers]));
  return modelOf(parameters);
}

/** Phases 4 and 5, which need only the model that the first three made. */
export async function refine(start: Model, { table, direction }: Recipe, dataDir: string): Promise<Model> {
  mkdirSync(WORK_DIR, { recursive: true });
  const known = await readKnownAnswers(start.pieces, dataDir);
  const fourth = [start.id, digestOf(JSON.stringify(known)), table];
  const trained = parametersOf(start);
  runPhase(trained, tablePhase(known, start, table), stageFile('phase4', fourth));
  keepShare(trained, start, table.keptShare);
  const model = modelOf(trained);
  if (!model.config.lstm) return model;

  const { parameters, added } = widened(parametersOf(model), direction.units);
  const opposites = [RELATIONS, OPPOSITES].map((path) => digestOf(readFileSync(path)));
  const fifth = directionPhase(known, model, added, direction);
  runPhase(parameters, fifth, stageFile('phase5', [fourth, opposites, direction]));
  return modelOf(parameters);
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
