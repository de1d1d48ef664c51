import type { PassageKind } from '../protocol/passage';

// What filters, priors and BM25 need of a passage fits one 32-bit number, which is 0 once the passage is removed.
// From the lowest bit: words (7), origin (4), kind (2), length (11), language (8).

export interface Facts {
  /** The words of its text. */
  words: number;
  /** `Origin` flags. */
  origin: number;
  kind: PassageKind;
  /** The terms of its text and title, for BM25. */
  length: number;
  /** An index into its file's languages. */
  language: number;
}

/** The bits that a passage's prior depends on. */
export const PRIOR_MASK = 0x7ff;
export const LONGEST = 0x7ff;

const KINDS: PassageKind[] = ['comment', 'doc', 'faq'];

export function packFacts({ words, origin, kind, length, language }: Facts): number {
  const kindBits = KINDS.indexOf(kind) + 1;
  return (
    Math.min(words, 0x7f) | (origin << 7) | (kindBits << 11) | (Math.min(length, LONGEST) << 13) | (language << 24)
  );
}

export const wordsOf = (facts: number): number => facts & 0x7f;
export const originOf = (facts: number): number => (facts >>> 7) & 0xf;
export const kindOf = (facts: number): PassageKind => KINDS[((facts >>> 11) & 3) - 1];
export const lengthOf = (facts: number): number => (facts >>> 13) & LONGEST;
export const languageIndexOf = (facts: number): number => facts >>> 24;
