// A stand-in for as much of the `vscode` module as the extension's logic needs. Import it before that logic.
import Module from 'node:module';
import { posix, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

class EventEmitter {
  private readonly listeners = new Set<(value: unknown) => unknown>();
  event = (listener) => {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  };
  fire(value?: unknown) {
    for (const listener of [...this.listeners]) listener(value);
  }
  dispose() {
    this.listeners.clear();
  }
}

class Uri {
  scheme = 'file';
  authority = '';
  constructor(readonly path: string) {}
  static file = (path: string) => new Uri(decodeURIComponent(pathToFileURL(resolve(path)).pathname));
  static joinPath = (base: Uri, ...parts: string[]) => new Uri(posix.join(base.path, ...parts));
  get fsPath() {
    return fileURLToPath(this.toString());
  }
  toString() {
    return `file://${encodeURI(this.path)}`;
  }
}

const emitters = new Map<string, EventEmitter>();
const emitterOf = (name: string) => emitters.get(name) ?? emitters.set(name, new EventEmitter()).get(name)!;

/** Raises an event of the workspace, the window or a watcher, such as `onDidChangeTextDocument`. */
export const fire = (name: string, value?: unknown) => emitterOf(name).fire(value);

const withEvents = <T extends object>(members: T) =>
  new Proxy(members, {
    get: (target, name: string) => target[name] ?? (/^onDid/.test(String(name)) ? emitterOf(name).event : undefined),
  });

/** By full name. Those for one language are in an object under `[id]`. */
export const settings: { user: object; workspace: object } = { user: {}, workspace: {} };

function getConfiguration(section: string, scope?: { languageId?: string }) {
  const all = { ...settings.user, ...settings.workspace };
  return {
    get: (key: string) => all[`[${scope?.languageId}]`]?.[`${section}.${key}`] ?? all[`${section}.${key}`],
    inspect: (key: string) => ({
      globalValue: settings.user[`${section}.${key}`],
      languageIds: Object.keys(all)
        .filter((name) => name.startsWith('[') && `${section}.${key}` in all[name])
        .map((name) => name.slice(1, -1)),
    }),
  };
}

export const vscode = {
  EventEmitter,
  Uri,
  Position: class {},
  TabInputNotebook: class {},
  ThemeIcon: class {
    constructor(readonly id: string) {}
  },
  NotebookCellKind: { Markup: 1, Code: 2 },
  FileType: { File: 1, Directory: 2 },
  QuickPickItemKind: { Separator: -1 },
  Disposable: { from: (...parts) => ({ dispose: () => parts.forEach((part) => part.dispose()) }) },
  env: { clipboard: { text: '', writeText: async (text: string) => void (vscode.env.clipboard.text = text) } },
  extensions: { getExtension: (): unknown => undefined },
  window: withEvents({ tabGroups: withEvents({}), showQuickPick: async (items): Promise<unknown> => items[0] }),
  workspace: withEvents({
    isTrusted: true,
    workspaceFolders: [] as { name: string; uri: Uri }[],
    textDocuments: [] as object[],
    notebookDocuments: [] as object[],
    fs: {},
    getConfiguration,
    getWorkspaceFolder: ({ path }: Uri) =>
      vscode.workspace.workspaceFolders.find(({ uri }) => `${path}/`.startsWith(`${uri.path}/`)),
    createFileSystemWatcher: () => withEvents({ dispose() {} }),
  }),
};

/** Starts afresh with these folders, and returns their roots. */
export function openFolders(...paths: string[]) {
  const workspaceFolders = paths.map((path) => ({ name: posix.basename(path), uri: Uri.file(path) }));
  Object.assign(vscode.workspace, { isTrusted: true, workspaceFolders, textDocuments: [], notebookDocuments: [] });
  Object.assign(settings, { user: {}, workspace: {} });
  emitters.clear();
  return workspaceFolders.map(({ uri }) => uri.fsPath);
}

const loader = Module as unknown as { _load(name: string, ...rest: unknown[]): unknown };
const load = loader._load;
loader._load = (name, ...rest) => (name === 'vscode' ? vscode : load(name, ...rest));
