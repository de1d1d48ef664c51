import { occurrencesOf } from '../../index/occurrences';
import type { PassageRef } from '../../index/passageRef';
import type { HitContext } from '../../protocol/search';
import type { Query } from '../query/query';

/** With less of the query than this in its body, a hit is there for its name, and its first lines say more. */
const LEAST_SHARE = 1 / 3;

/** The keywords that a passage has only in its body or example, if they are what found it. */
export function soughtInCode({ keywords }: Query, passage: PassageRef): HitContext['sought'] {
  const typed = keywords.filter(({ guessed }) => !guessed);
  const inCode = typed.filter(({ term }) => {
    const [counts] = occurrencesOf(term, [passage]);
    return counts?.keywords && !counts.body && !counts.title;
  });
  const [found, all] = [inCode, typed].map((some) => some.reduce((sum, { weight }) => sum + weight, 0));
  return found > LEAST_SHARE * all ? inCode.map(({ term, weight }) => [term, weight]) : undefined;
}
