import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { readJsonLines, readText } from './jsonLines';
import { dataFile, hasDataFile } from './public/build';
import { EVAL_SETS, type Split } from './public/evalSets';
import { Random } from './random';
import { readyMadeFiles, type BenchSet } from './benchSet';

export const PUBLIC_SETS = Object.keys(EVAL_SETS);
export type { Split };

const textSchema = z.object({ _id: z.string(), title: z.optional(z.string()), text: z.string() });
const candidatesSchema = z.object({ _id: z.string(), candidates: z.array(z.string()) });

export function hasPublicSet(dataDir: string, name: string, split: Split = 'test'): boolean {
  return hasDataFile(dataDir, qrelsPath(name, split));
}

/**
 * A set in BEIR's layout. Its passages are shuffled, since ties go to the earlier one and a source's order can give the
 * answer away. So are its queries, so that the first few are a fair sample.
 */
export function loadPublicSet(dataDir: string, name: string, split: Split = 'test'): BenchSet {
  const answers = readQrels(dataFile(dataDir, qrelsPath(name, split)));
  const folder = join(dataDir, 'eval', name);
  const readTexts = (file: string): z.infer<typeof textSchema>[] =>
    new Random(1).shuffled(readJsonLines(join(folder, file), textSchema, '{"_id": "…", "text": "…"}'));
  const corpus = readTexts('corpus.jsonl');
  const indexById = new Map(corpus.map(({ _id }, at) => [_id, at]));
  const indicesOf = (ids: string[]): number[] => ids.flatMap((id) => indexById.get(id) ?? []).sort((a, b) => a - b);
  const candidates = readCandidates(join(folder, 'candidates.jsonl'));
  const queries = readTexts('queries.jsonl')
    .filter(({ _id }) => answers.has(_id))
    .map(({ _id, text }) => ({
      id: _id,
      kind: 'question',
      text,
      relevant: indicesOf([...answers.get(_id)!]).map((at) => ({ path: '', start: at + 1, end: at + 1 })),
      among: candidates && indicesOf(candidates.get(_id) ?? []),
    }));
  return { name, readyMade: true, files: readyMadeFiles(corpus), queries };
}

function qrelsPath(name: string, split: Split): string {
  return `eval/${name}/qrels/${split}.tsv`;
}

/** The ids of each query's right passages. */
function readQrels(path: string): Map<string, Set<string>> {
  const answers = new Map<string, Set<string>>();
  for (const line of readText(path).split('\n')) {
    const [query, passage, grade] = line.split('\t');
    if (Number(grade) > 0) answers.set(query, (answers.get(query) ?? new Set<string>()).add(passage));
  }
  return answers;
}

function readCandidates(path: string): Map<string, string[]> | undefined {
  if (!existsSync(path)) return undefined;
  const rows = readJsonLines(path, candidatesSchema, '{"_id": "…", "candidates": ["…"]}');
  return new Map(rows.map(({ _id, candidates }) => [_id, candidates]));
}
