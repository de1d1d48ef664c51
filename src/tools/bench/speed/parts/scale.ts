import { cpSync } from 'node:fs';
import { duration, megabytes, timesAsMuch, whole, type Figure } from '../figures';
import { SearchProcess } from '../processes';
import { placeOptions, readableFiles, runIndex, type Setting } from '../setting';
import { inTurn, median, repeated, sum, timeOf } from '../timing';
import { memoryAtRest } from './memory';

/** The large workspace beside the small one: a cold index, then queries. */
export async function scale(setting: Setting): Promise<Figure[]> {
  const [tiny, small, large] = [await setting.tiny(), await setting.small(), await setting.large()];
  const queries = await setting.queries();
  const coldMs = async (root: string): Promise<number> =>
    median(await repeated(setting.sizes.runs, () => timeToAnswer(root, setting.emptyFolder(), queries[0])));
  const startUpMs = await coldMs(tiny);
  const smallMs = (await coldMs(small)) - startUpMs;

  const cacheDir = setting.emptyFolder();
  const onLarge = new SearchProcess(placeOptions([large], cacheDir));
  const largeMs = (await timeOf(() => onLarge.ask(queries[0]))) - startUpMs;
  await runIndex([small], setting.cacheDir);
  const onSmall = new SearchProcess(placeOptions([small], setting.cacheDir));
  const answers = await inTurn(queries, async (query) => [await onSmall.ask(query), await onLarge.ask(query)]);
  const [smallQueryMs, largeQueryMs] = [0, 1].map((which) => median(answers.map((pair) => pair[which].tookMs)));
  await onSmall.close();
  const restingBytes = await onLarge.bytesAtRest();
  const { peakBytes } = await onLarge.close();
  cpSync(cacheDir, setting.cacheDir, { recursive: true });
  const { files, passages } = (await runIndex([large], setting.cacheDir)).output;

  const [smallBytes, largeBytes] = await inTurn([small, large], async (root) =>
    sum((await readableFiles(root)).map(({ size }) => size)),
  );
  const [smallRate, largeRate] = [smallMs / smallBytes, largeMs / largeBytes];
  return [
    {
      measure: `Cold index of Go: ${whole(files)} files, ${megabytes(largeBytes)}, ${whole(passages)} passages`,
      gloss: `${duration(largeMs)}, peak ${megabytes(peakBytes)}`,
    },
    {
      measure: 'Indexing a megabyte of Go',
      gloss: duration(1e6 * largeRate),
      beside: `fastify: ${duration(1e6 * smallRate)}`,
      ...timesAsMuch(largeRate, smallRate, 1.2),
    },
    {
      measure: 'Query on Go',
      gloss: duration(largeQueryMs),
      beside: `fastify: ${duration(smallQueryMs)}`,
      ...timesAsMuch(largeQueryMs, smallQueryMs, 1.5),
    },
    memoryAtRest('Memory at rest on Go, after its cold index', restingBytes, passages),
  ];
}

async function timeToAnswer(root: string, cacheDir: string, query: string): Promise<number> {
  const cli = new SearchProcess(placeOptions([root], cacheDir));
  const ms = await timeOf(() => cli.ask(query));
  await cli.close();
  return ms;
}
