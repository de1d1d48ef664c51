import { PRESETS, type ModelConfig } from '../../model/config';
import { CORPUS_SOURCES } from '../data/corpusSources';
import { ASKED, REWORDED } from '../data/writtenQueries';
import type { AnswersRecipe } from './phases/answersPhase';
import type { DirectionRecipe } from './phases/directionPhase';
import type { PositionsRecipe } from './phases/positionsPhase';
import type { RankingRecipe } from './phases/rankingPhase';
import type { TableRecipe } from './phases/tablePhase';

export interface Recipe {
  config: ModelConfig;
  /** Whole words that join the teacher's word pieces. */
  addedWords: number;
  positions: PositionsRecipe;
  ranking: RankingRecipe;
  answers: AnswersRecipe;
  table: TableRecipe;
  direction: DirectionRecipe;
}

const CORPUS = CORPUS_SOURCES.map(({ name }) => name);
const HOW_TOS = ['so-documentation', 'til', 'tldr'];
const ENCYCLOPEDIA = ['squad-sentences', 'selqa'];

/** How the shipped model is made. */
export const RECIPE: Recipe = {
  config: PRESETS.gloss,
  addedWords: 12_000,
  positions: { steps: 24_000, piecesABatch: 2048, rates: { table: 0.03, logPieceWeights: 0.08, weights: 0.004 } },
  ranking: {
    steps: 2500,
    rates: { table: 0.01, logPieceWeights: 0.03, weights: 0.001 },
    pooledShare: 0.7,
    answerBonus: 0.05,
    hingeWeight: 20,
    vectorHingeWeight: 5,
    tasks: [
      { share: 0.25, queries: ['questions'], passages: [...CORPUS, 'so-documentation', 'til'] },
      { share: 0.08, queries: CORPUS, passages: CORPUS },
      { share: 0.12, queries: [ASKED], passages: CORPUS },
      { share: 0.17, queries: ['so-title-body'], passages: ['so-title-body'] },
      { share: 0.11, queries: HOW_TOS, passages: [...HOW_TOS, ...CORPUS] },
      { share: 0.13, queries: ENCYCLOPEDIA, passages: ENCYCLOPEDIA },
      { share: 0.14, queries: ['questions', REWORDED] },
    ],
  },
  answers: {
    // What the answers teach belongs in the table. An LSTM that moves as fast loses on other kinds of text.
    rates: { table: 0.13, logPieceWeights: 0.05, weights: 0.0004 },
    margin: 0.1,
    hingeWeight: 0.8,
    vectorHingeWeight: 0.4,
    rankingSteps: 1400,
    tasks: [
      { queries: ASKED, epochs: 2, answersABatch: 32 },
      { queries: REWORDED, epochs: 2, answersABatch: 64 },
    ],
  },
  table: {
    rates: { table: 0.08, logPieceWeights: 0.03 },
    keptShare: 0.5,
    margin: 0.1,
    hingeWeight: 0.8,
    vectorHingeWeight: 0.4,
    tasks: [
      { answers: 'applications', epochs: 2, answersABatch: 32 },
      { answers: 'faqEntries', epochs: 2, answersABatch: 40 },
      { answers: 'faqQuestions', epochs: 1, answersABatch: 64 },
      { answers: 'asked', epochs: 0.25, answersABatch: 32 },
      { answers: 'reworded', epochs: 0.3, answersABatch: 64 },
      { answers: 'publicPairs', epochs: 0.15, answersABatch: 48 },
    ],
  },
  direction: {
    units: 96,
    rate: 0.012,
    oppositeSteps: 2600,
    // A wider margin tells more opposites apart, and disturbs the order of real passages.
    margin: 0.01,
    hingeWeight: 0.1,
    driftWeight: 8,
    tasks: [
      { answers: 'applications', epochs: 0.15, answersABatch: 16 },
      { answers: 'asked', epochs: 0.12, answersABatch: 16 },
      { answers: 'publicPairs', epochs: 0.02, answersABatch: 24 },
      { answers: 'faqEntries', epochs: 0.1, answersABatch: 20 },
    ],
  },
};

export function withoutLstm(recipe: Recipe): Recipe {
  return { ...recipe, config: { ...recipe.config, lstm: null } };
}
