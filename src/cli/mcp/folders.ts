import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { RootsListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import type { EngineSettings } from '../../protocol/engine';
import type { Session } from '../session';

/** Its engine has no roots yet. */
export interface McpSession extends Session {
  settings: EngineSettings;
  /** No `--root` was given. */
  followsClient: boolean;
}

const WAIT_FOR_ROOTS_MS = 5000;

/** Keeps the engine on the folders to serve: those of `--root`, or else the client's roots, or else the current one. */
export class ServedFolders {
  /** Rejects if folders that the client did not choose cannot be indexed, which ends the server. */
  readonly failed: Promise<never>;
  /** Settles when the last choice of folders is indexed. */
  indexed: Promise<unknown> = Promise.resolve();
  private chosen: Promise<string[]> | undefined;
  private fail!: (error: unknown) => void;

  constructor(
    private readonly server: Server,
    private readonly session: McpSession,
  ) {
    this.failed = new Promise((_resolve, reject) => (this.fail = reject));
    if (!session.followsClient) {
      this.chosen = this.serve([]);
    } else {
      // Nothing is indexed sooner: a client may start its servers in the home folder, or in `/`.
      server.oninitialized = () => void this.roots();
      server.setNotificationHandler(RootsListChangedNotificationSchema, () => void this.follow());
    }
  }

  /** Resolves once the engine has been told of them. */
  roots(): Promise<string[]> {
    return this.chosen ?? this.follow();
  }

  private follow(): Promise<string[]> {
    const earlier = this.chosen;
    return (this.chosen = (async () => (await earlier, this.serve(await this.clientRoots())))());
  }

  private async clientRoots(): Promise<string[]> {
    if (!this.server.getClientCapabilities()?.roots) return [];
    try {
      const { roots } = await this.server.listRoots(undefined, { timeout: WAIT_FOR_ROOTS_MS });
      return roots.map(({ uri }) => resolve(fileURLToPath(uri)));
    } catch {
      return [];
    }
  }

  private async serve(ofClient: string[]): Promise<string[]> {
    const { engine, refresh, settings } = this.session;
    const roots = ofClient.length > 0 ? [...new Set(ofClient)] : settings.roots;
    this.indexed = Promise.all([engine.configure({ ...settings, roots }), refresh()]);
    // A client may mend its roots. Until then its calls say what is wrong.
    if (ofClient.length > 0) this.indexed = this.indexed.catch(() => {});
    this.indexed.catch(this.fail);
    return roots;
  }
}
