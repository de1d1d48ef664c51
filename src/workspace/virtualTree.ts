import { GlossError, messageOf } from '../common/errors';
import { MAX_FILE_BYTES } from '../common/limits';
import type { FileRef, VirtualFiles } from '../protocol/engine';
import { textOf } from './disk/readTextFile';
import {
  type FileTree,
  type Listing,
  type ListOptions,
  NO_STAMP,
  type ReadResult,
  type Stamp,
  type TreeSettings,
} from './fileTree';
import { Patterns } from './git/patterns';
import { childPath, nameOf, parentPath, pathAndKind } from './paths';
import { type ResolvedRoot, resolveRoots } from './roots';
import { tooLarge, unreadable } from './skipReasons';

const IGNORE_FILE = '.gitignore';
/** Bounds the requests to a file system provider. */
const FOLDERS_AT_ONCE = 16;

interface VirtualRoot extends ResolvedRoot {
  /** By folder, as its last listing found them. */
  patterns: Map<string, Patterns>;
}

/** Folders that are not on disk, read through the host. Only their .gitignore files and the settings rule them. */
export class VirtualTree implements FileTree {
  readonly roots: readonly string[];
  private readonly byName = new Map<string, VirtualRoot>();

  constructor(
    settings: TreeSettings,
    private readonly host: VirtualFiles,
  ) {
    for (const root of resolveRoots(settings, (name) => name)) {
      this.byName.set(root.name, { ...root, patterns: new Map() });
    }
    this.roots = [...this.byName.keys()];
  }

  async list(root: string, { under = '', wanted, signal }: ListOptions = {}): Promise<Listing> {
    const listing: Listing = { files: [], skipped: [] };
    const folders: string[] = [];
    const visit = (path: string, isFolder: boolean): void => {
      if (!this.counts({ root, path: isFolder ? `${path}/` : path })) return;
      if (isFolder) folders.push(path);
      else if (wanted?.(path) ?? true) listing.files.push({ path, ...NO_STAMP });
    };
    const visitFolder = async (folder: string): Promise<void> => {
      try {
        const entries = await this.host.readFolder({ root, path: folder });
        const hasRules = entries.some(({ name }) => name === IGNORE_FILE);
        await this.readRules({ root, path: folder }, hasRules);
        for (const { name, isFolder } of entries) visit(childPath(folder, name), isFolder);
      } catch (error) {
        if (folder === '') throw new GlossError('missing-root', `${root} cannot be read: ${messageOf(error)}`);
        listing.skipped.push({ root, path: folder, reason: unreadable(error) });
      }
    };

    const entry = under === '' ? { isFolder: true } : await this.host.stat({ root, path: under });
    if (entry) visit(under, entry.isFolder);
    while (folders.length > 0) {
      if (signal?.aborted) throw new GlossError('cancelled', 'The listing of files was cancelled.');
      await Promise.all(folders.splice(0, FOLDERS_AT_ONCE).map(visitFolder));
    }
    return listing;
  }

  counts({ root, path }: FileRef): boolean {
    const known = this.byName.get(root);
    const [bare, isFolder] = pathAndKind(path);
    if (!known?.filter.admitsWholePath(bare, isFolder)) return false;
    return bare === '' || !patternsIn(known, parentPath(bare)).ignores(nameOf(bare), isFolder);
  }

  noteChange({ path }: FileRef): string | undefined {
    return nameOf(path) === IGNORE_FILE ? parentPath(path) : undefined;
  }

  async read(file: FileRef, encoding = this.byName.get(file.root)?.encoding): Promise<ReadResult> {
    try {
      const entry = await this.host.stat(file);
      if (!entry || entry.isFolder) return { kind: 'gone' };
      if (entry.size > MAX_FILE_BYTES) return { kind: 'skipped', reason: tooLarge(entry.size) };
      return textOf(await this.host.readFile(file), NO_STAMP, encoding);
    } catch (error) {
      return { kind: 'skipped', reason: unreadable(error) };
    }
  }

  /** A provider's times cannot be relied on. */
  stampsOf(_root: string, paths: string[]): (Stamp | undefined)[] {
    return paths.map(() => undefined);
  }

  private async readRules({ root, path }: FileRef, hasRules: boolean): Promise<void> {
    const known = this.byName.get(root)!;
    const read = hasRules ? await this.read({ root, path: childPath(path, IGNORE_FILE) }, 'utf8') : undefined;
    known.patterns.set(path, patternsAbove(known, path).with(read?.kind === 'text' ? read.text : ''));
  }
}

/** A folder that was never listed has only the patterns of those above it. */
function patternsIn(root: VirtualRoot, folder: string): Patterns {
  return root.patterns.get(folder) ?? patternsAbove(root, folder);
}

function patternsAbove(root: VirtualRoot, folder: string): Patterns {
  return folder === '' ? Patterns.none(false) : patternsIn(root, parentPath(folder)).enter(nameOf(folder));
}
