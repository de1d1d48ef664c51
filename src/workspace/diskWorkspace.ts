import { opendirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { FileRef } from '../protocol/engine';
import { GlossError, messageOf } from '../protocol/errors';
import { checkEncoding } from './decode';
import { DiskRoot } from './diskRoot';
import type { PathFilter } from './pathFilter';
import { isUri, realPathOf } from './paths';
import { readTextFile } from './readTextFile';
import { resolveRoots } from './roots';
import { Walk } from './walk';
import type { Listing, ListOptions, ReadResult, Workspace, WorkspaceSettings } from './workspace';

/** The files on disk, by git's rules and the settings. A root that is a URI lists nothing, and has the settings only. */
export class DiskWorkspace implements Workspace {
  readonly roots: readonly string[];
  private readonly onDisk = new Map<string, DiskRoot>();
  private readonly elsewhere = new Map<string, PathFilter>();

  /** Throws a 'bad-setting' `GlossError` for an unknown encoding or a malformed `include` glob. */
  constructor(private readonly settings: WorkspaceSettings) {
    checkEncoding(settings.encoding);
    const roots = resolveRoots(settings, (root) => (isUri(root) ? root : (realPathOf(root) ?? resolve(root))));
    for (const { name, place, filter } of roots) {
      if (isUri(name)) this.elsewhere.set(name, filter);
      else this.onDisk.set(name, new DiskRoot(place, filter));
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
    return this.onDisk.get(root)?.counts(path) ?? this.elsewhere.get(root)?.admitsWholePath(path) ?? false;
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
    return this.onDisk.has(root) ? readTextFile(join(root, path), this.settings.encoding) : { kind: 'gone' };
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
