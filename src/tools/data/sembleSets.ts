import { join, posix } from 'node:path';
import * as z from 'zod/mini';
import type { BenchSet, LineRange } from './benchSet';
import { parseRow, readJsonLines, readText } from './jsonLines';
import { dataFile, hasDataFile } from './public/build';
import { fetchRepository } from './repositories';
import { rangeSchema, readFolder, repositorySchema } from './workspaces';

export interface SembleSet extends BenchSet {
  /** NDCG@10 by tool, as semble's authors give it. */
  published: Record<string, number>;
}

const sourcesSchema = z.record(
  z.string(),
  z.extend(repositorySchema, { root: z.string(), published: z.record(z.string(), z.number()) }),
);
const targetsSchema = z.array(z.union([z.string(), rangeSchema]));
const labelSchema = z.object({
  id: z.string(),
  kind: z.string(),
  query: z.string(),
  relevant: targetsSchema,
  secondary: targetsSchema,
});

export function hasSembleSets(dataDir: string): boolean {
  return hasDataFile(dataDir, 'semble/sources.json');
}

/** The repositories of semble's benchmark. Only the folder `root` is searched, and a target may be a whole file. */
export async function loadSembleSets(dataDir: string): Promise<SembleSet[]> {
  const sets: SembleSet[] = [];
  const sources = parseRow(readText(dataFile(dataDir, 'semble/sources.json')), sourcesSchema);
  for (const [name, { root, published, ...pinned }] of Object.entries(sources)) {
    const rangeOf = (target: string | LineRange): LineRange => {
      const range = typeof target === 'string' ? { path: target, start: 1, end: Infinity } : target;
      return { ...range, path: posix.relative(`/${root}`, `/${range.path}`) };
    };
    const labels = readJsonLines(join(dataDir, 'semble', `${name}.jsonl`), labelSchema, 'see bench/README.md');
    const queries = labels.map(({ id, kind, query, relevant, secondary }) => ({
      id,
      kind,
      text: query,
      relevant: [...relevant, ...secondary].map(rangeOf),
    }));
    const files = await readFolder(join(fetchRepository(pinned), root));
    sets.push({ name, readyMade: false, files, queries, published });
  }
  return sets;
}
