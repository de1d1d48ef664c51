import { join } from 'node:path';
import { LocalEngine } from '../../../../engine/engine';
import type { FileRef } from '../../../../protocol/engine';
import { DiskTree } from '../../../../workspace/disk/diskTree';
import type { ReadResult } from '../../../../workspace/fileTree';
import { duration, timesAsMuch, whole, type Figure } from '../figures';
import { runNode } from '../processes';
import { runIndex, type Setting } from '../setting';
import { median, repeated } from '../timing';

/** `gloss index` on the large workspace when nothing has changed, beside a bare walk of it. */
export async function warmStart(setting: Setting): Promise<Figure[]> {
  const [tiny, large] = [await setting.tiny(), await setting.large()];
  const start = async (root: string): Promise<number> => (await runIndex([root], setting.cacheDir)).ms;
  const walk = async (root: string): Promise<number> => (await runNode([join(__dirname, '../bareWalk.cjs'), root])).ms;
  await start(tiny);
  await start(large);
  const rounds = await repeated(3 * setting.sizes.runs, async () => [
    await start(large),
    await start(tiny),
    await walk(large),
    await walk(tiny),
  ]);
  const [startMs, startUpMs, walkMs, nodeMs] = rounds[0].map((_, at) => median(rounds.map((round) => round[at])));
  const reads = await filesRead(large, setting.cacheDir);
  return [
    {
      measure: 'Warm start on Go, without start-up',
      gloss: duration(startMs - startUpMs),
      beside: `walk and stat: ${duration(walkMs - nodeMs)}`,
      ...timesAsMuch(startMs - startUpMs, walkMs - nodeMs, 3),
    },
    {
      measure: 'The same, whole process',
      gloss: duration(startMs),
      beside: `walk and stat: ${duration(walkMs)}`,
      ...timesAsMuch(startMs, walkMs),
    },
    { measure: 'Files that it reads', gloss: whole(reads), target: '0', met: reads === 0 },
  ];
}

async function filesRead(root: string, cacheDir: string): Promise<number> {
  let reads = 0;
  class CountingTree extends DiskTree {
    override read(file: FileRef, encoding?: string): Promise<ReadResult> {
      reads++;
      return super.read(file, encoding);
    }
  }
  const engine = new LocalEngine({ roots: [root], cacheDir }, {}, { openTree: (of) => new CountingTree(of) });
  await engine.refresh().finally(() => engine.close());
  return reads;
}
