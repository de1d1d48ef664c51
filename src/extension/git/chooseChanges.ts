import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ChangeSet } from '../../protocol/webview';
import { inert } from '../inertText';
import { repositories, type Repository } from './gitApi';

const TITLE = 'Gloss: Docs Affected by My Changes';

/** Asks for the repository, if there are several, and for what to compare with, unless that is given. */
export async function chooseChanges(since: string | undefined): Promise<ChangeSet | undefined> {
  const repository = await chooseRepository(await repositories());
  if (!repository) return undefined;
  await repository.status();
  const choice = since === undefined ? await chooseBranch(repository) : { since: since === 'HEAD' ? undefined : since };
  return choice && { repository: repository.rootUri.fsPath, since: choice.since };
}

async function chooseRepository(all: Repository[]): Promise<Repository | undefined> {
  if (all.length === 1) return all[0];
  const items = all.map((repository) => ({
    label: inert(basename(repository.rootUri.fsPath)),
    description: inert(repository.state.HEAD?.name ?? ''),
    detail: inert(repository.rootUri.fsPath),
    repository,
  }));
  return (await vscode.window.showQuickPick(items, { title: TITLE, placeHolder: 'Which repository?' }))?.repository;
}

async function chooseBranch(repository: Repository): Promise<{ since?: string } | undefined> {
  const refs = await Promise.all(
    ['refs/heads', 'refs/remotes'].map((pattern) => repository.getRefs({ pattern, sort: 'committerdate' })),
  );
  const branches = refs
    .flat()
    .flatMap(({ name }) => (name && name !== repository.state.HEAD?.name && !name.endsWith('/HEAD') ? name : []));
  if (branches.length === 0) return {};
  const items: (vscode.QuickPickItem & { since?: string })[] = [
    {
      label: 'Uncommitted Changes',
      description: 'staged, unstaged and new files',
      iconPath: new vscode.ThemeIcon('diff'),
    },
    { label: 'since a branch', kind: vscode.QuickPickItemKind.Separator },
    ...branches.map((since) => ({ label: inert(since), iconPath: new vscode.ThemeIcon('git-branch'), since })),
  ];
  return vscode.window.showQuickPick(items, { title: TITLE, placeHolder: 'Which changes?' });
}
