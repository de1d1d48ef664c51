import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import type { BenchSet } from '../../data/benchSet';
import { readersDigest } from '../../data/corpus';
import { CACHE_DIR } from '../../data/downloads';
import { readJsonLines } from '../../data/jsonLines';
import { loadWorkspaces } from '../../data/workspaces';

const BENCH = resolve(__dirname, '../../../../bench');

const unansweredSchema = z.object({ workspace: z.string(), query: z.string() });

/** The dev workspaces, with further questions that they do not answer. */
export async function loadDevSets(): Promise<{ applications: BenchSet[]; libraries: BenchSet[] }> {
  const rows = readJsonLines(join(BENCH, 'dev-unanswered.jsonl'), unansweredSchema, 'see bench/README.md');
  const withUnanswered = (set: BenchSet): BenchSet => {
    const added = rows
      .filter(({ workspace }) => workspace === set.name)
      .map(({ query }, at) => ({ id: `${set.name}-none-${at + 1}`, kind: 'unanswered', text: query, relevant: [] }));
    return { ...set, queries: [...set.queries, ...added] };
  };
  return {
    applications: (await parsedOnce(join(BENCH, 'dev-apps'))).map(withUnanswered),
    libraries: (await parsedOnce(join(BENCH, 'dev'))).map(withUnanswered),
  };
}

/** Parsing takes longer than the calibration, and depends on no model. */
async function parsedOnce(labelsDir: string): Promise<BenchSet[]> {
  const key = createHash('sha256').update(process.version).update(readersDigest());
  for (const name of readdirSync(labelsDir).sort()) key.update(readFileSync(join(labelsDir, name)));
  const cached = join(CACHE_DIR, 'calibration', key.digest('hex').slice(0, 16));
  if (existsSync(cached)) return deserialize(readFileSync(cached)) as BenchSet[];
  console.error(`Reading the workspaces of ${labelsDir}`);
  const sets = await loadWorkspaces(labelsDir);
  mkdirSync(dirname(cached), { recursive: true });
  await writeFileAtomic(cached, serialize(sets));
  return sets;
}
