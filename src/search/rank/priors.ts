import type { PassageIndex } from '../../index/passageIndex';
import { Origin, type Traits } from '../../index/traits';
import type { Query } from '../query/query';
import type { RankWeights } from './weights';

/** How likely a passage is to be the answer, by what the query seeks and not by the words that they share. */
export function priorOf(traits: Traits, { intent, isName, codePrior, readable }: Query, weights: RankWeights): number {
  const { origin } = traits;
  // A generated test is no worse than either, so only the largest penalty applies.
  const penalty = Math.min(
    origin & Origin.test ? weights.test + weights.testIntent * intent.test : Infinity,
    isCopy(traits) ? weights.copy : Infinity,
    origin & Origin.changelog ? weights.changelog : Infinity,
  );
  const mention = isName && traits.kind !== 'doc' ? weights.mention * (isCode(traits) ? 2 : 1) : 0;
  const script = traits.inOtherScript && readable === 1 ? weights.otherScript : 0;
  const ofKind = priorOfKind(traits, intent, weights) + (isCode(traits) ? codePrior : 0);
  // The scan holds priors as 32-bit floats.
  return Math.fround(ofKind + mention + script + (origin ? penalty : 0));
}

function priorOfKind(
  { kind, words, follows, inManual, declares, bodySize, origin }: Traits,
  intent: Query['intent'],
  weights: RankWeights,
): number {
  const full = weights.length * Math.log(weights.fullLength);
  if (kind === 'message') return full + weights.message + weights.messageIntent * intent.message;
  const size = origin & Origin.test ? Math.min(bodySize, weights.longestTest) : bodySize;
  const asSymbol =
    full + weights.symbol + weights.bodySize * size + weights.symbolIntent * (intent.symbol + intent.test);
  if (kind === 'symbol') return asSymbol;
  const isShort = !inManual && words < weights.fullLength;
  const asProse = (isShort ? weights.length * Math.log(Math.max(1, words)) : full) + (follows ? weights.follows : 0);
  // However short its comment, a declaration is no worse for having one.
  return declares ? Math.max(asProse, asSymbol) : asProse;
}

/** The share of documented declarations in the dev set's usual application. */
const USUAL_SHARE = 0.3;
/** So many imagined declarations with that share keep a tiny workspace from being judged by its few. */
const IMAGINED = 20;

/** Where authors comment most of what they declare, what they left without a comment is seldom an answer. */
export function codePriorOf(index: PassageIndex, weights: RankWeights): number {
  const { documented, undocumented } = index.declarations;
  const share = (documented + USUAL_SHARE * IMAGINED) / (documented + undocumented + IMAGINED);
  return weights.documentedShare * (share - USUAL_SHARE);
}

export function isCopy({ origin }: Traits): boolean {
  return (origin & (Origin.generated | Origin.vendored)) !== 0;
}

export function isCode({ kind }: Traits): boolean {
  return kind === 'symbol' || kind === 'message';
}
