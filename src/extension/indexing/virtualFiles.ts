import * as vscode from 'vscode';
import type { VirtualFiles } from '../../protocol/engine';
import { uriOf } from '../roots';

/** Lets the engine read folders that are not on disk, through the editor. */
export const virtualFiles: VirtualFiles = {
  async stat(file) {
    const stat = await Promise.resolve(vscode.workspace.fs.stat(uriOf(file))).catch(() => undefined);
    return stat && !isLink(stat.type) ? { isFolder: isFolder(stat.type), size: stat.size } : undefined;
  },
  async readFolder(folder) {
    const entries = await vscode.workspace.fs.readDirectory(uriOf(folder));
    return entries.flatMap(([name, type]) => (isLink(type) ? [] : [{ name, isFolder: isFolder(type) }]));
  },
  // A copy, since a provider's bytes may be a view of a far larger buffer, all of which would be sent.
  readFile: async (file) => new Uint8Array(await vscode.workspace.fs.readFile(uriOf(file))),
};

/** A provider does not say where a link leads, so following one could loop. */
function isLink(type: vscode.FileType): boolean {
  return (type & vscode.FileType.SymbolicLink) !== 0;
}

function isFolder(type: vscode.FileType): boolean {
  return (type & vscode.FileType.Directory) !== 0;
}
