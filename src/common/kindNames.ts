import type { PassageKind } from '../protocol/passage';

/** What `in:` and the agent tools' `kind` take. */
export const KINDS_BY_NAME = {
  // A FAQ is a part of the docs, so a heading does not vanish from them because it ends in a question mark.
  docs: ['doc', 'faq'],
  comments: ['comment'],
  faq: ['faq'],
  code: ['symbol', 'message'],
  symbols: ['symbol'],
  messages: ['message'],
} satisfies Record<string, PassageKind[]>;

/** In the singular or the plural, so that a hit's own kind is a name too. */
export function kindsNamed(name: string): PassageKind[] | undefined {
  const singular = (word: string): string => word.replace(/s$/, '');
  return Object.entries(KINDS_BY_NAME).find(([known]) => singular(known) === singular(name))?.[1];
}
