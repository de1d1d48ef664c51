import { byPlace, PassageRef } from '../../index/passageRef';
import { isCopy } from '../rank/priors';
import type { Scope } from './scope';

/** All the passages in scope with the same text, this one included: sources first, then by place. */
export function copiesOf({ fingerprint }: PassageRef, scope: Scope): PassageRef[] {
  const copies: PassageRef[] = [];
  for (const [root, allowed] of scope.allowed) {
    for (const slot of root.chains.slotsLike(fingerprint)) if (allowed[slot]) copies.push(new PassageRef(root, slot));
  }
  return copies
    .filter((passage) => passage.fingerprint === fingerprint)
    .sort((a, b) => Number(isCopy(a.facts)) - Number(isCopy(b.facts)) || byPlace(a, b));
}
