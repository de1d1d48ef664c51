import type { PassageIndex } from '../../index/passageIndex';
import { createMatcher } from '../../model/createMatcher';
import type { Matcher } from '../../model/matcher';
import type { Model } from '../../model/model';
import { RANKERS } from '../../common/rankers';
import { Searcher } from '../../search/searcher';
import type { RankWeights } from '../../search/rank/weights';
import { NO_PRIORS, withGlobalKMaxOnly } from './ablations';
import { glossRank, type Rank } from '../evaluate/measure';
import { loadCrossEncoder, loadMiniLm, type Score } from './peers/models';
import { cosineRank, inGlossOrder } from './peers/peerRank';
import { loadStatesMatcher } from './peers/statesMatcher';
import { indexSet, type BenchSet } from '../data/benchSet';

/** One row of the tables. */
export interface Contestant {
  name: string;
  /** On a public set, it takes only this many queries. */
  sample?: number;
  rankFor(set: BenchSet): Rank | Promise<Rank>;
}

export const GROUPS = {
  gloss: [...RANKERS] as string[],
  ablations: ['no-priors', 'global-k-max', 'no-lstm'],
  peers: ['minilm', 'minilm-in-gloss', 'cross-encoder'],
};

export interface Lineup {
  names: string[];
  model: Model;
  noLstmModel?: Model;
  /** For the peers. */
  threads?: number;
  crossEncoderSample?: number;
  tensorflowDir?: string;
}

/** Leaves out an ablation that these models do not allow. */
export async function contestantsOf(lineup: Lineup): Promise<Contestant[]> {
  const { names, model, noLstmModel, threads, tensorflowDir } = lineup;
  const indexOf = lastSetsIndexes();
  const matcher = await createMatcher(model, { tensorflowDir });
  const searcherOn = (set: BenchSet, weights?: Partial<RankWeights>): Searcher =>
    new Searcher(indexOf(set, model), model, matcher, weights);
  const all: Contestant[] = [
    ...RANKERS.map((name) => ({ name, rankFor: (set: BenchSet) => glossRank(set, searcherOn(set), name) })),
    { name: 'no-priors', rankFor: (set) => glossRank(set, searcherOn(set, NO_PRIORS)) },
  ];

  const others = { 'global-k-max': withGlobalKMaxOnly(model), 'no-lstm': noLstmModel };
  for (const [name, other] of Object.entries(others)) {
    if (!other || !names.includes(name)) continue;
    const otherMatcher: Matcher = await createMatcher(other, { tensorflowDir });
    all.push({ name, rankFor: (set) => glossRank(set, new Searcher(indexOf(set, other), other, otherMatcher)) });
  }

  const peer = (name: string, score: Score, sample?: number): Contestant => ({
    name,
    sample,
    rankFor: (set) => inGlossOrder(set, indexOf(set, model), score),
  });
  if (names.some((name) => name.startsWith('minilm'))) {
    const embed = await loadMiniLm({ threads });
    all.push(
      { name: 'minilm', rankFor: (set) => cosineRank(set, indexOf(set, model), embed) },
      peer('minilm-in-gloss', await loadStatesMatcher({ threads })),
    );
  }
  if (names.includes('cross-encoder')) {
    all.push(peer('cross-encoder', await loadCrossEncoder({ threads }), lineup.crossEncoderSample));
  }
  return all.filter(({ name }) => names.includes(name));
}

/** Sets are run one after another, so only the indexes of the latest are kept. */
function lastSetsIndexes(): (set: BenchSet, model: Model) => PassageIndex {
  let latest: BenchSet | undefined;
  const byModel = new Map<Model, PassageIndex>();
  return (set, model) => {
    if (set !== latest) byModel.clear();
    latest = set;
    if (!byModel.has(model)) byModel.set(model, indexSet(set, model));
    return byModel.get(model)!;
  };
}
