import type { AffectedHit, AffectedResponse } from '../protocol/affected';
import { counted } from './counted';

export const SORT_LABELS = { outdated: 'Still named in', related: 'May be described in' };

/** The hits of each change and sort, in the order of their best. */
export function byChange(hits: AffectedHit[]): AffectedHit[][] {
  const groups = new Map<string, AffectedHit[]>();
  for (const hit of hits) {
    const key = JSON.stringify([hit.sort, hit.change]);
    if (!groups.get(key)?.push(hit)) groups.set(key, [hit]);
  }
  return [...groups.values()];
}

export function affectedVerdict({ hits, files }: Pick<AffectedResponse, 'hits' | 'files'>): string {
  if (files === 0) return 'There are no changes to check.';
  if (hits.length === 0) return `No comment or doc seems affected by the changes to ${counted(files, 'file')}.`;
  const outdated = hits.filter(({ sort }) => sort === 'outdated').length;
  const related = hits.length - outdated;
  const first =
    outdated > 0
      ? `${counted(outdated, 'passage still names', 'passages still name')} something`
      : 'No passage still names anything';
  const second =
    related > 0 ? ` ${counted(related, 'passage is', 'passages are')} close to them, and worth a look.` : '';
  return `${first} that the changes removed.${second}`;
}
