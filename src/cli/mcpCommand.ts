import { type ExitStatus, OK } from './exitStatus';
import type { WorkspaceOptions } from './options';
import { withSession } from './session';

/** Serves until the client closes stdin. If the workspace cannot be indexed at all, it fails as other commands do. */
export async function runMcp(options: WorkspaceOptions): Promise<ExitStatus> {
  const { serveMcp } = await import('./mcpServer');
  await withSession(options, serveMcp, { watch: true, preloadMatcher: true });
  return OK;
}
