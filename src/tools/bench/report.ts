import { pairedDifference } from '../evaluate/bootstrap';
import { difference, figure, table } from '../evaluate/markdown';
import type { Outcome } from '../evaluate/measure';
import { mean } from '../evaluate/metrics';

/** One column of a table: each contestant's outcomes, in the order of the queries. A sample has only the first few. */
export interface Results {
  name: string;
  outcomes: Map<string, Outcome[]>;
}

type Metric = 'mrr' | 'hit' | 'ndcg';
const LEADER = 'mv-lstm';

/** Markdown. Any of the parts may be empty. */
export function report(workspaces: Results[], oneRoot: Results[], publicSets: Results[]): string {
  const all = workspaces.length ? [joined(workspaces)] : [];
  const kinds = all.flatMap(byKind);
  const columns = [...all, ...kinds, ...workspaces, ...oneRoot];
  const sampled = publicSets.flatMap(onSample);
  const sections = {
    'Workspaces: MRR@10': figures(columns, 'mrr'),
    'Workspaces: hit@10': figures(columns, 'hit'),
    [`Workspaces: ${LEADER}'s lead in MRR@10, with its 95% interval`]: leads([...all, ...kinds, ...oneRoot], 'mrr'),
    'Public sets: nDCG@10': figures(publicSets.map(withoutSamples), 'ndcg'),
    "Public sets: nDCG@10 on the cross-encoder's sample": figures(sampled, 'ndcg'),
    [`Public sets: ${LEADER}'s lead in nDCG@10, with its 95% interval`]: leads(publicSets, 'ndcg'),
  };
  return Object.entries(sections)
    .flatMap(([heading, body]) => (body ? [`### ${heading}\n\n${body}\n`] : []))
    .join('\n');
}

function figures(columns: Results[], metric: Metric): string | undefined {
  return grid(columns, (outcomes) => figure(mean(outcomes.map((outcome) => outcome[metric]))));
}

function leads(columns: Results[], metric: Metric): string | undefined {
  const others = columns.filter(({ outcomes }) => outcomes.has(LEADER) && outcomes.size > 1);
  const valuesOf = (outcomes: Outcome[]): number[] => outcomes.map((outcome) => outcome[metric]);
  const lead = (outcomes: Outcome[], column: Results): string => {
    const leader = column.outcomes.get(LEADER)!;
    const cell = difference(pairedDifference(valuesOf(leader.slice(0, outcomes.length)), valuesOf(outcomes)));
    return outcomes.length < leader.length ? `${cell}, on ${outcomes.length}` : cell;
  };
  return grid(others, lead, LEADER);
}

function grid(
  columns: Results[],
  cell: (outcomes: Outcome[], column: Results) => string,
  without?: string,
): string | undefined {
  const names = [...new Set(columns.flatMap(({ outcomes }) => [...outcomes.keys()]))].filter((n) => n !== without);
  if (!names.length) return undefined;
  const rows = names.map((name) => [
    name,
    ...columns.map((column) => (column.outcomes.has(name) ? cell(column.outcomes.get(name)!, column) : '')),
  ]);
  return table(['Ranker', ...columns.map((column) => `${column.name} (${Math.max(...sizesOf(column))})`)], rows);
}

function joined(sets: Results[]): Results {
  return changed(sets[0], 'all', (_, name) => sets.flatMap(({ outcomes }) => outcomes.get(name)!));
}

function byKind(results: Results): Results[] {
  const kinds = new Set([...results.outcomes.values()].flat().map(({ query }) => query.kind));
  return [...kinds].map((kind) => changed(results, kind, (all) => all.filter(({ query }) => query.kind === kind)));
}

/** Figures on a sample do not compare with those on all queries, so they get a table of their own. */
function withoutSamples(results: Results): Results {
  const size = Math.max(...sizesOf(results));
  return { ...results, outcomes: new Map([...results.outcomes].filter(([, { length }]) => length === size)) };
}

function onSample(results: Results): Results[] {
  const size = Math.min(...sizesOf(results));
  return size < Math.max(...sizesOf(results)) ? [changed(results, results.name, (all) => all.slice(0, size))] : [];
}

function sizesOf({ outcomes }: Results): number[] {
  return [...outcomes.values()].map(({ length }) => length);
}

function changed(results: Results, name: string, change: (all: Outcome[], contestant: string) => Outcome[]): Results {
  return { name, outcomes: new Map([...results.outcomes].map(([key, all]) => [key, change(all, key)])) };
}
