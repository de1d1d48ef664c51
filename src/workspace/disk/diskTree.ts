import { opendirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FileRef } from '../../protocol/engine';
import { GlossError, messageOf } from '../../common/errors';
import { DiskRoot } from './diskRoot';
import { isUri, pathAndKind, realPathOf } from '../paths';
import { readTextFile } from './readTextFile';
import { type ResolvedRoot, resolveRoots } from '../roots';
import { Walk } from './walk';
import type { Listing, ListOptions, ReadResult, FileTree, TreeSettings } from '../fileTree';

/** The files on disk, by git's rules and the settings. A root that is a URI lists nothing, and has the settings only. */
export class DiskTree implements FileTree {
  readonly roots: readonly string[];
  private readonly onDisk = new Map<string, DiskRoot>();
  private readonly byName = new Map<string, ResolvedRoot>();

  /** Throws a 'bad-setting' `GlossError` for an unknown encoding or a malformed `include` glob. */
  constructor(settings: TreeSettings) {
    const roots = resolveRoots(settings, (root) => (isUri(root) ? root : (realPathOf(root) ?? resolve(root))));
    for (const root of roots) {
      this.byName.set(root.name, root);
      if (!isUri(root.name)) this.onDisk.set(root.name, new DiskRoot(root.place, root.filter));
    }
    this.roots = roots.map(({ name }) => name);
  }

  async list(root: string, options: ListOptions = {}): Promise<Listing> {
    const diskRoot = this.onDisk.get(root);
    if (!diskRoot) return { files: [], skipped: [] };
    checkFolder(root);
    return new Walk(root, diskRoot, [...this.onDisk.values()], options).run();
  }

  counts({ root, path }: FileRef): boolean {
    const entry = pathAndKind(path);
    return this.onDisk.get(root)?.counts(...entry) ?? this.byName.get(root)?.filter.admitsWholePath(...entry) ?? false;
  }

  noteChange({ root, path }: FileRef): string | undefined {
    return this.onDisk.get(root)?.noteChange(path);
  }

  /**
   * Absolute paths of a root's ignore rules that lie above it or in `.git`, whether they exist or not. A host that
   * watches them reports a change to `noteChange` by its path from the root, which may begin with `../`.
   */
  ruleFiles(root: string): string[] {
    return this.onDisk.get(root)?.ruleFiles() ?? [];
  }

  async read({ root, path }: FileRef): Promise<ReadResult> {
    return this.onDisk.has(root) ? readTextFile(join(root, path), this.byName.get(root)?.encoding) : { kind: 'gone' };
  }
}

function checkFolder(root: string): void {
  try {
    opendirSync(root).closeSync();
  } catch (error) {
    const messages: Record<string, string> = {
      ENOENT: `The folder ${root} does not exist. Check the path.`,
      ENOTDIR: `${root} is not a folder. Name the folder that holds it.`,
      EACCES: `The folder ${root} cannot be read. Check its permissions.`,
    };
    const message = messages[(error as NodeJS.ErrnoException).code ?? ''];
    throw new GlossError('missing-root', message ?? `The folder ${root} cannot be read: ${messageOf(error)}.`);
  }
}
