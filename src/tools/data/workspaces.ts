import { join, posix, resolve } from 'node:path';
import * as z from 'zod/mini';
import { languageOf, readPassages } from '../../passages/read';
import { GlossError, messageOf } from '../../common/errors';
import { fetchPackage } from './downloads';
import { fetchRepository } from './repositories';
import { parseRow, readJsonLines, readText } from './jsonLines';
import { DiskTree } from '../../workspace/disk/diskTree';
import type { BenchQuery, BenchSet, LineRange } from './benchSet';

export const WORKSPACE_LABELS = resolve(__dirname, '../../../bench/workspaces');

export const APP_LABELS = resolve(__dirname, '../../../bench/apps');

export const repositorySchema = z.object({
  registry: z.literal('github'),
  repo: z.string().check(z.regex(/^\w[\w-]*\/[\w.-]+$/)),
  commit: z.string().check(z.regex(/^[\da-f]{40}$/)),
});
const sourcesSchema = z.record(
  z.string(),
  z.union([
    z.object({
      registry: z.enum(['npm', 'debian']),
      packages: z.array(z.object({ name: z.string(), version: z.string() })),
    }),
    repositorySchema,
    z.object({ folder: z.string() }),
  ]),
);
type WorkspaceSources = z.infer<typeof sourcesSchema>;

export const rangeSchema = z
  .object({ path: z.string(), start: z.number(), end: z.number() })
  .check(z.refine(({ start, end }) => start >= 1 && end >= start, 'must have 1 <= start <= end'));
/** By a label's `what`. */
const ANSWERED_IN = {
  comment: 'prose',
  doc: 'prose',
  symbol: 'code',
  string: 'code',
  test: 'code',
  none: undefined,
} as const;
const labelSchema = z.object({
  id: z.string(),
  kind: z.string(),
  query: z.string().check(z.refine((query) => query.trim(), 'is empty')),
  what: z.optional(z.enum(Object.keys(ANSWERED_IN) as (keyof typeof ANSWERED_IN)[])),
  relevant: z.array(rangeSchema),
  added: z.optional(z.array(rangeSchema)),
});
const LABEL_SHAPE = '{"id": "…", "kind": "…", "query": "…", "relevant": [{"path": "…", "start": 1, "end": 9}]}';

/** The workspaces of a folder of labels, fetched if need be and read as Gloss reads them. By default, all. */
export async function loadWorkspaces(labelsDir = WORKSPACE_LABELS, names?: string[]): Promise<BenchSet[]> {
  const sets: BenchSet[] = [];
  for (const [name, source] of Object.entries(readSources(labelsDir))) {
    if (names && !names.includes(name)) continue;
    const queries = readLabels(join(labelsDir, `${name}.jsonl`));
    const folders = await foldersOf(source, labelsDir);
    const set = { name, readyMade: false, files: (await Promise.all(folders.map(readFolder))).flat(), queries };
    warnOfUnreadAnswers(set);
    sets.push(set);
  }
  return sets;
}

async function foldersOf(source: WorkspaceSources[string], labelsDir: string): Promise<string[]> {
  if ('folder' in source) return [resolve(labelsDir, source.folder)];
  if (source.registry === 'github') return [fetchRepository(source)];
  return Promise.all(source.packages.map((pinned) => fetchPackage({ registry: source.registry, ...pinned })));
}

/** Each workspace as a folder of one root, so that every query meets the other projects' passages too. */
export function underOneRoot(sets: BenchSet[]): BenchSet {
  const within = <T extends { path: string }>(set: BenchSet, items: T[]): T[] =>
    items.map((item) => ({ ...item, path: `${set.name}/${item.path}` }));
  return {
    name: 'one root',
    readyMade: false,
    files: sets.flatMap((set) => within(set, set.files)),
    queries: sets.flatMap((set) =>
      set.queries.map((query) => ({
        ...query,
        relevant: within(set, query.relevant),
        added: within(set, query.added ?? []),
      })),
    ),
  };
}

export async function readFolder(folder: string): Promise<BenchSet['files']> {
  const workspace = new DiskTree({ roots: [folder] });
  const [root] = workspace.roots;
  const files: BenchSet['files'] = [];
  for (const { path } of (await workspace.list(root)).files) {
    const read = await workspace.read({ root, path });
    if (read.kind !== 'text') continue;
    const language = languageOf(path, { firstLine: read.text.split('\n', 1)[0] });
    if (language) files.push({ path, parsed: await readPassages({ path, text: read.text, language }) });
  }
  return files;
}

function readSources(labelsDir: string): WorkspaceSources {
  const path = join(labelsDir, 'sources.json');
  const json = readText(path);
  try {
    const sources = parseRow(json, sourcesSchema);
    if (!Object.keys(sources).length) throw new Error('it names no workspace.');
    return sources;
  } catch (error) {
    throw new GlossError('bad-input', `${path}: ${messageOf(error)} See bench/README.md for its form.`);
  }
}

/** A query without an answer is left out, unless its `what` says that there is none to find. */
function readLabels(path: string): BenchQuery[] {
  const labels = readJsonLines(path, labelSchema, LABEL_SHAPE);
  if (!labels.some(({ relevant }) => relevant.length))
    throw new GlossError('bad-input', `${path} has no query with an answer.`);
  return labels
    .filter(({ relevant, what }) => relevant.length || what === 'none')
    .map(({ id, kind, query, what, relevant, added }) => ({
      id,
      kind,
      text: query,
      answeredIn: what && ANSWERED_IN[what],
      relevant: relevant.map(withPlainPath),
      added: added?.map(withPlainPath),
    }));
}

function withPlainPath(range: LineRange): LineRange {
  return { ...range, path: posix.normalize(range.path.replaceAll('\\', '/')) };
}

/** A mistyped path would otherwise pass for a ranker's miss. */
function warnOfUnreadAnswers({ name, files, queries }: BenchSet): void {
  const read = new Set(files.map(({ path }) => path));
  const labelled = new Set(
    queries.flatMap(({ relevant, added = [] }) => [...relevant, ...added].map(({ path }) => path)),
  );
  for (const path of labelled) {
    if (!read.has(path)) console.error(`${name}: no ranker can find the answers in ${path}, which Gloss did not read.`);
  }
}
