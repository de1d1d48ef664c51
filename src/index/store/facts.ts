import type { PassageKind } from '../../protocol/passage';

// What filters, priors and BM25 need of a passage fits one 32-bit number, which is 0 once the passage is removed.
// From the lowest bit: words (7), origin (4), kind (2), follows (1), length (10), language (8).

export interface Facts {
  /** The words of its text. */
  words: number;
  /** `Origin` flags. */
  origin: number;
  kind: PassageKind;
  /** The passage before it has the same title. */
  follows: boolean;
  /** The terms of its text and title, for BM25. */
  length: number;
  /** An index into its file's languages. */
  language: number;
}

/** The bits that a passage's prior depends on. */
export const PRIOR_MASK = 0x3fff;
export const LONGEST = 0x3ff;

const KINDS: PassageKind[] = ['comment', 'doc', 'faq'];

export function packFacts({ words, origin, kind, follows, length, language }: Facts): number {
  const kindBits = KINDS.indexOf(kind) + 1;
  const priorBits = Math.min(words, 0x7f) | (origin << 7) | (kindBits << 11) | (Number(follows) << 13);
  return priorBits | (Math.min(length, LONGEST) << 14) | (language << 24);
}

export const wordsOf = (facts: number): number => facts & 0x7f;
export const originOf = (facts: number): number => (facts >>> 7) & 0xf;
export const kindOf = (facts: number): PassageKind => KINDS[((facts >>> 11) & 3) - 1];
export const followsOn = (facts: number): boolean => Boolean((facts >>> 13) & 1);
export const lengthOf = (facts: number): number => (facts >>> 14) & LONGEST;
export const languageIndexOf = (facts: number): number => facts >>> 24;
