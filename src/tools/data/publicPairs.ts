import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { GlossError } from '../../common/errors';
import type { WordPieces } from '../../text/wordPieces';
import { inHashOrder, isHeldOut, stableHash } from './heldOut';
import { dataFile } from './public/build';
import type { PairRow } from './public/pairFiles';
import { cutToPieces, type TextSource, type TrainingText } from './textSource';
import { readWrittenRows } from './writtenQueries';

/** How much of each file the teacher reads: its time is what limits training. */
export const PAIR_FILES = [
  { name: 'questions', rows: 220_000, answerPieces: 0 },
  { name: 'so-title-body', rows: 26_000, answerPieces: 48 },
  { name: 'so-documentation', rows: 8_000, answerPieces: 72 },
  { name: 'til', rows: 2_000, answerPieces: 80 },
  { name: 'tldr', rows: 14_000, answerPieces: 32 },
  { name: 'squad-sentences', rows: 20_000, answerPieces: 56 },
  { name: 'selqa', rows: 3_000, answerPieces: 56 },
];
const QUERY_PIECES = 40;
const NEGATIVES_A_ROW = 3;

/** The questions and pairs in `dataDir`/train, without their held-out rows. */
export function readPublicPairs(dataDir: string, pieces: WordPieces): TextSource[] {
  return PAIR_FILES.map(({ name, rows, answerPieces }) => {
    const texts: TrainingText[] = [];
    const addPassage = (whole: string): TrainingText => {
      texts.push({ text: cutToPieces(pieces, whole, answerPieces), role: 'passage' });
      return texts[texts.length - 1];
    };
    for (const { query, positive, negatives } of trainingRows(dataDir, name, rows)) {
      const answer = positive ? addPassage(positive) : undefined;
      negatives?.slice(0, NEGATIVES_A_ROW).forEach(addPassage);
      texts.push({ text: cutToPieces(pieces, query, QUERY_PIECES), role: 'query', answer, hash: stableHash(query) });
    }
    return { name, texts };
  });
}

/** The first `count` rows that are not held out, in a fixed random order, and any others that have written queries. */
function trainingRows(dataDir: string, name: string, count: number): PairRow[] {
  const usable = readRows(dataDir, name).filter((row) => !isHeldOut(row.query));
  const named = new Set(readWrittenRows().flatMap(({ source, hash }) => (source === name ? hash : [])));
  return inHashOrder(usable, ({ query }) => query).filter(
    ({ query }, at) => at < count || named.has(stableHash(query)),
  );
}

export function readRows(dataDir: string, name: string): PairRow[] {
  const path = dataFile(dataDir, `train/${name}.jsonl.gz`);
  if (!existsSync(path)) {
    throw new GlossError('bad-input', `${path} is missing. Leave out --data to build it; see docs/training.md.`);
  }
  const lines = gunzipSync(readFileSync(path)).toString().split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line) as PairRow);
}
