import * as vscode from 'vscode';
import type { Engine } from '../../protocol/engine';
import { fileOf, folders, isOnDisk, rootOf } from '../roots';
import { Timer } from '../timer';
import { unsavedText } from './unsavedText';
import { VirtualFiles } from './virtualFiles';

const DISK_DELAY_MS = 100;
const TYPING_PAUSE_MS = 400;

/** Tells the engine what changes: on disk, in editors, and in folders that are not on disk. */
export class FileFeed {
  private readonly changed = new Map<string, vscode.Uri>();
  private readonly edited = new Map<string, vscode.Uri>();
  /** The files whose text on disk the engine has been told to pass over. */
  private readonly overlaid = new Set<string>();
  private readonly diskTimer = new Timer(DISK_DELAY_MS, () => this.flush());
  private readonly typingTimer = new Timer(TYPING_PAUSE_MS, () => this.flush());
  private readonly virtualFiles: VirtualFiles;
  private readonly subscriptions: vscode.Disposable;
  private sent: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    private readonly onError: (error: unknown) => void,
  ) {
    this.virtualFiles = new VirtualFiles(engine, onError);
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    const onChange = (uri: vscode.Uri): void => this.noteChange(uri);
    const onEdit = ({ uri }: { uri: vscode.Uri }): void => this.noteEdit(uri);
    this.subscriptions = vscode.Disposable.from(
      this.diskTimer,
      this.typingTimer,
      watcher,
      watcher.onDidCreate(onChange),
      watcher.onDidChange(onChange),
      watcher.onDidDelete(onChange),
      // The editor's own operations are heard of sooner than from the watcher, and where that is off.
      vscode.workspace.onDidCreateFiles(({ files }) => files.forEach(onChange)),
      vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach(onChange)),
      vscode.workspace.onDidRenameFiles(({ files }) => files.flatMap((f) => [f.oldUri, f.newUri]).forEach(onChange)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => onChange(uri)),
      vscode.workspace.onDidSaveNotebookDocument(({ uri }) => onChange(uri)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => onEdit(document)),
      vscode.workspace.onDidChangeNotebookDocument(({ notebook }) => onEdit(notebook)),
      vscode.workspace.onDidCloseTextDocument(onEdit),
      vscode.workspace.onDidCloseNotebookDocument(onEdit),
      // When a notebook's edits are discarded, only its tab says so.
      vscode.window.tabGroups.onDidChangeTabs(({ closed, changed }) => {
        for (const { input } of [...closed, ...changed]) if (input instanceof vscode.TabInputNotebook) onEdit(input);
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(({ removed }) => {
        engine.setTexts(removed.map((folder) => ({ root: rootOf(folder), path: '', text: null }))).catch(onError);
      }),
    );
  }

  /** Sends all that the engine cannot read for itself. For a start, and for new settings or folders. */
  async sendAll(): Promise<void> {
    const open = [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments];
    for (const { uri, isDirty } of open) if (isDirty) this.noteEdit(uri);
    const virtualRoots = folders().filter(({ uri }) => !isOnDisk(uri));
    await Promise.all([
      this.engine.prioritize(open.flatMap(({ uri }) => fileOf(uri) ?? [])),
      this.virtualFiles.update(virtualRoots.map(({ uri }) => uri)),
      this.flush(),
    ]);
  }

  /** Resolves once the index shows every change heard of so far. It never rejects. */
  async flush(): Promise<void> {
    const changed = [...this.changed.values()];
    const edited = [...this.edited.values()];
    this.changed.clear();
    this.edited.clear();
    const onDisk = changed.filter(isOnDisk).flatMap((uri) => fileOf(uri) ?? []);
    const work = [
      onDisk.length > 0 ? this.engine.filesChanged(onDisk) : Promise.resolve(),
      ...edited.filter(isOnDisk).map((uri) => this.sendUnsaved(uri)),
      this.virtualFiles.update([...changed, ...edited].filter((uri) => !isOnDisk(uri))),
    ];
    this.sent = Promise.all([this.sent, ...work.map((step) => step.catch(this.onError))]).then(() => undefined);
    await this.sent;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private noteChange(uri: vscode.Uri): void {
    const key = uri.toString(true);
    this.changed.set(key, uri);
    if (this.overlaid.has(key)) this.edited.set(key, uri);
    this.diskTimer.start();
  }

  private noteEdit(uri: vscode.Uri): void {
    if (!fileOf(uri)) return;
    this.edited.set(uri.toString(true), uri);
    this.typingTimer.restart();
  }

  private async sendUnsaved(uri: vscode.Uri): Promise<void> {
    const file = fileOf(uri);
    const text = unsavedText(uri);
    const wasOverlaid = this.overlaid.delete(uri.toString(true));
    if (text !== undefined) this.overlaid.add(uri.toString(true));
    if (file && (wasOverlaid || text !== undefined)) await this.engine.setTexts([{ ...file, text: text ?? null }]);
  }
}
