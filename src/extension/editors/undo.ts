import * as vscode from 'vscode';

/** Takes back what previews do to the active editor group: its tabs, and their cursors and scroll positions. */
export class Undo {
  private readonly column = vscode.window.tabGroups.activeTabGroup.viewColumn;
  private readonly before = this.tabs.map((tab) => {
    const { label, isActive, isPreview } = tab;
    return { uri: uriOfTab(tab), label, isActive, isPreview };
  });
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
    if (this.before.some((tab) => same(tab.uri, uri))) {
      if (editor && vscode.window.visibleTextEditors.includes(editor)) await restoreView(editor, selections, top);
      return;
    }
    // The next preview replaces a preview tab by itself, unless that file is open already, or previews are off.
    const tab = this.find(uri);
    const willBeReplaced = tab?.isPreview && next && !this.find(next);
    // Closing the focused editor leaves the focus nowhere, unless the group may pass it on.
    if (tab && !tab.isDirty && !willBeReplaced) await vscode.window.tabGroups.close(tab, next !== undefined);
  }

  async restore(): Promise<void> {
    await this.leaveFor(undefined);
    const replaced = this.before.find(({ uri, isPreview }) => isPreview && uri && !this.find(uri));
    if (replaced) {
      await vscode.commands.executeCommand('vscode.open', replaced.uri, { preview: true });
    }
    const active = this.before.find(({ isActive }) => isActive);
    const tab = active?.uri ? this.find(active.uri) : this.tabs.find(({ label }) => label === active?.label);
    if (tab && !tab.isActive) {
      await vscode.commands.executeCommand('workbench.action.openEditorAtIndex', this.tabs.indexOf(tab));
    }
  }

  /** Looked up each time, because the editor replaces its group and tab objects now and then. */
  private get tabs(): readonly vscode.Tab[] {
    return vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === this.column)?.tabs ?? [];
  }

  private find(uri: vscode.Uri | undefined): vscode.Tab | undefined {
    return this.tabs.find((tab) => same(uriOfTab(tab), uri));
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
