import type { ListedFile } from '../../../../workspace/fileTree';
import { duration, megabytes, memoryFigure, timesAsMuch, whole, type Figure } from '../figures';
import type { LargeTree } from '../largeTree';
import { SearchProcess } from '../processes';
import { FIRST_QUERY, placeOptions, readableFiles, type Setting } from '../setting';
import { mediansOf, sum, timeOf } from '../timing';

/** Reasons that lie in the file itself, however small the workspace. */
const UNREADABLE = /^It is (?:too large|binary|a (?:broken )?link)/;

/** A large tree beside the small one: a cold index, then queries. */
export async function scale(setting: Setting, { name, most, indexed }: LargeTree): Promise<Figure[]> {
  const [tiny, small, large] = [await setting.tiny(), await setting.small(), await indexed()];
  const [startUpMs, smallMs] = await mediansOf(
    setting.sizes.runs,
    [tiny, small].map((root) => () => timeToAnswer(root, setting.emptyFolder())),
  );
  const sourceBytes = sizeOf(large.files);
  const smallRate = (smallMs - startUpMs) / sizeOf(await readableFiles(small));
  const largeRate = (large.coldMs - startUpMs) / sourceBytes;
  const { files, passages, skipped } = large.report;
  const leftOut = skipped.filter(({ reason }) => !UNREADABLE.test(reason));
  return [
    {
      measure: `Cold index of ${name}: ${whole(files)} files, ${megabytes(sourceBytes)}, ${whole(passages)} passages`,
      gloss: duration(large.coldMs),
    },
    {
      measure: 'Files left out, whole or in part',
      gloss: whole(leftOut.length),
      beside: `too large, binary or links: ${whole(skipped.length - leftOut.length)}`,
      result: leftOut[0]?.reason,
      target: '0',
      met: leftOut.length === 0,
    },
    memoryFigure('Its peak memory', large.peakBytes, most.peakBytes),
    memoryFigure('Memory at rest after it', large.restingBytes, most.restingBytes),
    {
      measure: 'Its cache',
      gloss: megabytes(large.cacheBytes),
      beside: `the source: ${megabytes(sourceBytes)}`,
      ...timesAsMuch(large.cacheBytes, sourceBytes, most.cacheShare),
    },
    {
      measure: `Indexing a megabyte of ${name}`,
      gloss: duration(1e6 * largeRate),
      beside: `fastify: ${duration(1e6 * smallRate)}`,
      ...timesAsMuch(largeRate, smallRate, most.indexingRate),
    },
    {
      measure: `Query on ${name}`,
      gloss: duration(large.queryMs),
      beside: `fastify: ${duration(large.smallQueryMs)}`,
      ...timesAsMuch(large.queryMs, large.smallQueryMs, most.query),
    },
  ];
}

function sizeOf(files: ListedFile[]): number {
  return sum(files.map(({ size }) => size));
}

async function timeToAnswer(root: string, cacheDir: string): Promise<{ ms: number }> {
  const cli = new SearchProcess(placeOptions([root], cacheDir));
  const ms = await timeOf(() => cli.ask(FIRST_QUERY));
  await cli.close();
  return { ms };
}
