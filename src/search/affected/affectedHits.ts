import type { AffectedHit } from '../../protocol/affected';
import { type ChangedCode, type ChangedFile, isProductCode, type Surroundings, unreviewedProse } from './changedFile';
import { outdatedHits } from './outdated';
import { relatedHits } from './related';
import { removalsIn } from './removals';
import { topicsOf } from './topics';

/** Every passage that still names what the files lost, and then the `limit` closest to what changed. Each comes once. */
export async function affectedHits(files: ChangedFile[], around: Surroundings, limit: number): Promise<AffectedHit[]> {
  const { searcher } = around;
  const code = files.filter((file): file is ChangedCode => file.code !== undefined);
  const outdated = distinct(
    await outdatedHits(removalsIn(code.filter(isProductCode)), unreviewedProse(searcher, files), around),
  );
  // The selection is made anew, since the index may have changed while files were read.
  const related = relatedHits(
    code.flatMap(topicsOf),
    unreviewedProse(searcher, files),
    searcher,
    limit + outdated.length,
  );
  return distinct([...outdated, ...related]).slice(0, outdated.length + limit);
}

function distinct(hits: AffectedHit[]): AffectedHit[] {
  const seen = new Set<string>();
  return hits.filter(({ root, path, cell, startLine }) => {
    const key = [root, path, cell, startLine].join('\0');
    return !seen.has(key) && seen.add(key);
  });
}
