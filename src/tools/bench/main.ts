import { writeFile } from 'node:fs/promises';
import { Command, Option } from 'commander';
import { loadModel } from '../../model/model';
import { GlossError } from '../../common/errors';
import { count, dataOption, listOption, runCommand, typedPath } from '../evaluate/commandLine';
import { benchAffected } from './affected';
import { contestantsOf, GROUPS, type Contestant } from './contestants';
import { benchDirection } from './direction';
import { benchFaq } from './faq/benchFaq';
import { measure } from '../evaluate/measure';
import { publicReport, workspaceReport, type SetResults } from './report';
import { benchSemble } from './semble';
import type { BenchSet } from '../data/benchSet';
import { hasPublicSet, loadPublicSet, PUBLIC_SETS } from '../data/publicSets';
import { hasSembleSets, loadSembleSets } from '../data/sembleSets';
import { APP_LABELS, loadWorkspaces, underOneRoot } from '../data/workspaces';

interface BenchOptions {
  part?: string[];
  ranker?: string[];
  labels?: string;
  workspace?: string[];
  outcomes?: string;
  data: string;
  model?: string;
  noLstmModel?: string;
  tensorflow?: string;
  threads?: number;
  crossEncoderSample: number;
}

const PARTS = ['workspaces', 'one-root', 'apps', 'semble', 'public', 'direction', 'faq', 'affected'];
const EVERY_RANKER = Object.values(GROUPS).flat();

const noLstmOption = new Option('--no-lstm-model <dir>', 'a model trained without its LSTM').argParser(typedPath);
// Commander takes any flag that begins with --no- to switch another off.
noLstmOption.negate = false;

const command = new Command('npm run bench --')
  .description('Measures how well Gloss and its peers rank, and prints Markdown tables. See docs/benchmarks.md.')
  .addOption(
    listOption('--part <names>', 'what to measure on, by default all', [
      ...PARTS,
      'direction-dev',
      'affected-dev',
      ...PUBLIC_SETS,
    ]),
  )
  .addOption(
    listOption('--ranker <names>', 'what to measure, by default all', [...Object.keys(GROUPS), ...EVERY_RANKER]),
  )
  .option('--labels <dir>', 'other workspaces, labelled as in bench/workspaces', typedPath)
  .option('--workspace <names>', 'only these of the labelled workspaces', (names) => names.split(','))
  .option('--outcomes <file>', "also write each query's rank and places there, as JSON Lines", typedPath)
  .addOption(dataOption())
  .option('--model <dir>', 'another model', typedPath)
  .addOption(noLstmOption)
  .option('--tensorflow <dir>', 'an installed @tensorflow/tfjs-node to run the model on', typedPath)
  .option('--threads <n>', 'for the peers, by default every core', count)
  .option('--cross-encoder-sample <n>', "the cross-encoder's queries on each public set", count, 100);

runCommand(command, async (options: BenchOptions) => {
  const parts = options.part ?? (options.labels ? ['workspaces'] : PARTS);
  const wantsWorkspaces = parts.includes('workspaces') || parts.includes('one-root');
  const workspaces = wantsWorkspaces ? await loadWorkspaces(options.labels, options.workspace) : [];
  const contestants = await chooseContestants(options);
  const measured: SetResults[] = [];
  const run = async (sets: BenchSet[]): Promise<SetResults[]> => {
    const results: SetResults[] = [];
    for (const set of sets) results.push(await runSet(set, contestants));
    measured.push(...results);
    return results;
  };
  const print = (tables: string): unknown => tables && console.log(tables);
  const wanted = PUBLIC_SETS.filter((name) => parts.includes('public') || parts.includes(name));
  const missing = wanted.filter((name) => !hasPublicSet(options.data, name));

  const each = await run(parts.includes('workspaces') ? workspaces : []);
  print(workspaceReport('Workspaces', each, await run(parts.includes('one-root') ? [underOneRoot(workspaces)] : [])));
  if (parts.includes('apps'))
    print(workspaceReport('Applications', await run(await loadWorkspaces(APP_LABELS, options.workspace))));
  const unknown = options.workspace?.filter((name) => !measured.some((results) => results.name === name));
  if (unknown?.length)
    throw new GlossError('bad-input', `These labels have no workspace named ${unknown.join(' or ')}.`);
  if (parts.includes('semble')) {
    if (hasSembleSets(options.data)) print(await benchSemble(await loadSembleSets(options.data), contestants));
    else missing.push('semble');
  }
  const publicSets = wanted.filter((name) => !missing.includes(name)).map((name) => loadPublicSet(options.data, name));
  print(publicReport(await run(publicSets)));
  if (options.outcomes) await writeFile(options.outcomes, measured.flatMap(outcomeLines).join(''));
  if (parts.includes('direction')) print(await benchDirection('test', contestants));
  if (parts.includes('direction-dev')) print(await benchDirection('dev', contestants));
  if (parts.includes('faq')) {
    const withMiniLm = contestants.some(({ name }) => name === 'minilm');
    const model = await loadModel(options.model);
    console.log(await benchFaq({ model, dataDir: options.data, withMiniLm, threads: options.threads }));
  }
  if (parts.includes('affected')) console.log(await benchAffected('test', options.model));
  if (parts.includes('affected-dev')) console.log(await benchAffected('dev', options.model));
  if (missing.length) console.log(`Skipped ${missing.join(', ')}: not in ${options.data}. Name a copy with --data.`);
});

async function chooseContestants(options: BenchOptions): Promise<Contestant[]> {
  const names = options.ranker?.flatMap((name) => GROUPS[name as keyof typeof GROUPS] ?? name) ?? EVERY_RANKER;
  const contestants = await contestantsOf({
    ...options,
    names,
    model: await loadModel(options.model),
    noLstmModel: options.noLstmModel ? await loadModel(options.noLstmModel) : undefined,
    tensorflowDir: options.tensorflow,
  });
  for (const name of names.filter((name) => !contestants.some((contestant) => contestant.name === name))) {
    const need = name === 'no-lstm' ? '--no-lstm-model' : 'a model with both kinds of k-max and a shortcut';
    console.error(`Skipped ${name}: it needs ${need}.`);
  }
  if (!contestants.length) throw new GlossError('bad-input', 'No ranker is left to measure.');
  return contestants;
}

async function runSet(set: BenchSet, contestants: Contestant[]): Promise<SetResults> {
  const passageCount = set.files.reduce((sum, { parsed }) => sum + parsed.passages.length, 0);
  console.error(`${set.name}: ${set.queries.length} queries, ${passageCount} passages`);
  const outcomes: SetResults['outcomes'] = new Map();
  for (const { name, sample, rankFor } of contestants) {
    console.error(`  ${name}`);
    outcomes.set(name, await measure(set.queries.slice(0, set.readyMade ? sample : undefined), await rankFor(set)));
  }
  return { name: set.name, outcomes };
}

function outcomeLines({ name, outcomes }: SetResults): string[] {
  return [...outcomes].flatMap(([ranker, all]) =>
    all.map(({ query, mrr, weak, places }) => {
      const hits = places.map(({ path, startLine, endLine }) => `${path}:${startLine}-${endLine}`);
      return `${JSON.stringify({ set: name, ranker, ...query, mrr, weak, hits })}\n`;
    }),
  );
}
