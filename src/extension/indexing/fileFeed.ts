import * as vscode from 'vscode';
import type { Engine, FileRef, UnsavedText } from '../../protocol/engine';
import { fileOf } from '../roots';
import { Timer } from '../timer';
import { unsavedText } from './unsavedText';

const DISK_DELAY_MS = 100;
const TYPING_PAUSE_MS = 400;
/** The editor's watcher starts a while after it is asked for, and does not say when. */
const WATCHER_START_MS = 10_000;

/** Tells the engine what changes, in files and in editors, and when changes may have gone unheard. */
export class FileFeed {
  private readonly changed = new Map<string, vscode.Uri>();
  private readonly edited = new Map<string, vscode.Uri>();
  /** The editors whose unsaved text the engine has, and under which name. */
  private readonly overlaid = new Map<string, { uri: vscode.Uri; file: FileRef }>();
  private readonly diskTimer = new Timer(DISK_DELAY_MS, () => this.flush());
  private readonly typingTimer = new Timer(TYPING_PAUSE_MS, () => this.flush());
  private readonly subscriptions: vscode.Disposable;
  /** Changes until this time may go unheard. Undefined once the engine has been told so after it. */
  private deafUntil: number | undefined = Date.now() + WATCHER_START_MS;

  constructor(
    private readonly engine: Engine,
    private readonly onError: (error: unknown) => void,
  ) {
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
      // Other programs are at work meanwhile, and the watcher misses some places, such as `files.watcherExclude`.
      vscode.window.onDidChangeWindowState(({ focused }) => focused || (this.deafUntil ??= 0)),
    );
  }

  /** Sends what is open. For a start, and for new folders, which may give a file another name. */
  sendOpen(): void {
    const open = [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments];
    for (const { uri } of [...open.filter(({ isDirty }) => isDirty), ...this.overlaid.values()]) {
      this.edited.set(uri.toString(true), uri);
    }
    this.engine.prioritize(open.flatMap(({ uri }) => fileOf(uri) ?? [])).catch(this.onError);
    this.flush();
  }

  /** Sends every change heard of so far, so that the engine has it before the query that follows. */
  beforeQuery(): void {
    this.flush();
    if (this.deafUntil === undefined) return;
    this.engine.lostTrack().catch(this.onError);
    if (Date.now() > this.deafUntil) this.deafUntil = undefined;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private flush(): void {
    const changed = [...this.changed.values()].flatMap((uri) => fileOf(uri) ?? []);
    const texts = [...this.edited].flatMap(([key, uri]) => this.unsavedChanges(key, uri));
    this.changed.clear();
    this.edited.clear();
    if (changed.length > 0) this.engine.filesChanged(changed).catch(this.onError);
    if (texts.length > 0) this.engine.setUnsaved(texts).catch(this.onError);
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

  private unsavedChanges(key: string, uri: vscode.Uri): UnsavedText[] {
    const before = this.overlaid.get(key);
    const withdrawn = before ? [{ ...before.file, text: null }] : [];
    const [file, text] = [fileOf(uri), unsavedText(uri)];
    this.overlaid.delete(key);
    if (!file || text === undefined) return withdrawn;
    this.overlaid.set(key, { uri, file });
    return [...withdrawn, { ...file, text }];
  }
}
