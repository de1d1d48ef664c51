import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import * as vscode from 'vscode';
import { counted } from '../../common/counted';
import { GlossError, messageOf } from '../../common/errors';
import { MAX_DIFF_BYTES, MAX_FILE_BYTES } from '../../common/limits';
import type { ChangeSet } from '../../protocol/webview';
import { pathIn, repositories, type Repository, UNTRACKED } from './gitApi';

/** What a repository without a commit is compared with. */
const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';

/** Takes diffs from the Git extension, and tells when the repository of the last one changes. */
export class GitChanges {
  private subscription?: vscode.Disposable;

  constructor(private readonly onChange: () => unknown) {}

  /** From the last commit, or from where the branches parted, to the files as they are saved. */
  async diffOf({ repository: base, since }: ChangeSet): Promise<{ diff: string; base: string; notes: string[] }> {
    const repository = (await repositories()).find(({ rootUri }) => rootUri.fsPath === base);
    if (!repository) throw new GlossError('bad-input', `The repository ${base} is no longer open.`);
    this.dispose();
    this.subscription = repository.state.onDidChange(this.onChange);

    const tracked = await repository.diffWith(await startOf(repository, since), '.').catch((error) => {
      throw new GlossError('bad-input', `Git could not list the changes: ${error?.stderr || messageOf(error)}`);
    });
    const added = await diffOfNewFiles(repository, MAX_DIFF_BYTES - tracked.length);
    const unsaved = vscode.workspace.textDocuments.filter(
      ({ isDirty, uri }) => isDirty && uri.scheme === 'file' && pathIn(repository.rootUri, uri),
    ).length;
    const notes = [
      unsaved > 0 && `${counted(unsaved, 'file has', 'files have')} unsaved edits, which count once they are saved.`,
      added.leftOut > 0 && `${counted(added.leftOut, 'new file is', 'new files are')} past the size limit of a diff.`,
    ];
    // After a part of git's that has no lines, such as a rename, a new file's lines would be taken for that part's.
    return { diff: added.diff + tracked, base, notes: notes.filter((note) => note !== false) };
  }

  dispose(): void {
    this.subscription?.dispose();
  }
}

async function startOf(repository: Repository, since: string | undefined): Promise<string> {
  const { HEAD } = repository.state;
  if (since === undefined) return HEAD && !HEAD.commit ? EMPTY_TREE : 'HEAD';
  const commit = await repository.getMergeBase('HEAD', since);
  if (commit) return commit;
  throw new GlossError('bad-input', `Git knows no branch ${since} that shares a commit with the current one.`);
}

/** Git's diff leaves out the files that it does not know. */
async function diffOfNewFiles(
  { rootUri, state }: Repository,
  room: number,
): Promise<{ diff: string; leftOut: number }> {
  const files = [...state.workingTreeChanges, ...state.untrackedChanges].filter(({ status }) => status === UNTRACKED);
  let diff = '';
  for (const [at, { uri }] of files.entries()) {
    const text = await textOf(uri);
    if (!text) continue;
    const name = `b/${pathIn(rootUri, uri)}`;
    const patch = createTwoFilesPatch('/dev/null', name, '', text, undefined, undefined, {
      headerOptions: FILE_HEADERS_ONLY,
    });
    if (diff.length + patch.length > room) return { diff, leftOut: files.length - at };
    diff += patch;
  }
  return { diff, leftOut: 0 };
}

/** Undefined for a file that is gone, binary, or too large to be indexed. */
async function textOf(uri: vscode.Uri): Promise<string | undefined> {
  try {
    const { size, type } = await vscode.workspace.fs.stat(uri);
    if (size > MAX_FILE_BYTES || type !== vscode.FileType.File) return undefined;
    const bytes = await vscode.workspace.fs.readFile(uri);
    return bytes.includes(0) ? undefined : new TextDecoder().decode(bytes);
  } catch {
    return undefined;
  }
}
