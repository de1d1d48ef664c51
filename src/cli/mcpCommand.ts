import type { EngineSettings } from '../protocol/engine';
import { type ExitStatus, OK } from './exitStatus';
import { settingsOf, type WorkspaceOptions } from './options';
import { startSession } from './session';

/** Serves until the client closes stdin. If the workspace cannot be indexed at all, it fails as other commands do. */
export async function runMcp(options: WorkspaceOptions): Promise<ExitStatus> {
  const settings: EngineSettings = { ...settingsOf(options), watch: 'all', preloadMatcher: true };
  const session = startSession({ ...settings, roots: [] }, options);
  try {
    const { serveMcp } = await import('./mcp/mcpServer');
    await serveMcp({ ...session, settings, followsClient: options.root === undefined });
  } finally {
    await session.engine.close();
  }
  return OK;
}
