import * as vscode from 'vscode';

function readOnly(): never {
  throw vscode.FileSystemError.NoPermissions();
}

/** A file system that is not on disk, and that the editor can only read. */
export class MemoryFiles implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  readonly writeFile = readOnly;
  readonly createDirectory = readOnly;
  readonly rename = readOnly;
  readonly delete = readOnly;
  private readonly texts: Map<string, string>;

  constructor(texts: Record<string, string>) {
    this.texts = new Map(Object.entries(texts));
  }

  /** Undefined deletes the file. */
  set(path: string, text: string | undefined) {
    const { Created, Changed, Deleted } = vscode.FileChangeType;
    const type = text === undefined ? Deleted : this.texts.has(path) ? Changed : Created;
    if (text === undefined) this.texts.delete(path);
    else this.texts.set(path, text);
    this.changed.fire([{ type, uri: vscode.Uri.from({ scheme: 'memory', path }) }]);
  }

  stat(uri: vscode.Uri) {
    const text = this.texts.get(uri.path);
    if (text === undefined && this.readDirectory(uri).length === 0) throw vscode.FileSystemError.FileNotFound(uri);
    const type = text === undefined ? vscode.FileType.Directory : vscode.FileType.File;
    return { type, size: text?.length ?? 0, ctime: 0, mtime: 0 };
  }

  readDirectory({ path }: vscode.Uri) {
    const below = [...this.texts.keys()].filter((file) => file.startsWith(`${path}/`));
    const parts = below.map((file) => file.slice(path.length + 1).split('/'));
    const { Directory, File } = vscode.FileType;
    return [...new Map(parts.map(([name, ...rest]) => [name, rest.length > 0 ? Directory : File]))];
  }

  readFile(uri: vscode.Uri) {
    this.stat(uri);
    return Buffer.from(this.texts.get(uri.path)!);
  }

  watch() {
    return new vscode.Disposable(() => undefined);
  }
}
