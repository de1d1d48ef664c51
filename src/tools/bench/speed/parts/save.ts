import { appendFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { startEngine } from '../../../../engine/client';
import type { Engine, FileRef } from '../../../../protocol/engine';
import { bytesOf, cacheFilesIn } from '../cacheFiles';
import { duration, megabytes, timesAsMuch, whole, type Figure } from '../figures';
import type { LargeTree } from '../largeTree';
import { runIndex, type Setting } from '../setting';
import { inTurn, median, timeOf } from '../timing';

const SAVES = 21;

/** Edits files of median size in a large tree, and then takes the edits back. */
export async function save(setting: Setting, { name, extension, indexed }: LargeTree): Promise<Figure[]> {
  const { root, cacheDir, files } = await indexed();
  const bySize = files.filter(({ path }) => path.endsWith(extension)).sort((a, b) => a.size - b.size);
  const middling = bySize.slice(bySize.length >> 1).slice(0, SAVES + 1);
  const [first, ...others] = middling.map(({ path }) => ({ root, path }));
  try {
    const written = await bytesWritten(first, cacheDir);
    return [...(await timeSaves(name, others, cacheDir, await setting.queries())), written];
  } finally {
    for (const { path, size, mtimeMs } of middling) {
      truncateSync(join(root, path), size);
      utimesSync(join(root, path), new Date(), mtimeMs / 1000);
    }
  }
}

async function bytesWritten(file: FileRef, cacheDir: string): Promise<Figure> {
  const before = cacheFilesIn(cacheDir);
  edit(file, 'firstMarker');
  const { parsed } = (await runIndex([file.root], cacheDir)).output;
  if (parsed !== 1) throw new Error(`After one edit, ${parsed} files were parsed.`);
  const after = cacheFilesIn(cacheDir);
  return {
    measure: 'Cache files written after one edit',
    gloss: `${whole(bytesOf(after, before) / 1000)} KB`,
    beside: `the cache: ${megabytes(bytesOf(after))}`,
    ...timesAsMuch(bytesOf(after, before), bytesOf(after)),
  };
}

/** From saving a file until the index shows it, through the engine as the editor uses it. */
async function timeSaves(name: string, files: FileRef[], cacheDir: string, queries: string[]): Promise<Figure[]> {
  const engine = startEngine({ roots: [files[0].root], cacheDir, preloadMatcher: true });
  try {
    await engine.refresh();
    const queryMs = median(await inTurn(queries, (query) => timeOf(() => engine.search({ query }))));
    const times = await inTurn(files, (file, at) => timeSave(engine, file, `savedMarker${at}`));
    const beside = `a query: ${duration(queryMs)}`;
    return [
      {
        measure: `A saved file of ${name} is searchable after`,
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

async function timeSave(engine: Engine, file: FileRef, marker: string): Promise<number> {
  const ms = await timeOf(() => {
    edit(file, marker);
    return engine.filesChanged([file]);
  });
  const { hits } = await engine.search({ query: marker });
  if (hits[0]?.path !== file.path) throw new Error(`The edit to ${file.path} was not found.`);
  return ms;
}

function edit({ root, path }: FileRef, marker: string): void {
  appendFileSync(join(root, path), `\n// The word ${marker} marks this edit.\n`);
}
