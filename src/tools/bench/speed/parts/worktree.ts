import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fetchRepository } from '../../../data/repositories';
import { APPLICATIONS } from '../applications';
import { duration, timesAsMuch, type Figure } from '../figures';
import { readableFiles, runSearch, type Setting } from '../setting';
import { everyNth, mediansOf } from '../timing';

const EDITS = 5;
const MARKER = 'otherBranchMarker';

/** The first search of a copy of an application, with new times and a few edits, after the first of the original. */
export async function worktree(setting: Setting): Promise<Figure[]> {
  const first = fetchRepository(APPLICATIONS.outline);
  const second = setting.copyOf(first);
  const sources = (await readableFiles(second)).filter(({ path }) => path.endsWith('.ts'));
  const edited = everyNth(sources, Math.ceil(sources.length / EDITS)).map(({ path }) => path);
  for (const path of edited) appendFileSync(join(second, path), `\n// The word ${MARKER} marks this edit.\n`);

  let cacheDir = '';
  const [firstMs, secondMs] = await mediansOf(setting.sizes.runs, [
    () => runSearch(first, (cacheDir = setting.emptyFolder())),
    () => runSearch(second, cacheDir),
  ]);
  const { hits } = (await runSearch(second, cacheDir, MARKER)).output;
  if (!edited.includes(hits[0].path)) throw new Error("The second worktree's edits were not found.");
  return [
    {
      measure: `A second worktree of outline, with ${edited.length} files changed`,
      gloss: duration(secondMs),
      beside: `the first: ${duration(firstMs)}`,
      ...timesAsMuch(secondMs, firstMs, 0.25),
    },
  ];
}
