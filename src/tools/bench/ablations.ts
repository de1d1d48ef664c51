import { sliceCount } from '../../model/config';
import { withId, type Model } from '../../model/model';
import type { RankWeights } from '../../search/rank/weights';

export const NO_PRIORS: Partial<RankWeights> = {
  length: 0,
  follows: 0,
  test: 0,
  copy: 0,
  changelog: 0,
  symbol: 0,
  bodySize: 0,
  documentedShare: 0,
  mention: 0,
  message: 0,
  symbolIntent: 0,
  messageIntent: 0,
  testIntent: 0,
};

/**
 * The same positions, scored by the mean of the global k-max alone. Only the head's weights change, so it runs on the
 * same matcher. Undefined for a model that has nothing else to lose, or no such head.
 */
export function withGlobalKMaxOnly(model: Model): Model | undefined {
  const { config, weights } = model;
  if (!config.shortcut || !config.globalK || !config.perPositionK) return undefined;
  const [first, count] = [sliceCount(config) * config.perPositionK, sliceCount(config) * config.globalK];
  const head = {
    'output.kernel': weights['output.kernel'].map(() => 0),
    'output.shortcut': weights['output.shortcut'].map(() => 0).fill(1 / count, first, first + count),
  };
  return withId({ ...model, weights: { ...weights, ...head } });
}
