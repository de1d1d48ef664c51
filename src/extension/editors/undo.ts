import * as vscode from 'vscode';

/** Takes back what previews do to the active editor group: its tabs, and their cursors and scroll positions. */
export class Undo {
  private readonly group = vscode.window.tabGroups.activeTabGroup;
  private readonly tabs = this.group.tabs.map((tab) => ({ tab, uri: uriOfTab(tab), isPreview: tab.isPreview }));
  private readonly active = this.tabs.find(({ tab }) => tab.isActive);
  private visit?: { uri: vscode.Uri; editor?: vscode.TextEditor; selections: readonly vscode.Selection[]; top: number };

  /** Call once a file is showing, before its cursor is moved. */
  entered(uri: vscode.Uri, editor: vscode.TextEditor | undefined): void {
    this.visit ??= { uri, editor, selections: editor?.selections ?? [], top: editor ? topLine(editor) : 0 };
  }

  /** Call before another file is shown. */
  async leaveFor(next: vscode.Uri | undefined): Promise<void> {
    if (!this.visit || same(this.visit.uri, next)) return;
    const { uri, editor, selections, top } = this.visit;
    this.visit = undefined;
    if (this.tabs.some((before) => same(before.uri, uri))) {
      if (editor && vscode.window.visibleTextEditors.includes(editor)) await restoreView(editor, selections, top);
      return;
    }
    // The next preview replaces a preview tab by itself, unless that file is open already, or previews are off.
    const tab = this.find(uri);
    const willBeReplaced = tab?.isPreview && next && !this.find(next);
    if (tab && !tab.isDirty && !willBeReplaced) await vscode.window.tabGroups.close(tab, true);
  }

  async restore(): Promise<void> {
    await this.leaveFor(undefined);
    const replaced = this.tabs.find(({ uri, isPreview }) => isPreview && uri && !this.find(uri));
    if (replaced) {
      await vscode.commands.executeCommand('vscode.open', replaced.uri, { preview: true, preserveFocus: true });
    }
    const tab = this.active === replaced ? this.find(replaced?.uri) : this.active?.tab;
    const index = tab ? this.group.tabs.indexOf(tab) : -1;
    if (index >= 0 && !tab?.isActive) await vscode.commands.executeCommand('workbench.action.openEditorAtIndex', index);
  }

  private find(uri: vscode.Uri | undefined): vscode.Tab | undefined {
    return this.group.tabs.find((tab) => same(uriOfTab(tab), uri));
  }
}

async function restoreView(
  editor: vscode.TextEditor,
  selections: readonly vscode.Selection[],
  top: number,
): Promise<void> {
  editor.selections = selections;
  editor.revealRange(new vscode.Range(top, 0, top, 0), vscode.TextEditorRevealType.AtTop);
  // `AtTop` keeps a margin above the line. After a round trip the editor has said how much.
  await vscode.commands.executeCommand('noop');
  const margin = top - topLine(editor);
  if (margin > 0) await vscode.commands.executeCommand('editorScroll', { to: 'down', by: 'line', value: margin });
}

function topLine(editor: vscode.TextEditor): number {
  return editor.visibleRanges[0]?.start.line ?? 0;
}

function uriOfTab({ input }: vscode.Tab): vscode.Uri | undefined {
  const hasUri =
    input instanceof vscode.TabInputText ||
    input instanceof vscode.TabInputNotebook ||
    input instanceof vscode.TabInputCustom;
  return hasUri ? input.uri : undefined;
}

function same(a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean {
  return a !== undefined && a.toString() === b?.toString();
}
