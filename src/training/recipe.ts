import { PRESETS, type ModelConfig } from '../model/config';
import { CORPUS_SOURCES } from './data/corpusSources';
import type { PositionsRecipe } from './phases/positionsPhase';
import type { RankingRecipe } from './phases/rankingPhase';

export interface Recipe {
  config: ModelConfig;
  /** Whole words that join the teacher's word pieces. */
  addedWords: number;
  positions: PositionsRecipe;
  ranking: RankingRecipe;
}

const CORPUS = CORPUS_SOURCES.map(({ name }) => name);
const HOW_TOS = ['so-documentation', 'til', 'tldr'];
const ENCYCLOPEDIA = ['squad-sentences', 'selqa'];

/** How the shipped model is made. */
export const RECIPE: Recipe = {
  config: PRESETS.gloss,
  addedWords: 12_000,
  positions: { steps: 12_000, piecesABatch: 2048, rates: { table: 0.03, logPieceWeights: 0.08, weights: 0.004 } },
  ranking: {
    steps: 2500,
    rates: { table: 0.01, logPieceWeights: 0.03, weights: 0.001 },
    pooledShare: 0.4,
    answerBonus: 0.05,
    hingeWeight: 20,
    vectorHingeWeight: 5,
    tasks: [
      { share: 0.3, queries: ['questions'], passages: [...CORPUS, 'so-documentation', 'til'] },
      { share: 0.15, queries: CORPUS, passages: CORPUS },
      { share: 0.15, queries: ['so-title-body'], passages: ['so-title-body'] },
      { share: 0.12, queries: HOW_TOS, passages: [...HOW_TOS, ...CORPUS] },
      { share: 0.13, queries: ENCYCLOPEDIA, passages: ENCYCLOPEDIA },
      { share: 0.15, queries: ['questions'] },
    ],
  },
};

export function withoutLstm(recipe: Recipe): Recipe {
  return { ...recipe, config: { ...recipe.config, lstm: null } };
}
