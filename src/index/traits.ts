import type { PassageKind } from '../protocol/passage';
import { Origin } from './build/origin';

export { Origin, originOfFile } from './build/origin';

/** What filters and priors know of a passage without decoding it. Many passages share one such object. */
export interface Traits {
  kind: PassageKind;
  /** `Origin` flags. */
  origin: number;
  /** The words of its text, up to 127. */
  words: number;
  /** The passage before it has the same title. */
  follows: boolean;
  /** It is of a page that was written to be read: no comment, template or description in data. */
  inManual: boolean;
  /** The model cannot read most of its words. */
  inOtherScript: boolean;
  /** It is a declaration, or the comment of one. */
  declares: boolean;
  /** How long that declaration is: 0 for one line, and 1 more for each doubling, up to 64 lines. */
  bodySize: number;
}

const KINDS = ['comment', 'doc', 'faq', 'symbol', 'message'] as const;

/** How each trait is stored. A query has a table with a place for each combination, so few more bits fit. */
const CODECS: { [Name in keyof Traits]: Codec<Traits[Name]> } = {
  kind: oneOf(KINDS),
  origin: upTo(2 * Math.max(...Object.values(Origin)) - 1),
  words: upTo(127),
  follows: oneOf([false, true]),
  inManual: oneOf([false, true]),
  inOtherScript: oneOf([false, true]),
  declares: oneOf([false, true]),
  bodySize: upTo(6),
};

interface Codec<Value> {
  bits: number;
  encode: (value: Value) => number;
  decode: (code: number) => Value;
}

const LAYOUT = Object.entries(CODECS).map(([name, codec]) => ({
  name: name as keyof Traits,
  ...(codec as Codec<unknown>),
}));

/** Packed traits are less than this. */
export const TRAIT_COMBINATIONS = 2 ** LAYOUT.reduce((sum, { bits }) => sum + bits, 0);

const shared = new Map<number, Traits>();

export function traitsOf(packed: number): Traits {
  return shared.get(packed) ?? shared.set(packed, unpackTraits(packed)).get(packed)!;
}

const verdicts = new Uint8Array(TRAIT_COMBINATIONS);

/** The test for packed traits, which runs it only once for each. Valid until the next call. */
export function onceEach(test: (traits: Traits) => boolean): (packed: number) => boolean {
  verdicts.fill(0);
  return (packed) => (verdicts[packed] ||= test(traitsOf(packed)) ? 2 : 1) === 2;
}

export function packTraits(traits: Traits): number {
  return LAYOUT.reduceRight((packed, { name, bits, encode }) => (packed << bits) | encode(traits[name]), 0);
}

export function unpackTraits(packed: number): Traits {
  const traits: Partial<Record<keyof Traits, unknown>> = {};
  for (const { name, bits, decode } of LAYOUT) {
    traits[name] = decode(packed & ((1 << bits) - 1));
    packed >>>= bits;
  }
  return traits as Traits;
}

function oneOf<Value>(values: readonly Value[]): Codec<Value> {
  return { bits: bitsFor(values.length - 1), encode: (value) => values.indexOf(value), decode: (code) => values[code] };
}

function upTo(most: number): Codec<number> {
  return { bits: bitsFor(most), encode: (value) => Math.min(value, most), decode: (code) => code };
}

function bitsFor(most: number): number {
  return 32 - Math.clz32(most);
}
