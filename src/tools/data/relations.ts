import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { parseRow, readJsonLines, readText } from './jsonLines';
import type { Random } from './random';

export const RELATIONS = resolve(__dirname, '../../../training-data/relations.json');
export const OPPOSITES = resolve(__dirname, '../../../training-data/opposites.jsonl.gz');

const patterns = z.array(z.string());
const relationsSchema = z.object({
  things: z.object({ formats: patterns, steps: patterns }),
  /** Groups of synonyms, each verb as `do/does/done/doing`. */
  verbs: z.record(z.string(), z.array(patterns)),
  relations: z.array(
    z.object({
      weight: z.number(),
      things: z.optional(z.literal('steps')),
      verbs: z.optional(z.string()),
      asks: patterns,
      says: patterns,
      deniedAsks: z.optional(patterns),
      denies: z.optional(patterns),
    }),
  ),
});
const two = z.tuple([z.string(), z.string()]);
const sentenceSchema = z.union([
  z.object({ query: z.string(), passage: z.string(), names: two }),
  z.object({ queries: two, passages: two }),
]);

/** Patterns that combine freely, and whole sentences, each written with its query. */
export type Relations = z.infer<typeof relationsSchema> & { sentences: z.infer<typeof sentenceSchema>[] };

/** Each query is answered by its own passage and not by the other, which has nearly the same words. */
export interface Opposites {
  queries: [string, string];
  passages: [string, string];
}

const VERB_FORMS = ['do', 'does', 'done', 'doing'];
/** The shares of names that are a format or a role, and that have two nouns. */
const [FORMATS, COMPOUNDS] = [0.3, 0.25];

/** The share of the draws that take a whole sentence, and the share of those that keep its own two names. */
const [SENTENCES, OWN_NAMES] = [0.35, 0.3];

export function readRelations(): Relations {
  const sentences = readJsonLines(OPPOSITES, sentenceSchema, '{"query": "…", "passage": "…", "names": ["…", "…"]}');
  return { ...parseRow(readText(RELATIONS), relationsSchema), sentences };
}

/** Both ways are given, so that a model gains nothing by preferring the sentence that sounds likelier. */
export function drawOpposites(all: Relations, nouns: string[], random: Random): Opposites {
  const anyName = (): string => {
    const kind = random.next();
    if (kind < FORMATS) return random.pick(all.things.formats);
    return kind < FORMATS + COMPOUNDS ? `${random.pick(nouns)} ${random.pick(nouns)}` : random.pick(nouns);
  };
  if (random.next() >= SENTENCES) return fromPatterns(all, anyName, random);
  const sentence = random.pick(all.sentences);
  if ('queries' in sentence) return sentence;
  const [a, b] = random.next() < OWN_NAMES ? sentence.names : twoOf(anyName);
  const both = (pattern: string): [string, string] => [fill(pattern, { a, b }), fill(pattern, { a: b, b: a })];
  return { queries: both(sentence.query), passages: both(sentence.passage) };
}

function fromPatterns({ things, verbs, relations }: Relations, anyName: () => string, random: Random): Opposites {
  const relation = random.pick(relations.flatMap((each) => Array<typeof each>(each.weight).fill(each)));
  const [a, b] = twoOf(relation.things ? () => random.pick(things.steps) : anyName);
  const synonyms = relation.verbs ? random.pick(verbs[relation.verbs]) : [''];

  const both = (affirming: string[], denying?: string[]): [string, string] => {
    const at = random.below(affirming.length);
    const forms = random.pick(synonyms).split('/');
    const slots = Object.fromEntries(VERB_FORMS.map((form, index) => [form, forms[index]]));
    const opposite = denying ? fill(denying[at], { ...slots, a, b }) : fill(affirming[at], { ...slots, a: b, b: a });
    return [fill(affirming[at], { ...slots, a, b }), opposite];
  };
  return { queries: both(relation.asks, relation.deniedAsks), passages: both(relation.says, relation.denies) };
}

function twoOf(draw: () => string): [string, string] {
  const [a, b] = [draw(), draw()];
  return a === b ? twoOf(draw) : [a, b];
}

function fill(pattern: string, slots: Record<string, string>): string {
  return pattern.replace(/\{(\w+)\}/g, (_, slot: string) => slots[slot]);
}
