import * as vscode from 'vscode';
import type { Engine, FileRef } from '../../protocol/engine';
import { messageOf } from '../../common/errors';
import { MAX_FILE_BYTES } from '../../common/limits';
import { fileOf, uriOf } from '../roots';
import { unsavedText } from './unsavedText';

/** Bounds the requests to a file system provider, and the size of a message to the engine. */
const FILES_A_BATCH = 16;
const IGNORE_FILE = '.gitignore';

/** Reads folders that are not on disk through the editor, and sends the engine the files that it wants. */
export class VirtualFiles {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly engine: Engine,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Sends these files and folders as they are now. Updates run in turn, so an old text never overtakes a new one. */
  async update(uris: vscode.Uri[]): Promise<void> {
    const files = uris.flatMap((uri) => fileOf(uri) ?? []);
    if (files.length === 0) return;
    const done = this.queue.then(async () => {
      for (const file of files) await this.sendChanged(file);
    });
    this.queue = done.catch(() => undefined);
    await done;
  }

  private async sendChanged(file: FileRef): Promise<void> {
    const stat = await Promise.resolve(vscode.workspace.fs.stat(uriOf(file))).catch(() => undefined);
    if (!stat) await this.engine.setTexts([{ ...file, text: null }]);
    if (file.path.split('/').at(-1) === IGNORE_FILE) {
      return this.sendFolder(file.root, file.path.slice(0, -IGNORE_FILE.length));
    }
    if (!stat) return;
    if (file.path === '') return this.sendFolder(file.root, '');
    await this.sendWanted(file.root, [pathOfEntry(file.path, stat.type)]);
  }

  /** `folder` is empty or ends in a slash. */
  private async sendFolder(root: string, folder: string): Promise<void> {
    const file = { root, path: folder };
    const entries = (await this.attempt(file, vscode.workspace.fs.readDirectory(uriOf(file)))) ?? [];
    if (entries.some(([name]) => name === IGNORE_FILE)) await this.sendFiles(root, [folder + IGNORE_FILE]);
    // A provider does not say where a link leads, so following one could loop.
    const paths = entries.flatMap(([name, type]) =>
      type & vscode.FileType.SymbolicLink ? [] : [pathOfEntry(folder + name, type)],
    );
    await this.sendWanted(root, paths);
  }

  private async sendWanted(root: string, paths: string[]): Promise<void> {
    const wanted = await this.engine.wanted(root, paths);
    const files = wanted.filter((path) => !path.endsWith('/'));
    for (let start = 0; start < files.length; start += FILES_A_BATCH) {
      await this.sendFiles(root, files.slice(start, start + FILES_A_BATCH));
    }
    for (const path of wanted) if (path.endsWith('/')) await this.sendFolder(root, path);
  }

  private async sendFiles(root: string, paths: string[]): Promise<void> {
    const read = async (file: FileRef): Promise<FileRef & { text: string | Uint8Array | null }> => ({
      ...file,
      text: unsavedText(uriOf(file)) ?? (await this.attempt(file, readBytes(uriOf(file)))) ?? null,
    });
    await this.engine.setTexts(await Promise.all(paths.map((path) => read({ root, path }))));
  }

  private async attempt<T>(file: FileRef, step: Thenable<T>): Promise<T | undefined> {
    try {
      return await step;
    } catch (error) {
      this.onError(new Error(`Skipped ${uriOf(file).toString(true)}: ${messageOf(error)}`));
      return undefined;
    }
  }
}

function pathOfEntry(path: string, type: vscode.FileType): string {
  return type & vscode.FileType.Directory ? `${path}/` : path;
}

async function readBytes(uri: vscode.Uri): Promise<Uint8Array> {
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB.`);
  return vscode.workspace.fs.readFile(uri);
}
