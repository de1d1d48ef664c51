// What the passages around a candidate say of it.
import type { IndexedFile, PassageRef } from '../../index/passageRef';
import type { Query } from '../query/query';
import type { RankWeights } from './weights';

const NEIGHBOURS = [-2, -1, 1, 2];
/** A comment or message with more than this between it and a declaration is seldom part of that one. */
const LONGEST_BODY = 40;

/**
 * Where a round is most of the workspace, it is no news that a candidate has others around it. A query that was not
 * typed is itself a passage, and would lift its own neighbours.
 */
export function worthOfSurroundings({ text }: Query, passageCount: number, { candidates }: RankWeights): number {
  return text ? Math.max(0, 1 - candidates / passageCount) ** 2 : 0;
}

/** Each passage's share of a round's good matches: a softmax of the scores. */
export function sharesOf(scores: number[], { supportScale }: RankWeights): number[] {
  const odds = scores.map((score) => Math.exp(score / supportScale));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** For each passage, the share of its file. */
export function fileSupport(passages: PassageRef[], shares: number[]): number[] {
  return sumsBy(passages, shares, ({ file }): IndexedFile => file);
}

/** What each passage gains from its folder, from its own body if it is a declaration, and from its neighbours. */
export function surroundingsOf(query: Query, passages: PassageRef[], shares: number[], weights: RankWeights): number[] {
  const ofFile = fileSupport(passages, shares);
  const ofFolder = sumsBy(passages, shares, ({ root, path }) => `${root}/${path.slice(0, path.lastIndexOf('/') + 1)}`);
  const owners = passages.map(declarationAround);
  return passages.map((passage, at) => {
    const ofBody = owners.reduce((sum, owner, other) => (owner?.is(passage) ? sum + shares[other] : sum), 0);
    const nearest = Math.max(0, ...NEIGHBOURS.map((step) => passage.plus(step)?.cosine(query.vector) ?? 0));
    return (
      weights.folderSupport * (ofFolder[at] - ofFile[at]) +
      weights.bodySupport * Math.sqrt(ofBody) +
      weights.neighbours * nearest
    );
  });
}

function sumsBy(passages: PassageRef[], shares: number[], keyOf: (passage: PassageRef) => unknown): number[] {
  const keys = passages.map(keyOf);
  const sums = new Map<unknown, number>();
  keys.forEach((key, at) => sums.set(key, (sums.get(key) ?? 0) + shares[at]));
  return keys.map((key) => sums.get(key)!);
}

/** The last declaration before a comment or message. Titles would tell exactly, but they take decoding. */
function declarationAround(passage: PassageRef): PassageRef | undefined {
  const starts = ({ traits }: PassageRef): boolean => traits.declares || traits.kind === 'symbol';
  if (starts(passage) || passage.traits.inManual) return undefined;
  for (let step = 1; step <= LONGEST_BODY; step++) {
    const before = passage.plus(-step);
    if (!before || starts(before)) return before;
  }
  return undefined;
}
