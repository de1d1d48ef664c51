import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { startEngine } from '../../../../engine/client';
import type { Engine, FileRef } from '../../../../protocol/engine';
import { duration, timesAsMuch, type Figure } from '../figures';
import { readableFiles, runIndex, type Setting } from '../setting';
import { inTurn, median, timeOf } from '../timing';

const SAVES = 21;

/** From saving a Go file of median size until the index shows it, through the engine as the editor uses it. */
export async function save(setting: Setting): Promise<Figure[]> {
  const root = await setting.large();
  await runIndex([root], setting.cacheDir);
  const bySize = (await readableFiles(root)).sort((a, b) => a.size - b.size);
  const middling = bySize.slice(bySize.length >> 1).filter(({ path }) => path.endsWith('.go'));
  const engine = startEngine({ roots: [root], cacheDir: setting.cacheDir, preloadMatcher: true });
  try {
    await engine.refresh();
    const queryMs = median(await inTurn(await setting.queries(), (query) => timeOf(() => engine.search({ query }))));
    const times = await inTurn(middling.slice(0, SAVES), ({ path }, at) => timeSave(engine, { root, path }, at));
    const beside = `a query: ${duration(queryMs)}`;
    return [
      {
        measure: 'A saved file of Go is searchable after',
        gloss: duration(median(times)),
        beside,
        ...timesAsMuch(median(times), queryMs, 5),
      },
      {
        measure: 'The first save, which starts a parser',
        gloss: duration(times[0]),
        beside,
        ...timesAsMuch(times[0], queryMs),
      },
    ];
  } finally {
    await engine.close();
  }
}

async function timeSave(engine: Engine, file: FileRef, number: number): Promise<number> {
  const name = `savedMarker${number}`;
  const ms = await timeOf(() => {
    appendFileSync(join(file.root, file.path), `\n// The ${name} constant marks this edit.\nconst marker = 1\n`);
    return engine.filesChanged([file]);
  });
  const { hits } = await engine.search({ query: name });
  if (hits[0]?.path !== file.path) throw new Error(`The edit to ${file.path} was not found.`);
  return ms;
}
