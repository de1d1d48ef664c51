import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LineRange } from '../benchSet';
import type { ReadSource } from './sources';

/** Each repository's commit, the commit of semble that has its labels, and the published figures. */
export const SEMBLE_SOURCES = resolve(__dirname, '../../../../bench/semble.json');

type Target = string | { path: string; start_line: number; end_line: number };

interface Annotation {
  query: string;
  category: string;
  relevant: Target[];
  secondary?: Target[];
}

/** The rows of each repository, in the form that bench/README.md gives. */
export function sembleLabels(read: ReadSource): [name: string, rows: object[]][] {
  const sources: Record<string, { annotationsAt: string }> = JSON.parse(readFileSync(SEMBLE_SOURCES, 'utf8'));
  return Object.entries(sources).map(([name, { annotationsAt: commit }]) => {
    const [json] = read({ repo: 'MinishLab/semble', commit }, [`benchmarks/annotations/${name}.json`]);
    const rows = (JSON.parse(json) as Annotation[]).map(({ query, category, relevant, secondary = [] }, at) => ({
      id: `${name}-${String(at + 1).padStart(2, '0')}`,
      kind: category,
      query,
      relevant: relevant.map(targetOf),
      secondary: secondary.map(targetOf),
    }));
    return [name, rows];
  });
}

function targetOf(target: Target): string | LineRange {
  return typeof target === 'string' ? target : { path: target.path, start: target.start_line, end: target.end_line };
}
