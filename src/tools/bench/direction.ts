import { directionLabels, loadDirectionSet } from '../data/directionSets';
import { directionWins } from '../evaluate/direction';
import { figure, table } from '../evaluate/markdown';
import { mean } from '../evaluate/metrics';
import type { Contestant } from './contestants';

/** Markdown: how often each ranker prefers the passage whose words stand in the right order. */
export async function benchDirection(split: 'test' | 'dev', contestants: Contestant[]): Promise<string> {
  const set = loadDirectionSet(directionLabels(split));
  const rows: string[][] = [];
  for (const { name, rankFor } of contestants) {
    rows.push([name, figure(mean(await directionWins(set, await rankFor(set))))]);
  }
  const heading = 'Word order: the share of queries whose right passage outranks the wrong one';
  return `### ${heading}\n\n${table(['Ranker', `${split} (${set.queries.length})`], rows)}\n`;
}
