import * as vscode from 'vscode';
import type { OpenMode } from '../../protocol/webview';
import { uriOf } from '../roots';
import { Highlights, type Target } from './highlights';
import { Undo } from './undo';

/** Shows results in the editor, with their matches marked. A run of previews can be taken back. */
export class Navigator {
  private readonly highlights = new Highlights();
  private undo?: Undo;
  private queue: Promise<unknown> = Promise.resolve();
  private latest = 0;

  constructor(context: vscode.ExtensionContext) {
    context.subscriptions.push(this.highlights);
  }

  /** A preview that a later call overtakes is dropped, and one that cannot be opened is passed over. */
  show(target: Target, mode: OpenMode): Promise<void> {
    const turn = ++this.latest;
    return this.enqueue(async () => {
      if (mode === 'preview') {
        if (turn === this.latest) await this.preview(target).catch(() => undefined);
        return;
      }
      if (mode === 'show') return this.preview(target);
      if (mode === 'beside') await this.undo?.restore();
      else await this.undo?.leaveFor(uriOf(target));
      this.undo = undefined;
      await this.reveal(target, await open(target, mode));
    });
  }

  /** Puts the editors back as they were before the previews. */
  cancelPreview(): Promise<void> {
    this.latest++;
    return this.enqueue(async () => {
      const undo = this.undo;
      this.undo = undefined;
      if (undo) this.highlights.clear();
      await undo?.restore();
    });
  }

  /** Leaves the editors as they are now. */
  keepPreview(): void {
    void this.enqueue(async () => (this.undo = undefined));
  }

  clearHighlights(): void {
    this.highlights.clear();
  }

  private async preview(target: Target): Promise<void> {
    this.undo ??= new Undo();
    await this.undo.leaveFor(uriOf(target));
    const editor = await open(target, 'preview');
    this.undo.entered(uriOf(target), editor);
    await this.reveal(target, editor);
  }

  private async reveal(target: Target, editor: vscode.TextEditor | undefined): Promise<void> {
    if (!editor) return this.highlights.clear();
    const lines = editor.document.validateRange(new vscode.Range(target.startLine - 1, 0, target.endLine - 1, 0));
    const first = editor.document.lineAt(lines.start);
    const cursor = first.range.start.with({ character: first.firstNonWhitespaceCharacterIndex });
    editor.selection = new vscode.Selection(cursor, cursor);
    editor.revealRange(lines, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    this.highlights.show(editor, lines, target.matches ?? []);
  }

  private enqueue(step: () => Promise<unknown>): Promise<void> {
    const done = this.queue.then(step).then(() => undefined);
    this.queue = done.catch(() => undefined);
    return done;
  }
}

/** In characters: about what a window shows of a rendered cell. */
const CELL_TOP_LENGTH = 500;
const CELL_TOP_LINES = 10;

/** Undefined for a notebook's cell that is rendered, and so has no text editor. */
async function open(target: Target, mode: OpenMode): Promise<vscode.TextEditor | undefined> {
  const preview = mode === 'preview';
  const viewColumn = mode === 'beside' ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
  const options = { preview, preserveFocus: preview, viewColumn };
  if (target.cell === undefined) return vscode.window.showTextDocument(uriOf(target), options);

  const notebook = await vscode.workspace.openNotebookDocument(uriOf(target));
  const cells = new vscode.NotebookRange(target.cell, target.cell + 1);
  const editor = await vscode.window.showNotebookDocument(notebook, { ...options, selections: [cells] });
  editor.selection = cells;
  editor.revealRange(cells, vscode.NotebookEditorRevealType.InCenterIfOutsideViewport);
  const cell = notebook.cellAt(target.cell);
  const start = new vscode.Position(target.startLine - 1, 0);
  const isAtTop = start.line < CELL_TOP_LINES && cell.document.offsetAt(start) < CELL_TOP_LENGTH;
  if (cell.kind === vscode.NotebookCellKind.Markup && isAtTop) return undefined;
  // No API scrolls within a rendered cell. Given a selection, the editor shows the cell's source, at that place.
  const selection = new vscode.Range(start, start);
  return vscode.window.showTextDocument(cell.document, { ...options, selection, viewColumn: editor.viewColumn });
}
