import { pairedDifference } from '../../evaluate/bootstrap';
import { difference, figure, table } from '../../evaluate/markdown';
import { mean } from '../../evaluate/metrics';
import { TRAINED, type Run } from './runs';

export interface TaskResults {
  name: string;
  /** Cases to train on, to choose the epoch, and to test. */
  sizes: number[];
  runs: Record<string, Run>;
}

export const SHIPPED = 'gloss, as shipped';
const [COSINE, K1] = ['mv-lstm-cosine', 'mv-lstm-cosine, k = 1'];

/** What is compared, and the systems that should win and lose. */
const CLAIMS = [
  ['Many positions over one vector', COSINE, 'lstm-rnn'],
  ['k = 3 over k = 1', 'mv-lstm-cosine, k = 3', K1],
  ['k = 5 over k = 1', COSINE, K1],
  ['k = 10 over k = 1', 'mv-lstm-cosine, k = 10', K1],
  ['Bilinear over cosine', 'mv-lstm-bilinear', COSINE],
  ['Tensor over cosine', 'mv-lstm-tensor', COSINE],
  ['Cosine over BM25', COSINE, 'BM25'],
];

export function report(tasks: TaskResults[]): string {
  const grid = (first: string, rows: [string, (task: TaskResults) => string][]): string =>
    table(
      [first, ...tasks.map(({ name }) => name)],
      rows.map(([label, cell]) => [label, ...tasks.map(cell)]),
    );
  const leads = (first: string, comparisons: string[][]): string =>
    grid(
      first,
      comparisons.map(([label, a, b]) => [label, ({ runs }) => difference(pairedDifference(runs[a].map, runs[b].map))]),
    );
  const figuresOf = ({ p1, mrr, map }: Run): string => [p1, mrr, map].map((all) => figure(mean(all))).join(' / ');
  const sections = {
    'Sizes, and the epochs that dev chose': grid('', [
      ['Train / dev / test queries', ({ sizes }) => sizes.join(' / ')],
      [
        'Epochs, in the order of the next table',
        ({ runs }) =>
          Object.values(runs)
            .flatMap((run) => run.epoch ?? [])
            .join(' '),
      ],
    ]),
    'P@1 / MRR / MAP': grid(
      'System',
      Object.keys(tasks[0].runs).map((system) => [system, ({ runs }) => figuresOf(runs[system])]),
    ),
    'Lead over random in MAP, with its 95% interval': leads(
      'System',
      [...Object.keys(TRAINED), SHIPPED].map((system) => [system, system, 'random']),
    ),
    "The paper's claims: differences in MAP, with their 95% intervals": leads('Claim', CLAIMS),
    [`Where the best match with a right answer lies (${K1})`]: positions(tasks),
  };
  return Object.entries(sections)
    .map(([heading, body]) => `### ${heading}\n\n${body}\n`)
    .join('\n');
}

function positions(tasks: TaskResults[]): string {
  const rows = tasks.flatMap(({ name, runs }) =>
    (['query', 'answer'] as const).map((side) => {
      const places = runs[K1].best!.map((best) => best[side]);
      const percent = (shares: number[]): string => `${Math.round(100 * mean(shares))}%`;
      const counts = ['first', 'early', 'middle', 'late', 'last'].map((part) =>
        percent(places.map((place) => Number(partOf(...place) === part))),
      );
      return [name, side, ...counts, percent(places.map(([, length]) => Math.min(1, 2 / length)))];
    }),
  );
  return table(['Task', 'In the', 'First', 'Early', 'Middle', 'Late', 'Last', 'First or last by chance'], rows);
}

/** The positions between the first and the last are cut into thirds. */
export function partOf(position: number, length: number): string {
  if (position === 0) return 'first';
  if (position === length - 1) return 'last';
  return ['early', 'middle', 'late'][Math.floor((3 * (position - 0.5)) / (length - 2))];
}
