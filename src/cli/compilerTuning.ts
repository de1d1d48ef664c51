import type { EngineStatus } from '../protocol/engine';

/**
 * V8 11, which Node 20 has, has no middle tier: it gives each warm function its costliest optimization, in each parse
 * worker anew. That is a third of a cold index's processor time. These have it wait longer, and inline less.
 */
const FLAGS = ['--interrupt-budget=600000', '--max-inlined-bytecode-size-cumulative=120'];
const FEWEST_FILES = 20;
/** The workers start first, since saved bytecode is refused once a flag has changed. */
const WORKERS_START_MS = 200;

let isDue = process.versions.v8.startsWith('11.');

/** The flags hold for the whole process, so only the command line may set them, and never the editor's host. */
export function tuneCompilerForIndexing({ state, filesTotal }: EngineStatus): void {
  if (!isDue || state !== 'indexing' || filesTotal < FEWEST_FILES) return;
  isDue = false;
  setTimeout(setFlags, WORKERS_START_MS).unref();
}

function setFlags(): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a warm search need not load it
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  for (const flag of FLAGS) setFlagsFromString(flag);
}
