import { GlossError } from '../common/errors';
import { MAX_DIFF_BYTES } from '../common/limits';
import { diffTooLarge, readDiff } from '../engine/affected/diff';
import { affectedVerdict, byChange } from '../common/affected';
import { Plain } from '../present/plain';
import { printableLine } from '../present/printable';
import { type ExitStatus, NEGATIVE, OK } from './exitStatus';
import { affectedJson } from './json';
import type { WorkspaceOptions } from './options';
import { decoderFor } from './queries';
import { withIndex } from './session';
import { print, printJson, tell } from './streams';

export interface AffectedOptions extends WorkspaceOptions {
  limit: number;
  json?: boolean;
}

export async function runAffected(options: AffectedOptions): Promise<ExitStatus> {
  const diff = await readInput();
  // Input that is no diff is refused before any time goes into indexing.
  if (readDiff(diff).length === 0) {
    tell('The diff is empty, so there are no changes to check. Outside a repository, git diff gives none.');
    return OK;
  }
  const response = await withIndex(options, (engine) => engine.affected({ diff, limit: options.limit }), {
    preloadMatcher: true,
  });
  if (options.json) {
    for (const hit of response.hits) await printJson(affectedJson(hit));
  } else if (response.hits.length > 0) {
    const plain = new Plain();
    const groups = byChange(response.hits).map((hits) => [plain.change(hits[0]), ...hits.map((hit) => plain.hit(hit))]);
    await print(groups.flat().join('\n\n'));
  }
  for (const remark of [...response.notes, affectedVerdict(response)]) tell(printableLine(remark));
  return response.hits.some(({ sort }) => sort === 'outdated') ? NEGATIVE : OK;
}

async function readInput(): Promise<string> {
  if (process.stdin.isTTY)
    throw new GlossError('bad-input', 'Give a diff on stdin, as in: git diff main | gloss affected');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    if ((size += chunk.length) > MAX_DIFF_BYTES) throw diffTooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  return decoderFor(bytes).decode(bytes);
}
