import * as vscode from 'vscode';
import { MAX_FILE_BYTES } from '../../common/limits';

/** What saving the file would write. Undefined if it has no unsaved edits, or is too large to index. */
export function unsavedText(uri: vscode.Uri): string | undefined {
  const isIt = (open: { uri: vscode.Uri; isDirty: boolean; isClosed: boolean }): boolean =>
    open.isDirty && !open.isClosed && open.uri.toString() === uri.toString();
  const notebook = vscode.workspace.notebookDocuments.find(isIt);
  if (notebook?.notebookType === 'jupyter-notebook') return notebookText(notebook);
  const document = vscode.workspace.textDocuments.find(isIt);
  if (!document || document.offsetAt(new vscode.Position(document.lineCount, 0)) > MAX_FILE_BYTES) return undefined;
  return document.getText();
}

/** Without outputs, which are large and are not searched. */
function notebookText(notebook: vscode.NotebookDocument): string {
  const isCode = (cell: vscode.NotebookCell): boolean => cell.kind === vscode.NotebookCellKind.Code;
  const cells = notebook.getCells();
  return JSON.stringify({
    nbformat: 4,
    cells: cells.map((cell) => ({
      cell_type: isCode(cell) ? (cell.document.languageId === 'raw' ? 'raw' : 'code') : 'markdown',
      metadata: { vscode: { languageId: cell.document.languageId } },
      source: cell.document.getText(),
    })),
  });
}
