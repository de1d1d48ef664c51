import { startEngine } from '../engine/client';
import type { Engine, EngineSettings, IndexReport } from '../protocol/engine';
import { settingsOf, type WorkspaceOptions } from './options';
import { Progress } from './progress';
import { tell } from './streams';

export interface Session {
  engine: Engine;
  roots: string[];
  /** Settles once the index is up to date. */
  indexed: Promise<IndexReport>;
}

interface How extends Pick<EngineSettings, 'watch' | 'preloadMatcher'> {
  rebuild?: boolean;
}

/** Runs the work once the index is up to date, and ends the engine after it. */
export function withIndex<T>(
  options: WorkspaceOptions,
  work: (engine: Engine, report: IndexReport) => Promise<T>,
  how: How = {},
): Promise<T> {
  return withSession(options, async ({ engine, indexed }) => work(engine, await indexed), how);
}

/** Starts indexing, with progress and warnings on stderr, and runs the work meanwhile. */
export async function withSession<T>(
  options: WorkspaceOptions,
  work: (session: Session) => Promise<T>,
  { rebuild, watch, preloadMatcher }: How,
): Promise<T> {
  // A --tensorflow that does not load is an error, even for a command that would not score.
  const settings = { ...settingsOf(options), watch, preloadMatcher: preloadMatcher || !!options.tensorflow };
  const progress = new Progress();
  const engine = startEngine(settings, {
    onStatus: (status) => progress.show(status),
    onLog: (level, message) => {
      // An error also fails the call that met it, and is printed then.
      if (level !== 'warning' && !options.verbose) return;
      progress.clear();
      tell(`${level}: ${message}`);
    },
  });
  const indexed = engine.refresh({ rebuild }).finally(() => progress.end());
  try {
    return await work({ engine, roots: settings.roots, indexed });
  } finally {
    await engine.close();
  }
}
