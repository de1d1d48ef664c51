import { join } from 'node:path';
import { LocalEngine } from '../../../../engine/engine';
import type { FileRef } from '../../../../protocol/engine';
import { DiskTree } from '../../../../workspace/disk/diskTree';
import type { ReadResult } from '../../../../workspace/fileTree';
import { duration, timesAsMuch, whole, type Figure } from '../figures';
import type { LargeTree } from '../largeTree';
import { runNode, type Usage } from '../processes';
import { runIndex, runSearch, type Setting } from '../setting';
import { mediansOf } from '../timing';

/** `gloss search` on a large tree when nothing has changed, beside a bare walk of it. */
export async function warmStart(setting: Setting, tree: LargeTree): Promise<Figure[]> {
  const [tiny, { root, cacheDir }] = [await setting.tiny(), await tree.indexed()];
  const walk = (folder: string): Promise<Usage> => runNode([join(__dirname, '../bareWalk.cjs'), folder]);
  await runIndex([tiny], setting.cacheDir);
  await runIndex([root], cacheDir);
  const [startMs, startUpMs, walkMs, nodeMs] = await mediansOf(3 * setting.sizes.runs, [
    () => runSearch(root, cacheDir),
    () => runSearch(tiny, setting.cacheDir),
    () => walk(root),
    () => walk(tiny),
  ]);
  const reads = await filesRead(root, cacheDir);
  return [
    {
      measure: `Warm start on ${tree.name} to the first result, without start-up`,
      gloss: duration(startMs - startUpMs),
      beside: `walk and stat: ${duration(walkMs - nodeMs)}`,
      ...timesAsMuch(startMs - startUpMs, walkMs - nodeMs, 2),
    },
    {
      measure: 'The same, whole process',
      gloss: duration(startMs),
      beside: `walk and stat: ${duration(walkMs)}`,
      ...timesAsMuch(startMs, walkMs),
    },
    { measure: 'Files that it reads to be up to date', gloss: whole(reads), target: '0', met: reads === 0 },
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
