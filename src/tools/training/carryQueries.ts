import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Command, Option } from 'commander';
import * as z from 'zod/mini';
import { GlossError } from '../../common/errors';
import { carryOver, withPassages, type CarriedRow, type SavedRow } from '../data/successors';
import { corpusPassages } from '../data/corpus';
import { ALL_SOURCES } from '../data/corpusSources';
import { readJsonLines, writeJsonLines } from '../data/jsonLines';
import { readWrittenRows, WRITTEN_QUERIES, writtenRowSchema, type WrittenRow } from '../data/writtenQueries';
import { runCommand, typedPath } from '../evaluate/commandLine';
import { table } from '../evaluate/markdown';

interface CarryOptions {
  save?: string;
  from?: string;
  dryRun?: boolean;
}

const MOST_LOST = 0.02;
const savedRowSchema = z.extend(writtenRowSchema, {
  passage: z.optional(z.object({ path: z.string(), text: z.string() })),
});

const command = new Command('npm run carry-queries --')
  .description('Keeps the written queries with their passages when the readers change. See training-data/README.md.')
  .addOption(
    new Option('--save <file>', 'before the change: save the queries with their passages')
      .argParser(typedPath)
      .conflicts('from'),
  )
  .option('--from <file>', 'after it: point the saved queries at the new passages', typedPath)
  .addOption(new Option('--dry-run', 'with --from: only report').conflicts('save'));

runCommand(command, async (options: CarryOptions) => {
  if (options.save) await save(options.save);
  else if (options.from) await carry(options.from, options.dryRun ?? false);
  else throw new GlossError('bad-input', 'Give --save FILE before changing the readers, and --from FILE after.');
});

async function save(file: string): Promise<void> {
  const saved: SavedRow[] = [];
  for (const [name, rows] of bySource(readWrittenRows())) {
    const source = ALL_SOURCES.find((each) => each.name === name);
    saved.push(...(source ? withPassages(rows, await corpusPassages(source)) : rows));
  }
  await mkdir(dirname(file), { recursive: true });
  await writeJsonLines(file, saved);
  console.log(`Saved ${saved.filter(({ passage }) => passage).length} passages with their queries in ${file}.`);
}

async function carry(file: string, dryRun: boolean): Promise<void> {
  const rows: WrittenRow[] = [];
  const results = new Map<string, CarriedRow[]>();
  for (const [name, saved] of bySource(readJsonLines(file, savedRowSchema, 'as --save writes it'))) {
    const source = ALL_SOURCES.find((each) => each.name === name);
    // The public questions pass through no reader.
    if (source) results.set(name, carryOver(saved, await corpusPassages(source)));
    rows.push(...(results.get(name)?.map(({ row }) => row) ?? saved));
  }
  const all = [...results.values()].flat();
  const lines = [...results, ['all', all] as const].map(([name, carried]) => [
    name,
    ...(['same', 'carried', 'lost'] as const).map((fate) => String(countOf(carried, fate))),
    `${((100 * countOf(carried, 'lost')) / carried.length).toFixed(2)}%`,
  ]);
  console.log(table(['Source', 'Same', 'Carried over', 'Lost', 'Share lost'], lines));

  const current = readWrittenRows();
  const queriesOf = (some: WrittenRow[]): string[][] => some.map(({ queries }) => queries);
  if (!isDeepStrictEqual(queriesOf(rows), queriesOf(current)))
    throw new GlossError('bad-input', `${file} was saved from other queries than today's, so nothing was written.`);
  if (countOf(all, 'lost') >= MOST_LOST * all.length)
    throw new GlossError(
      'bad-input',
      `${100 * MOST_LOST}% or more would be lost, so nothing was written. Check the readers.`,
    );
  if (dryRun || isDeepStrictEqual(rows, current)) return;
  await writeJsonLines(WRITTEN_QUERIES, rows);
  console.log(`Wrote ${WRITTEN_QUERIES}. Commit it with the readers.`);
}

function countOf(carried: CarriedRow[], wanted: CarriedRow['fate']): number {
  return carried.filter(({ fate }) => fate === wanted).length;
}

function bySource<T extends WrittenRow>(rows: T[]): [string, T[]][] {
  const names = new Set(rows.map(({ source }) => source));
  return [...names].map((name) => [name, rows.filter(({ source }) => source === name)]);
}
