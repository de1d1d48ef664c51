import type { Freshness } from '../protocol/engine';

const WARNINGS = {
  indexing: 'Indexing is still under way, so this may be incomplete or out of date.',
  paused: 'Indexing is paused, so this may be out of date.',
};

/** An answer for an agent, led by a warning if it may not reflect the files. */
export function withFreshness({ behind }: Freshness, text: string): string {
  return behind ? `${WARNINGS[behind]}\n\n${text}` : text;
}
