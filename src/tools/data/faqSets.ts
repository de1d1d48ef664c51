import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { languageOf, readPassages } from '../../passages/read';
import { fetchPackage } from './downloads';
import { parseRow, readJsonLines, readText } from './jsonLines';
import type { BenchQuery, BenchSet } from './benchSet';

export const FAQ_LABELS = resolve(__dirname, '../../../bench/faq');

const sourcesSchema = z.record(
  z.string(),
  z.object({
    registry: z.enum(['npm', 'debian']),
    packages: z.tuple([z.object({ name: z.string(), version: z.string() })]),
    files: z.record(z.string(), z.string()),
  }),
);

const labelSchema = z.object({
  id: z.string(),
  kind: z.string(),
  query: z.string(),
  relevant: z.array(z.object({ path: z.string(), start: z.number(), end: z.number() })),
});

/** The FAQs of a folder of labels, fetched if need be. A query without `relevant` lines has no answer. */
export async function loadFaqSets(labelsDir: string): Promise<BenchSet[]> {
  const sets: BenchSet[] = [];
  const sources = parseRow(readText(join(labelsDir, 'sources.json')), sourcesSchema);
  for (const [name, { registry, packages, files }] of Object.entries(sources)) {
    const folder = await fetchPackage({ registry, ...packages[0] });
    const labels = readJsonLines(join(labelsDir, `${name}.jsonl`), labelSchema, 'see bench/README.md');
    sets.push({
      name,
      readyMade: false,
      files: await Promise.all(Object.entries(files).map(([from, path]) => fileOf(path, readText(join(folder, from))))),
      queries: labels.map(({ query, ...label }) => ({ ...label, text: query })),
    });
  }
  return sets;
}

export async function fileOf(path: string, text: string): Promise<BenchSet['files'][number]> {
  return { path, parsed: await readPassages({ path, text, language: languageOf(path)! }) };
}

/** Entries as a Markdown FAQ, in which the question at index i stands on the line `lineOfEntry(i)`. */
export function faqDocument(entries: { question: string; answer: string }[]): string {
  const plain = (text: string): string => text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
  return `# FAQ\n\n${entries.map(({ question, answer }) => `## Q: ${plain(question)}\n\n${plain(answer)}\n\n`).join('')}`;
}

export function lineOfEntry(index: number): number {
  return 3 + 4 * index;
}

export const PLANTED = 'planted/FAQ.md';

/** Adds a FAQ file whose questions are the queries, in their order. */
export async function withPlanted(set: BenchSet, queries: BenchQuery[]): Promise<BenchSet> {
  const entries = queries.map(({ text }) => ({ question: text, answer: 'To be written.' }));
  return { ...set, files: [...set.files, await fileOf(PLANTED, faqDocument(entries))] };
}

/** An entry is right when it starts within a labelled range. */
export function isRightEntry({ relevant }: BenchQuery, path: string, line: number): boolean {
  return relevant.some((range) => range.path === path && range.start <= line && line <= range.end);
}

/** For the labels of a workspace, which mark passages anywhere in an entry. */
export function overlaps(
  { relevant }: BenchQuery,
  path: string,
  entry: { startLine: number; endLine: number },
): boolean {
  return relevant.some((range) => range.path === path && range.start <= entry.endLine && entry.startLine <= range.end);
}
