import { byPlace, PassageRef } from '../index/passageRef';
import { isCopy } from './priors';
import type { Scope } from './scope';

const FILTER_MASK = 0xffff;

/** For each passage, all those in scope with the same text, itself included: sources first, then by place. */
export function copiesOf(passages: PassageRef[], scope: Scope): PassageRef[][] {
  const groups = new Map(passages.map((passage) => [passage.fingerprint, [] as PassageRef[]]));
  // A look at 16 bits spares all but a few passages the look in the map.
  const mayBeWanted = new Uint8Array(FILTER_MASK + 1);
  for (const { index, slot } of passages) mayBeWanted[index.fingerprints.data[2 * slot] & FILTER_MASK] = 1;
  for (const [root, allowed] of scope.allowed) {
    const fingerprints = root.fingerprints.data;
    for (let slot = 0, count = root.slotCount; slot < count; slot++) {
      if (!mayBeWanted[fingerprints[2 * slot] & FILTER_MASK] || !allowed[slot]) continue;
      const passage = new PassageRef(root, slot);
      groups.get(passage.fingerprint)?.push(passage);
    }
  }
  return passages.map(({ fingerprint }) =>
    groups.get(fingerprint)!.sort((a, b) => Number(isCopy(a.facts)) - Number(isCopy(b.facts)) || byPlace(a, b)),
  );
}
