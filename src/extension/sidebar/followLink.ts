import * as vscode from 'vscode';
import { linkKind } from '../../common/results';
import type { FileRef } from '../../protocol/engine';
import type { Place } from '../../protocol/search';
import type { Navigator } from '../editors/navigator';
import { inert } from '../inertText';
import { fileOf, uriOf } from '../roots';
import { linesOfAnchor } from './anchors';

/** Follows a link that a document has, to the web or to a place in the workspace. */
export async function followLink(href: string, from: FileRef, navigator: Navigator): Promise<void> {
  if (linkKind(href) === 'web') await vscode.env.openExternal(vscode.Uri.parse(href));
  if (linkKind(href) !== 'workspace') return;
  const { path, fragment } = vscode.Uri.parse(`link:${href}`);
  const base = path.startsWith('/') ? uriOf({ ...from, path: '' }) : vscode.Uri.joinPath(uriOf(from), '..');
  const uri = path === '' ? uriOf(from) : vscode.Uri.joinPath(base, path);
  const file = fileOf(uri);
  if (!file) throw new Error(`The link ${href} leads out of the workspace.`);

  const place = fragment ? await placeOfAnchor(file, fragment) : undefined;
  if (place) return navigator.show(place, 'open');
  await vscode.commands.executeCommand('vscode.open', uri);
  if (fragment) void vscode.window.showInformationMessage(inert(`Gloss found no “#${fragment}” in ${file.path}.`));
}

async function placeOfAnchor(file: FileRef, fragment: string): Promise<Place | undefined> {
  if (file.path.endsWith('.ipynb')) {
    const cells = (await vscode.workspace.openNotebookDocument(uriOf(file))).getCells();
    return cells.flatMap(({ kind, document, index }) => {
      const lines = kind === vscode.NotebookCellKind.Markup && linesOfAnchor(document.getText(), fragment);
      return lines ? { ...file, ...lines, cell: index } : [];
    })[0];
  }
  // A PDF or an image has no text, and still opens.
  const document = await Promise.resolve(vscode.workspace.openTextDocument(uriOf(file))).catch(() => undefined);
  const lines = document && linesOfAnchor(document.getText(), fragment);
  return lines && { ...file, ...lines };
}
