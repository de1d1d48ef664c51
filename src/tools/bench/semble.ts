import { isDocumentLanguage, languageOf } from '../../passages/languages';
import type { Place } from '../../protocol/search';
import type { LineRange } from '../data/benchSet';
import type { SembleSet } from '../data/sembleSets';
import { figure, table } from '../evaluate/markdown';
import { DEPTH, overlapsAny } from '../evaluate/measure';
import { mean, ndcg } from '../evaluate/metrics';
import type { Contestant } from './contestants';

/** Enough that ten source files are mostly left. */
const HITS_TO_THIN = 50;

/** Markdown: NDCG@10 on each repository, and their mean, beside the published figures. */
export async function benchSemble(sets: SembleSet[], contestants: Contestant[]): Promise<string> {
  const rows = new Map<string, number[]>();
  const add = (row: string, value: number): unknown => rows.set(row, [...(rows.get(row) ?? []), value]);
  for (const set of sets) {
    console.error(`${set.name}: ${set.queries.length} queries`);
    for (const { name, rankFor } of contestants) {
      const rank = await rankFor(set);
      const [byTarget, byFile]: number[][] = [[], []];
      for (const query of set.queries) {
        byTarget.push(ndcgByTarget((await rank(query, DEPTH)).hits, query.relevant));
        byFile.push(ndcgBySourceFile((await rank(query, HITS_TO_THIN)).hits, query.relevant));
      }
      add(`${name}, scored as semble is`, mean(byTarget));
      add(`${name}, by source file`, mean(byFile));
    }
    for (const [name, value] of Object.entries(set.published)) add(`${name}, as published`, value);
  }
  const cells = [...rows].map(([row, values]) => [row, ...[mean(values), ...values].map(figure)]);
  return `### semble's benchmark: NDCG@10\n\n${table(['Ranker', 'mean', ...sets.map(({ name }) => name)], cells)}\n`;
}

/** Each target earns once, at the first hit that overlaps it. */
export function ndcgByTarget(hits: Place[], targets: LineRange[]): number {
  const earning = targets.map((target) => hits.findIndex((hit) => overlapsAny(hit, [target])));
  const right = hits.map((_, at) => earning.includes(at));
  return ndcg(right, targets.length, DEPTH);
}

/** semble indexes no docs and thins out a file's later hits, so this compares like with like. Spans do not count. */
export function ndcgBySourceFile(hits: Place[], targets: LineRange[]): number {
  const paths = [...new Set(hits.map(({ path }) => path))];
  const wanted = new Set(targets.map(({ path }) => path));
  const right = paths.filter((path) => !isDocumentLanguage(languageOf(path) ?? '')).map((path) => wanted.has(path));
  return ndcg(right, wanted.size, DEPTH);
}
