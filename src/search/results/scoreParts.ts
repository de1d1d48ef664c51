import { Origin, type Traits } from '../../index/traits';
import type { Explanation } from '../../protocol/search';
import { priorOf } from '../rank/priors';
import type { Ranked, Ranking, ScorePartName } from '../rank/scoreRound';

const MEANING = 'its meaning, against the other candidates';
const WORDS = 'having your words';

/** Parts with one reason are shown as one. */
const REASONS: Record<Exclude<ScorePartName, 'prior'>, string> = {
  model: MEANING,
  rarity: MEANING,
  title: 'its title',
  file: 'its file being on the subject',
  around: 'what stands around it',
  unseen: 'your words in its code or path',
  coverage: WORDS,
  unreadable: WORDS,
};

const ORIGINS = [
  [Origin.test, 'a test'],
  [Origin.changelog, 'in a changelog'],
  [Origin.generated, 'generated'],
  [Origin.vendored, 'vendored'],
] as const;

/** What a hit's score is the sum of, in words. */
export function scorePartsOf({ query, weights }: Ranking, hit: Ranked): Explanation['scoreParts'] {
  const { parts, prior, exact, score, passage } = hit;
  const { traits } = passage;
  const points = new Map<string, number>();
  const add = (reason: string, more: number): unknown => points.set(reason, (points.get(reason) ?? 0) + more);
  const rest = (): number => [...points.values()].reduce((left, part) => left - part, score);

  // A ranking by keywords alone has no priors.
  const inPlace = prior && priorOf({ ...traits, origin: 0 }, query, weights);
  const inEnglish = prior && priorOf({ ...traits, origin: 0, inOtherScript: false }, query, weights);
  const ofKind = prior && priorOf({ ...traits, origin: 0, inOtherScript: false, follows: false }, query, weights);
  const origins = ORIGINS.filter(([flag]) => traits.origin & flag).map(([, name]) => name);
  add(`being ${kindOf(traits)}`, ofKind);
  add('not being the first under its title', inEnglish - ofKind);
  add('being in another script than your query', inPlace - inEnglish);
  add(`being ${origins.join(' and ')}`, prior - inPlace);
  add('having the exact name or message', exact);
  if (parts) for (const [name, reason] of Object.entries(REASONS)) add(reason, parts[name as ScorePartName]);
  // The order of the list marks a hit down after its round has scored it.
  add(parts ? 'giving way to earlier results' : hit.cosine ? 'its meaning and its words' : WORDS, rest());

  return Array.from(points, ([reason, value]) => ({ reason, points: Math.round(value * 10_000) / 10_000 }))
    .filter((part) => part.points !== 0)
    .sort((a, b) => b.points - a.points);
}

function kindOf({ kind, declares }: Traits): string {
  if (kind === 'symbol') return 'a name without a comment';
  if (kind === 'message') return 'a message';
  if (kind === 'comment') return declares ? "a declaration's comment" : 'a comment of this length';
  return 'documentation';
}
