import { SINGLE_PIECES, type Examples } from '../examples';
import type { ByKindOfWeight } from '../learn/learner';
import { Random } from '../../data/random';
import { imitationLoss, teacherEncoding } from './imitation';
import type { Phase } from './runPhase';

export interface PositionsRecipe {
  steps: number;
  piecesABatch: number;
  rates: ByKindOfWeight<number>;
}

/** Phase 1: each position, and each text's vectors, learn to point where the teacher's do. */
export function positionsPhase(examples: Examples, { steps, piecesABatch, rates }: PositionsRecipe): Phase {
  const texts = examples.textsOf((source) => source !== SINGLE_PIECES);
  const random = new Random(2);
  let batches: number[][] = [];
  while (batches.length < steps) {
    batches = batches.concat(random.shuffled(batchesOfLikeLength(examples, random.shuffled(texts), piecesABatch)));
  }
  return {
    name: 'Phase 1',
    steps,
    rates,
    batchAt: (step) => ({
      texts: [batches[step].map((text) => examples.idsOf(text))],
      loss: (_, [encoded]) => imitationLoss(encoded, teacherEncoding(examples, batches[step])),
    }),
  };
}

function batchesOfLikeLength(examples: Examples, texts: number[], piecesABatch: number): number[][] {
  const sorted = texts.toSorted((a, b) => examples.lengthOf(b) - examples.lengthOf(a));
  const batches: number[][] = [];
  for (let at = 0; at < sorted.length; at += batches[batches.length - 1].length) {
    // Texts of a word or two would make a batch that is all pooled vectors.
    batches.push(sorted.slice(at, at + Math.ceil(piecesABatch / Math.max(6, examples.lengthOf(sorted[at])))));
  }
  return batches;
}
