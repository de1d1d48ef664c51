import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import writeFileAtomic from 'write-file-atomic';
import { GlossError } from '../../../common/errors';
import { CACHE_DIR } from '../downloads';
import { EVAL_SETS, type EvalSet } from './evalSets';
import { lettersOf, masked } from './formats';
import { PAIR_CONVERTERS, type PairRow } from './pairFiles';
import { SEMBLE_SOURCES, sembleLabels } from './sembleLabels';
import { readSource, type ReadSource } from './sources';

/** Texts by their paths in a data folder. */
type Files = Record<string, string>;

/** Where the data is built when `--data` names none. It changes with the pins and the converters. */
export const BUILT_DATA_DIR = join(CACHE_DIR, `public-${convertersDigest()}`);
/** In characters. Training reads only the start of an answer. */
const LONGEST_ANSWER = 1500;

/** The path of a file in a data folder. If that is the built one, the first call builds the file's set. */
export function dataFile(dataDir: string, path: string): string {
  if (dataDir === BUILT_DATA_DIR && !existsSync(join(dataDir, path))) {
    console.error(`Building ${path} from its sources`);
    for (const [name, text] of Object.entries(filesWith(path, readSource))) {
      mkdirSync(dirname(join(dataDir, name)), { recursive: true });
      writeFileAtomic.sync(join(dataDir, name), name.endsWith('.gz') ? gzipSync(text, { level: 1 }) : text);
    }
  }
  return join(dataDir, path);
}

/** As `dataFile`. If the sources cannot be fetched, it says why and returns false. */
export function hasDataFile(dataDir: string, path: string): boolean {
  try {
    return existsSync(dataFile(dataDir, path));
  } catch (error) {
    if (!(error instanceof GlossError)) throw error;
    console.error(error.message);
    return false;
  }
}

/** All the files of the set that has this one. Those that show a set to be there come last, in case a run is stopped. */
export function filesWith(path: string, read: ReadSource): Files {
  const [folder, name] = path.split(/[/.]/);
  if (folder === 'eval') return evalFiles(`eval/${name}`, EVAL_SETS[name](read));
  if (folder === 'train') return { [path]: jsonLines(trainingRows(PAIR_CONVERTERS[name](read), read)) };
  const labels = sembleLabels(read).map(([repository, rows]) => [`semble/${repository}.jsonl`, jsonLines(rows)]);
  return { ...Object.fromEntries(labels), 'semble/sources.json': readFileSync(SEMBLE_SOURCES, 'utf8') };
}

/** In BEIR's layout. */
function evalFiles(folder: string, { corpus, queries }: EvalSet): Files {
  const files: Files = {
    [`${folder}/corpus.jsonl`]: jsonLines(corpus),
    [`${folder}/queries.jsonl`]: jsonLines(queries.map(({ _id, text }) => ({ _id, text }))),
  };
  if (queries[0].candidates) {
    files[`${folder}/candidates.jsonl`] = jsonLines(queries.map(({ _id, candidates }) => ({ _id, candidates })));
  }
  for (const { _id, split, right } of queries) {
    const path = `${folder}/qrels/${split}.tsv`;
    files[path] = (files[path] ?? 'query-id\tcorpus-id\tscore\n') + right.map((id) => `${_id}\t${id}\t1\n`).join('');
  }
  return files;
}

/** Without repeats, and without any query that a public set measures with, whatever its case and punctuation. */
function trainingRows(rows: PairRow[], read: ReadSource): PairRow[] {
  const queries = Object.values(EVAL_SETS).flatMap((convert) => convert(read).queries);
  const measured = new Set(queries.flatMap(({ text, split }) => (split === 'train' ? [] : lettersOf(masked(text)))));
  const kept = new Map<string, PairRow>();
  for (const row of rows) {
    const letters = lettersOf(masked(row.query));
    const positive = row.positive && masked(row.positive).slice(0, LONGEST_ANSWER);
    const key = `${letters} ${positive}`;
    if (letters && !measured.has(letters) && !kept.has(key)) kept.set(key, { ...row, positive });
  }
  return [...kept.values()];
}

function jsonLines(rows: object[]): string {
  const mask = (_: string, value: unknown): unknown => (typeof value === 'string' ? masked(value) : value);
  return rows.map((row) => `${JSON.stringify(row, mask)}\n`).join('');
}

function convertersDigest(): string {
  const hash = createHash('sha256').update(readFileSync(SEMBLE_SOURCES));
  for (const name of readdirSync(__dirname).sort()) hash.update(readFileSync(join(__dirname, name)));
  return hash.digest('hex').slice(0, 12);
}
