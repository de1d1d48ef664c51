import { existsSync } from 'node:fs';
import { readArrays, writeArrays } from '../arrayFile';
import { Learner, scaled, type ByKindOfWeight, type Loss, type Masks } from '../learn/learner';
import { adagrad, adam } from '../learn/optimizers';
import type { Parameters } from '../learn/parameters';
import { StepProgress } from '../progress';

export interface Phase {
  name: string;
  steps: number;
  /** The highest learning rates. They rise over the first steps, and fall to 0 by the last. */
  rates: ByKindOfWeight<number>;
  /** Adagrad's starting sum of squares, for the table. */
  damping?: number;
  /** The only dense weights that it changes. By default, all. */
  free?: Masks;
  /** It depends on the step alone, so a resumed run sees the same batches. */
  batchAt(step: number): Batch;
}

export interface Batch {
  texts: ArrayLike<number>[][];
  loss: Loss;
}

const WARM_UP_STEPS = 100;
const SECONDS_BETWEEN_CHECKPOINTS = 90;

/** Trains `parameters` in place, from where the checkpoint left off. A finished checkpoint is only loaded. */
export function runPhase(parameters: Parameters, phase: Phase, checkpoint: string): void {
  const ofRows = adagrad(phase.damping);
  const learner = new Learner(parameters, { table: ofRows, logPieceWeights: ofRows, weights: adam }, phase.free);
  const done = new Int32Array(1);
  if (existsSync(checkpoint)) readArrays(checkpoint, [done, ...learner.state]);
  const progress = new StepProgress(`${phase.name}, steps`, phase.steps, done[0]);
  let savedAt = Date.now();
  let losses: number[] = [];
  while (done[0] < phase.steps) {
    const step = done[0]++;
    const share = Math.min((step + 1) / WARM_UP_STEPS, 1 - step / phase.steps);
    const { texts, loss } = phase.batchAt(step);
    losses.push(learner.step(texts, loss, scaled(phase.rates, share)));
    progress.advance(1, () => {
      const mean = losses.reduce((sum, value) => sum + value) / losses.length;
      losses = [];
      return `loss ${mean.toFixed(4)}`;
    });
    if (done[0] === phase.steps || Date.now() - savedAt > SECONDS_BETWEEN_CHECKPOINTS * 1000) {
      writeArrays(checkpoint, [done, ...learner.state]);
      savedAt = Date.now();
    }
  }
}
