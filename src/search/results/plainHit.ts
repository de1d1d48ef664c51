import type { Passage } from '../../protocol/passage';
import type { Hit, Place } from '../../protocol/search';

/** The engine fills in the text of its context. */
export function hitWithoutMatches(place: Place, passage: Passage, score: number): Hit {
  const { kind, language, title, trail, text } = passage;
  const context = passage.context && { context: { ...passage.context, language, text: '', more: false } };
  return { ...place, kind, language, title, trail, text, score, matches: [], alsoAt: [], ...context };
}
