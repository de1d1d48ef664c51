import * as vscode from 'vscode';
import type { FileRef } from '../protocol/engine';

export function folders(): readonly vscode.WorkspaceFolder[] {
  return vscode.workspace.workspaceFolders ?? [];
}

export function isOnDisk(uri: vscode.Uri): boolean {
  return uri.scheme === 'file';
}

/** The engine's name for a workspace folder. */
export function rootOf({ uri }: vscode.WorkspaceFolder): string {
  return isOnDisk(uri) ? uri.fsPath : uri.toString();
}

/** Folders of one name get as many of their parents as it takes to tell them apart. */
export function rootNames(): Record<string, string> {
  const labelOf = ({ name, uri }: vscode.WorkspaceFolder, parents: number): string => {
    const above = [uri.authority, ...uri.path.split('/')].filter(Boolean).slice(0, -1);
    return [...above.slice(Math.max(0, above.length - parents)), name].join('/');
  };
  const nameOf = (folder: vscode.WorkspaceFolder): string => {
    for (let parents = 0; parents < folder.uri.path.split('/').length; parents++) {
      const label = labelOf(folder, parents);
      if (folders().every((other) => other === folder || labelOf(other, parents) !== label)) return label;
    }
    return rootOf(folder);
  };
  return Object.fromEntries(folders().map((folder) => [rootOf(folder), nameOf(folder)]));
}

/** Undefined for a file outside the workspace. */
export function fileOf(uri: vscode.Uri): FileRef | undefined {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  return folder && { root: rootOf(folder), path: uri.path.slice(folder.uri.path.length).replace(/^\/|\/$/g, '') };
}

export function uriOf({ root, path }: FileRef): vscode.Uri {
  const folder = folders().find((candidate) => rootOf(candidate) === root);
  return vscode.Uri.joinPath(folder?.uri ?? vscode.Uri.file(root), path.replace(/\/$/, ''));
}

/** Like `fileOf`, but a notebook's cell counts as part of its notebook. */
export function fileOfDocument(document: vscode.TextDocument): (FileRef & { cell?: number }) | undefined {
  if (document.uri.scheme !== 'vscode-notebook-cell') return fileOf(document.uri);
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  const cell = cells.find((candidate) => candidate.document === document);
  const file = cell && fileOf(cell.notebook.uri);
  return file && { ...file, cell: cell.index };
}
