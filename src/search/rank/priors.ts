import { followsOn, kindOf, originOf, PRIOR_MASK, wordsOf } from '../../index/store/facts';
import { Origin } from '../../index/build/origin';
import type { Weights } from './weights';

/** How likely a passage is to be an answer, whatever the question, for each value of `facts & PRIOR_MASK`. */
export function priorTable(weights: Weights): Float32Array {
  return Float32Array.from({ length: PRIOR_MASK + 1 }, (_, facts) => {
    const origin = originOf(facts);
    const words = kindOf(facts) === 'comment' ? Math.min(wordsOf(facts), weights.fullLength) : weights.fullLength;
    const length = weights.length * Math.log(Math.max(1, words));
    // A generated test is no worse than either, so only the largest penalty applies.
    const penalties = [
      origin & Origin.test ? weights.test : 0,
      isCopy(facts) ? weights.copy : 0,
      origin & Origin.changelog ? weights.changelog : 0,
    ];
    return length + (followsOn(facts) ? weights.follows : 0) + Math.min(...penalties);
  });
}

export function isCopy(facts: number): boolean {
  return (originOf(facts) & (Origin.generated | Origin.vendored)) !== 0;
}
