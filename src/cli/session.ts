import { startEngine } from '../engine/client';
import type { Engine, EngineHost, EngineSettings, IndexReport } from '../protocol/engine';
import { tuneCompilerForIndexing } from './compilerTuning';
import { settingsOf, type WorkspaceOptions } from './options';
import { Progress } from './progress';
import { tell } from './streams';

export interface Session {
  engine: Engine;
  /** The engine's, with its progress on stderr. */
  refresh: Engine['refresh'];
}

interface How extends Pick<EngineSettings, 'preloadMatcher'> {
  rebuild?: boolean;
}

/** Runs the work once the index is up to date, and ends the engine after it. */
export async function withIndex<T>(
  options: WorkspaceOptions,
  work: (engine: Engine, report: IndexReport) => Promise<T>,
  { rebuild, preloadMatcher }: How = {},
): Promise<T> {
  // A --tensorflow that does not load is an error, even for a command that would not score.
  const settings = { ...settingsOf(options), preloadMatcher: preloadMatcher || !!options.tensorflow };
  const ending = new AbortController();
  // Its code loads once the engine's thread has been started, and told to refresh.
  const listings = import('../engine/listAhead').then(({ listAhead }) => listAhead(settings, ending.signal));
  const { engine, refresh } = startSession(settings, options, { listedAhead: async (root) => (await listings)(root) });
  try {
    return await work(engine, await refresh({ rebuild }));
  } finally {
    ending.abort();
    await engine.close();
  }
}

/** Starts an engine whose warnings go to stderr. */
export function startSession(settings: EngineSettings, { verbose }: WorkspaceOptions, host: EngineHost = {}): Session {
  const progress = new Progress();
  const engine = startEngine(settings, {
    ...host,
    onStatus: (status) => {
      tuneCompilerForIndexing(status);
      progress.show(status);
    },
    onLog: (level, message) => {
      // An error also fails the call that met it, and is printed then.
      if (level !== 'warning' && !verbose) return;
      progress.clear();
      tell(`${level}: ${message}`);
    },
  });
  return { engine, refresh: (how) => engine.refresh(how).finally(() => progress.end()) };
}
