import { PRESETS, type ModelConfig } from '../../../model/config';
import type { Model } from '../../../model/model';
import { freshParameters } from '../../training/fineTune/freshParameters';
import { FROM_SCRATCH, RankingTrainer, type RankingExample } from '../../training/fineTune/rankingTrainer';
import type { Parameters } from '../../training/learn/parameters';
import { Random } from '../../data/random';
import { averagePrecision, mean, reciprocalRank } from '../../evaluate/metrics';
import type { Case } from './cases';
import { scoreCases } from './scoreCases';
import type { PaperTask } from './tasks';

/** How one system did on one task's test split, with a figure for each case. */
export interface Run {
  p1: number[];
  mrr: number[];
  map: number[];
  /** The epoch that the dev split chose. */
  epoch?: number;
  /** For each right answer: the best matching position in it and in its query, as [position, length]. */
  best?: { query: [number, number]; answer: [number, number] }[];
}

const cosine = PRESETS['mv-lstm-cosine'];

/** As in the paper, k varies under the cosine. */
export const TRAINED: Record<string, ModelConfig> = {
  'lstm-rnn': PRESETS['lstm-rnn'],
  'mv-lstm-cosine, k = 1': { ...cosine, globalK: 1 },
  'mv-lstm-cosine, k = 3': { ...cosine, globalK: 3 },
  'mv-lstm-cosine': cosine,
  'mv-lstm-cosine, k = 10': { ...cosine, globalK: 10 },
  'mv-lstm-bilinear': PRESETS['mv-lstm-bilinear'],
  'mv-lstm-tensor': PRESETS['mv-lstm-tensor'],
  'mv-lstm-tensor-joined': PRESETS['mv-lstm-tensor-joined'],
};

const SHUFFLES = 500;

/** Trains from the embeddings of `source`, and tests the weights of the epoch with the best MAP on dev. */
export function trainedRun(config: ModelConfig, source: Model, task: PaperTask<Case>, epochs: number): Run {
  const random = new Random(1);
  const parameters = freshParameters(config, source, random);
  const trainer = new RankingTrainer(parameters, FROM_SCRATCH, random);
  const examples = task.train.flatMap(examplesOf);
  let chosen = { map: -1, epoch: 0, parameters };
  for (let epoch = 1; epoch <= epochs; epoch++) {
    const loss = trainer.epoch(examples);
    const map = mean(modelRun(parameters, task.dev).map);
    console.error(`    epoch ${epoch}: loss ${loss.toFixed(3)}, dev MAP ${map.toFixed(3)}`);
    const { pieces, ...arrays } = parameters;
    if (map > chosen.map) chosen = { map, epoch, parameters: { pieces, ...structuredClone(arrays) } };
  }
  return { ...modelRun(chosen.parameters, task.test), epoch: chosen.epoch };
}

export function modelRun(parameters: Parameters, cases: Case[]): Run {
  const scored = scoreCases(parameters, cases);
  const best = cases.flatMap(({ query, candidates }, row) =>
    candidates.flatMap(({ ids, right }, at): NonNullable<Run['best']> => {
      const cell = scored[row][at].best;
      if (!right || !cell) return [];
      return [{ query: [cell.queryPosition, query.ids.length], answer: [cell.passagePosition, ids.length] }];
    }),
  );
  return { ...runOf(cases, (row) => [inOrderOf(cases[row], (at) => scored[row][at].score)]), best };
}

export function bm25Run(cases: Case[]): Run {
  return runOf(cases, (row) => [inOrderOf(cases[row], (at) => cases[row].candidates[at].bm25)]);
}

export function randomRun(cases: Case[]): Run {
  const random = new Random(1);
  return runOf(cases, (row) =>
    Array.from({ length: SHUFFLES }, () => random.shuffled(cases[row].candidates.map(({ right }) => right))),
  );
}

/** A case's figure is the mean over its rankings. */
function runOf(cases: Case[], rankingsOf: (row: number) => boolean[][]): Run {
  const rankings = cases.map((_, row) => rankingsOf(row));
  const figures = (metric: (right: boolean[]) => number): number[] => rankings.map((all) => mean(all.map(metric)));
  return { p1: figures(([first]) => Number(first)), mrr: figures(reciprocalRank), map: figures(averagePrecision) };
}

function inOrderOf({ candidates }: Case, scoreOf: (at: number) => number): boolean[] {
  return [...candidates.keys()].sort((a, b) => scoreOf(b) - scoreOf(a)).map((at) => candidates[at].right);
}

function examplesOf({ query, candidates }: Case): RankingExample[] {
  const negatives = candidates.filter(({ right }) => !right).map(({ ids }) => ids);
  if (!negatives.length) return [];
  return candidates.filter(({ right }) => right).map(({ ids }) => ({ query, positive: ids, negatives }));
}
