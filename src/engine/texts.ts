import type { FileRef, FileText } from '../protocol/engine';

export type Content = string | Uint8Array;

/** The texts that a host has sent in place of files. */
export class Texts {
  private readonly byRoot = new Map<string, Map<string, Content>>();

  set({ root, path, text }: FileText): void {
    const texts = this.byRoot.get(root) ?? new Map<string, Content>();
    this.byRoot.set(root, texts);
    if (text !== null) texts.set(path, text);
    else for (const other of this.pathsAt({ root, path })) texts.delete(other);
  }

  get({ root, path }: FileRef): Content | undefined {
    return this.byRoot.get(root)?.get(path);
  }

  /** The paths at or under a file or folder. */
  pathsAt({ root, path }: FileRef): string[] {
    const texts = this.byRoot.get(root);
    if (texts?.has(path)) return [path];
    const prefix = path && `${path}/`;
    return [...(texts?.keys() ?? [])].filter((other) => other.startsWith(prefix));
  }

  *all(): Generator<FileRef & { text: Content }> {
    for (const [root, texts] of this.byRoot) for (const [path, text] of texts) yield { root, path, text };
  }
}
