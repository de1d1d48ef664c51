import * as vscode from 'vscode';
import { bestBlockAt } from '../../common/answers';
import type { FaqHit } from '../../protocol/faq';
import type { Match, Place } from '../../protocol/search';

export type Target = Place & { matches?: Match[] };

/** The paragraph of a FAQ entry that matched best. */
export function bestParagraph(entry: FaqHit): Target {
  const { startLine, endLine, cell } = entry.blocks[bestBlockAt(entry)] ?? entry;
  // A match's line counts within its own cell.
  const matches = cell === entry.cell ? entry.matches : [];
  return { ...entry, startLine, endLine, cell, matches };
}

/** Marks one passage and its matched words, until the user edits the file or moves out of the passage. */
export class Highlights {
  private readonly passage = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('editor.rangeHighlightBackground'),
    // High-contrast themes have no such background, and only they have this colour.
    borderColor: new vscode.ThemeColor('contrastActiveBorder'),
    borderStyle: 'solid',
    borderWidth: '0 0 0 2px',
    overviewRulerColor: new vscode.ThemeColor('editorOverviewRuler.findMatchForeground'),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
  });
  private readonly word = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
    outlineColor: new vscode.ThemeColor('editor.findMatchHighlightBorder'),
    outlineStyle: 'dotted',
    outlineWidth: '1px',
  });
  private shown?: { editor: vscode.TextEditor; subscriptions: vscode.Disposable };

  show(editor: vscode.TextEditor, lines: vscode.Range, matches: Match[]): void {
    this.clear();
    const words = matches.map(
      ({ line, column, start, end }) => new vscode.Range(line - 1, column - 1, line - 1, column - 1 + end - start),
    );
    editor.setDecorations(this.passage, [lines]);
    editor.setDecorations(this.word, words);
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    const subscriptions = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document }) => document === editor.document && this.clear()),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind, selections: [{ active }] }) => {
        const left = active.line < lines.start.line || active.line > lines.end.line;
        if (textEditor === editor && (kind === Keyboard || kind === Mouse) && left) this.clear();
      }),
    );
    this.shown = { editor, subscriptions };
  }

  clear(): void {
    if (!this.shown) return;
    const { editor, subscriptions } = this.shown;
    this.shown = undefined;
    subscriptions.dispose();
    if (!vscode.window.visibleTextEditors.includes(editor)) return;
    editor.setDecorations(this.passage, []);
    editor.setDecorations(this.word, []);
  }

  dispose(): void {
    this.clear();
    this.passage.dispose();
    this.word.dispose();
  }
}
