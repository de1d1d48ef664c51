import type { BenchQuery } from '../data/benchSet';
import { pairedDifference } from '../evaluate/bootstrap';
import { difference, figure, table } from '../evaluate/markdown';
import type { Outcome } from '../evaluate/measure';
import { mean } from '../evaluate/metrics';

/** One column of a table: each contestant's outcomes, in the order of the queries. A sample has only the first few. */
export interface SetResults {
  name: string;
  outcomes: Map<string, Outcome[]>;
}

type Metric = 'mrr' | 'mrrWithAdded' | 'hit' | 'ndcg' | 'weak';
const LEADER = 'mv-lstm';

/** Markdown. Either list may be empty. A query without an answer has no rank, and counts only among the weak. */
export function workspaceReport(title: string, workspaces: SetResults[], oneRoot: SetResults[] = []): string {
  const answered = (results: SetResults): SetResults =>
    where(results, results.name, ({ relevant }) => relevant.length > 0);
  const everything = workspaces.length ? [joined(workspaces)] : [];
  const all = everything.map(answered);
  const places = all.flatMap((results) => groupedBy(results, ({ answeredIn }) => answeredIn && `in ${answeredIn}`));
  const pooled = [...all, ...places, ...all.flatMap((results) => groupedBy(results, ({ kind }) => kind))];
  const columns = [...pooled, ...[...workspaces, ...oneRoot].map(answered)];
  const unanswered = everything.flatMap((results) =>
    groupedBy(results, ({ relevant }) => !relevant.length && 'no answer'),
  );
  const hasAdded = columns.some((results) => queriesOf(results).some(({ added }) => added?.length));
  return sections({
    [`${title}: MRR@10`]: figures(columns, 'mrr'),
    [`${title}: MRR@10 with the added labels`]: figures(hasAdded ? columns : [], 'mrrWithAdded'),
    [`${title}: hit@10`]: figures(columns, 'hit'),
    [`${title}: the share of results marked as weak`]: figures(
      [...all, ...places, ...all.map(foundAtOnce), ...unanswered].map(withVerdicts),
      'weak',
    ),
    [`${title}: ${LEADER}'s lead in MRR@10, with its 95% interval`]: leads(
      [...pooled, ...oneRoot.map(answered)],
      'mrr',
    ),
  });
}

export function publicReport(publicSets: SetResults[]): string {
  return sections({
    'Public sets: nDCG@10': figures(publicSets.map(withoutSamples), 'ndcg'),
    "Public sets: nDCG@10 on the cross-encoder's sample": figures(publicSets.flatMap(onSample), 'ndcg'),
    [`Public sets: ${LEADER}'s lead in nDCG@10, with its 95% interval`]: leads(publicSets, 'ndcg'),
  });
}

function sections(bodies: Record<string, string | undefined>): string {
  return Object.entries(bodies)
    .flatMap(([heading, body]) => (body ? [`### ${heading}\n\n${body}\n`] : []))
    .join('\n');
}

function figures(columns: SetResults[], metric: Metric): string | undefined {
  return grid(columns, (outcomes) => figure(mean(outcomes.map((outcome) => Number(outcome[metric])))));
}

function leads(columns: SetResults[], metric: Metric): string | undefined {
  const others = columns.filter(({ outcomes }) => outcomes.has(LEADER) && outcomes.size > 1);
  const valuesOf = (outcomes: Outcome[]): number[] => outcomes.map((outcome) => Number(outcome[metric]));
  const lead = (outcomes: Outcome[], column: SetResults): string => {
    const leader = column.outcomes.get(LEADER)!;
    const cell = difference(pairedDifference(valuesOf(leader.slice(0, outcomes.length)), valuesOf(outcomes)));
    return outcomes.length < leader.length ? `${cell}, on ${outcomes.length}` : cell;
  };
  return grid(others, lead, LEADER);
}

function grid(
  columns: SetResults[],
  cell: (outcomes: Outcome[], column: SetResults) => string,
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

function joined(sets: SetResults[]): SetResults {
  return changed(sets[0], 'all', (_, name) => sets.flatMap(({ outcomes }) => outcomes.get(name)!));
}

/** A column for each group. A query for which `groupOf` names none is left out. */
function groupedBy(results: SetResults, groupOf: (query: BenchQuery) => string | false | undefined): SetResults[] {
  const groups = new Set(queriesOf(results).flatMap((query) => groupOf(query) || []));
  return [...groups].map((group) => where(results, group, (query) => groupOf(query) === group));
}

function where(results: SetResults, name: string, test: (query: BenchQuery) => boolean): SetResults {
  return changed(results, name, (all) => all.filter(({ query }) => test(query)));
}

function queriesOf({ outcomes }: SetResults): BenchQuery[] {
  return [...outcomes.values()].flat().map(({ query }) => query);
}

/** For each contestant, the queries whose answer it has in its first three. */
function foundAtOnce(results: SetResults): SetResults {
  return changed(results, 'right in three', (all) => all.filter(({ mrr }) => mrr >= 1 / 3));
}

/** Only the contestants that say when a result is weak. */
function withVerdicts(results: SetResults): SetResults {
  return { ...results, outcomes: new Map([...results.outcomes].filter(([, [first]]) => first?.weak !== undefined)) };
}

/** Figures on a sample do not compare with those on all queries, so they get a table of their own. */
function withoutSamples(results: SetResults): SetResults {
  const size = Math.max(...sizesOf(results));
  return { ...results, outcomes: new Map([...results.outcomes].filter(([, { length }]) => length === size)) };
}

function onSample(results: SetResults): SetResults[] {
  const size = Math.min(...sizesOf(results));
  return size < Math.max(...sizesOf(results)) ? [changed(results, results.name, (all) => all.slice(0, size))] : [];
}

function sizesOf({ outcomes }: SetResults): number[] {
  return [...outcomes.values()].map(({ length }) => length);
}

function changed(
  results: SetResults,
  name: string,
  change: (all: Outcome[], contestant: string) => Outcome[],
): SetResults {
  return { name, outcomes: new Map([...results.outcomes].map(([key, all]) => [key, change(all, key)])) };
}
