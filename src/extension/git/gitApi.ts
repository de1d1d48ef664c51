// The little that Gloss needs of the API of VS Code's Git extension, which publishes no package of types.
import { isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { GlossError } from '../../common/errors';
import { folders } from '../roots';

export interface Repository {
  rootUri: vscode.Uri;
  state: {
    /** It has no commit before the first. */
    HEAD?: { name?: string; commit?: string };
    workingTreeChanges: Change[];
    /** New files are here instead where `git.untrackedChanges` is `separate`. */
    untrackedChanges: Change[];
    onDidChange: vscode.Event<void>;
  };
  /** Brings `state` up to date. */
  status(): Promise<void>;
  getRefs(query: { pattern: string; sort: 'committerdate' }): Promise<{ name?: string }[]>;
  getMergeBase(first: string, second: string): Promise<string | undefined>;
  /** `git diff REF -- PATH` */
  diffWith(ref: string, path: string): Promise<string>;
}

interface Change {
  uri: vscode.Uri;
  status: number;
}

/** The `status` of a file that git does not know. */
export const UNTRACKED = 7;

interface GitApi {
  state: 'uninitialized' | 'initialized';
  onDidChangeState: vscode.Event<unknown>;
  repositories: Repository[];
}

/** Those that hold a workspace folder, or lie in one. Throws `bad-input` where there is none, saying why. */
export async function repositories(): Promise<Repository[]> {
  const extension = vscode.extensions.getExtension<{ enabled: boolean; getAPI(version: 1): GitApi }>('vscode.git');
  const git = await extension?.activate();
  if (!git?.enabled) {
    const advice = vscode.workspace.isTrusted
      ? 'Check that it is enabled, that git.enabled is on, and that git is installed.'
      : 'It does not run in Restricted Mode, so trust this workspace first.';
    throw new GlossError('bad-input', `Gloss takes your changes from the Git extension, which is off. ${advice}`);
  }
  const api = git.getAPI(1);
  if (api.state === 'uninitialized') {
    const subscriptions: vscode.Disposable[] = [];
    await new Promise((resolve) => api.onDidChangeState(resolve, undefined, subscriptions));
    vscode.Disposable.from(...subscriptions).dispose();
  }
  const overlaps = ({ rootUri }: Repository): boolean =>
    folders().some(({ uri }) => pathIn(rootUri, uri) !== undefined || pathIn(uri, rootUri) !== undefined);
  const found = api.repositories.filter(overlaps);
  if (found.length > 0) return found;
  const advice = 'If one lies in a parent folder, open it in the Source Control view.';
  throw new GlossError(
    'bad-input',
    `This workspace has no Git repository, so there are no changes to check. ${advice}`,
  );
}

/** With `/`. Undefined for what lies outside the folder. */
export function pathIn(folder: vscode.Uri, uri: vscode.Uri): string | undefined {
  const path = relative(folder.fsPath, uri.fsPath).split(sep);
  return path[0] === '..' || isAbsolute(path.join(sep)) ? undefined : path.join('/');
}
