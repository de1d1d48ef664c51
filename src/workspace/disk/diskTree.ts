import { opendirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GlossError, messageOf } from '../../common/errors';
import type { FileRef } from '../../protocol/engine';
import type { FileTree, Listing, ListOptions, ReadResult, Stamp, TreeSettings } from '../fileTree';
import { PathFilter } from '../pathFilter';
import { isAtOrUnder, isCovered, isUri, pathAndKind, pathWithin, realPathOf } from '../paths';
import { type ResolvedRoot, resolveRoots } from '../roots';
import { DiskRoot } from './diskRoot';
import { readTextFile } from './readTextFile';
import { statsOf, Walk } from './walk';

/** The files on disk, by git's rules and the settings. A root that is a URI lists nothing, and has the settings only. */
export class DiskTree implements FileTree {
  readonly roots: readonly string[];
  private readonly onDisk = new Map<string, DiskRoot>();
  private readonly byName = new Map<string, ResolvedRoot>();

  /** Throws a 'bad-setting' `GlossError` for an unknown encoding or a malformed `include` glob. */
  constructor(private readonly settings: TreeSettings) {
    this.resolve();
    this.roots = [...this.byName.keys()];
  }

  async list(root: string, options: ListOptions = {}): Promise<Listing> {
    if (!this.onDisk.has(root)) return { files: [], skipped: [] };
    checkFolder(root);
    // A root may be a link, and lead elsewhere by now.
    if (!options.under && placeOf(root) !== this.onDisk.get(root)!.realPath) this.resolve();
    return new Walk(root, this.onDisk.get(root)!, [...this.onDisk.values()], options).run();
  }

  counts({ root, path }: FileRef): boolean {
    const entry = pathAndKind(path);
    return this.onDisk.get(root)?.counts(...entry) ?? this.byName.get(root)?.filter.admitsWholePath(...entry) ?? false;
  }

  noteChange({ root, path }: FileRef): string | undefined {
    return this.onDisk.get(root)?.noteChange(path);
  }

  async read({ root, path }: FileRef, encoding = this.byName.get(root)?.encoding): Promise<ReadResult> {
    return this.onDisk.has(root) ? readTextFile(join(root, path), encoding) : { kind: 'gone' };
  }

  stampsOf(root: string, paths: string[]): (Stamp | undefined)[] {
    const unfiltered = new DiskRoot(placeOf(root), new PathFilter({}, []));
    return paths.map((path) => (unfiltered.counts(path) ? statsOf(join(root, path)) : undefined));
  }

  /**
   * The file under the name that `list` gives it: past any links, and in the disk's letter case and form of accents.
   * It need not exist. A path that leads out of every root stays as it is.
   */
  identify(file: FileRef): FileRef {
    const root = this.onDisk.get(file.root);
    if (!root || isAtOrUnder(file.path, '..')) return file;
    const real = nearestRealPath(join(root.realPath, file.path));
    const names = [...this.onDisk].flatMap(([root, { realPath }]) => {
      const path = pathWithin(realPath, real);
      return path === undefined ? [] : [{ root, path }];
    });
    // The innermost root has the shortest path.
    return names.sort((a, b) => a.path.length - b.path.length)[0] ?? file;
  }

  /** The links whose listing may differ after a change to these places: those that lead there, or nowhere. */
  linksInto(places: FileRef[]): FileRef[] {
    const changed = [...this.onDisk].map(([name, { realPath }]) => ({
      realPath,
      paths: new Set(places.filter(({ root }) => root === name).map(({ path }) => path)),
    }));
    const isChanged = (target: string): boolean =>
      changed.some(({ realPath, paths }) => {
        const path = pathWithin(realPath, target);
        return path !== undefined && isCovered(path, paths);
      });
    return [...this.onDisk].flatMap(([root, { links }]) =>
      [...links].flatMap(([path, target]) => (target === undefined || isChanged(target) ? [{ root, path }] : [])),
    );
  }

  /**
   * Absolute paths of a root's ignore rules that lie above it or in `.git`, whether they exist or not. Whoever
   * watches them reports a change to `noteChange` by its path from the root, which may begin with `../`.
   */
  ruleFiles(root: string): string[] {
    return this.onDisk.get(root)?.ruleFiles() ?? [];
  }

  private resolve(): void {
    for (const root of resolveRoots(this.settings, placeOf)) {
      this.byName.set(root.name, root);
      if (!isUri(root.name)) this.onDisk.set(root.name, new DiskRoot(root.place, root.filter));
    }
  }
}

/** The same for all names of one folder. */
export function placeOf(root: string): string {
  return isUri(root) ? root : (realPathOf(root) ?? resolve(root));
}

/** The real path of as much as exists. Editors compose the accents that macOS keeps apart. */
function nearestRealPath(path: string): string {
  const real = realPathOf(path);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const [folder, name] = [nearestRealPath(dirname(path)), basename(path)];
  const decomposed = name.normalize('NFD');
  return realPathOf(join(folder, name)) ?? realPathOf(join(folder, decomposed)) ?? join(folder, name);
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
