import { Origin, type Traits } from '../../index/traits';
import type { RankWeights } from './weights';

/** How likely a passage is to be an answer, whatever the question. */
export function priorOf(traits: Traits, weights: RankWeights): number {
  const { kind, origin, follows } = traits;
  const words = kind === 'comment' ? Math.min(traits.words, weights.fullLength) : weights.fullLength;
  const length = weights.length * Math.log(Math.max(1, words));
  // A generated test is no worse than either, so only the largest penalty applies.
  const penalty = Math.min(
    origin & Origin.test ? weights.test : 0,
    isCopy(traits) ? weights.copy : 0,
    origin & Origin.changelog ? weights.changelog : 0,
  );
  // The scan holds priors as 32-bit floats.
  return Math.fround(length + (follows ? weights.follows : 0) + penalty);
}

export function isCopy({ origin }: Traits): boolean {
  return (origin & (Origin.generated | Origin.vendored)) !== 0;
}
