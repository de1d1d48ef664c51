import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { readyMadeFiles, type BenchQuery, type BenchSet } from './benchSet';
import { readJsonLines } from './jsonLines';

export interface DirectionSet extends BenchSet {
  /** `right` and `wrong` are indices of passages. */
  queries: (BenchQuery & { right: number; wrong: number })[];
}

const lineSchema = z.object({ query: z.string(), right: z.string(), wrong: z.string() });

export function directionLabels(split: 'test' | 'dev'): string {
  return resolve(__dirname, `../../../bench/direction/${split}.jsonl`);
}

/** Every query ranks all the passages. Among only its own two, the least lead of the matcher would outweigh the rest. */
export function loadDirectionSet(path: string): DirectionSet {
  const lines = readJsonLines(path, lineSchema, '{"query": "…", "right": "…", "wrong": "…"}');
  const texts = [...new Set(lines.flatMap(({ right, wrong }) => [right, wrong]))];
  const among = texts.map((_, at) => at);
  const queries = lines.map((line, at) => {
    const [right, wrong] = [texts.indexOf(line.right), texts.indexOf(line.wrong)];
    const relevant = [{ path: '', start: right + 1, end: right + 1 }];
    return { id: String(at + 1), kind: 'question', text: line.query, relevant, among, right, wrong };
  });
  return { name: 'direction', readyMade: true, files: readyMadeFiles(texts.map((text) => ({ text }))), queries };
}
