import { join } from 'node:path';
import { GitRules } from '../git/gitRules';
import { Repository } from '../git/repository';
import type { PathFilter } from '../pathFilter';
import { isAtOrUnder, nameOf, parentPath } from '../paths';

/** A folder that counts, with the rules read for it so far. */
export interface Folder {
  path: string;
  git: GitRules;
  children: Map<string, Folder>;
}

/** What in a `.git` folder bears on which files count, for the repository itself and for those it holds. */
const GIT_RULE_FILE =
  /^(?:(?:modules|worktrees)\/.+\/)?(?:HEAD|objects|refs|config|config\.worktree|index|info|info\/exclude)$/;

/** The rules of one root on disk. Ignore files are read once, and again when their folder is listed or they change. */
export class DiskRoot {
  /** The links that listings met, and the real path of each one's target, if it has one. */
  readonly links = new Map<string, string | undefined>();
  private top?: Folder;

  constructor(
    readonly realPath: string,
    private readonly filter: PathFilter,
  ) {}

  admits(parent: Folder, path: string, name: string, isFolder: boolean): boolean {
    return this.filter.admits(path, name, isFolder) && parent.git.admits(name, isFolder);
  }

  counts(path: string, isFolder = false): boolean {
    if (path === '') return isFolder;
    const parent = this.folderAt(parentPath(path));
    return parent !== undefined && this.admits(parent, path, nameOf(path), isFolder);
  }

  /** Undefined when the folder does not count. */
  folderAt(path: string): Folder | undefined {
    if (path === '') return this.top ?? this.enter(undefined, '');
    const parent = this.folderAt(parentPath(path));
    const name = nameOf(path);
    if (!parent) return undefined;
    return parent.children.get(name) ?? (this.admits(parent, path, name, true) ? this.enter(parent, path) : undefined);
  }

  /** Reads a folder's rules anew, and forgets those below it. Without a parent, it is the root. */
  enter(parent: Folder | undefined, path: string, names?: string[]): Folder {
    const name = nameOf(path);
    const git = parent ? parent.git.enter(name, `${this.realPath}/${path}`, names) : GitRules.ofRoot(this.realPath);
    const folder = { path, git, children: new Map() };
    if (parent) parent.children.set(name, folder);
    else this.top = folder;
    return folder;
  }

  forgetLinksAt(place: string): void {
    for (const path of this.links.keys()) if (isAtOrUnder(path, place)) this.links.delete(path);
  }

  noteChange(path: string): string | undefined {
    const folder = this.folderRuledBy(path);
    if (folder === undefined || !this.counts(folder, true)) return undefined;
    if (folder === '') this.top = undefined;
    else this.folderAt(parentPath(folder))?.children.delete(nameOf(folder));
    return folder;
  }

  /** The files that hold rules and that a watcher of the files that count would miss. They need not exist. */
  ruleFiles(): string[] {
    const { git } = this.top ?? this.enter(undefined, '');
    const depth = git.path === '' ? 0 : git.path.split('/').length;
    const above = Array.from({ length: depth }, (_, i) => join(this.realPath, '../'.repeat(i + 1), '.gitignore'));
    return [...above, ...(git.repository?.sources ?? [])];
  }

  private folderRuledBy(path: string): string | undefined {
    if (isAtOrUnder(path, '..')) {
      const outer = nameOf(path) === '.gitignore' ? undefined : this.top?.git.repository;
      const now = outer && Repository.at(outer.top);
      return now && outer.agreesWith(now) ? undefined : '';
    }
    const [, folder = '', inGit] = /^(?:(.*?)\/)??\.git(?:$|\/(.*))/s.exec(path) ?? [];
    if (inGit === undefined && nameOf(path) !== '.git') {
      if (nameOf(path) === '.gitignore') return parentPath(path);
      // The global excludes file may lie in the root, as it does when that is the home folder.
      return this.top?.git.repository?.sources.includes(join(this.realPath, path)) ? '' : undefined;
    }
    if (inGit !== undefined && !GIT_RULE_FILE.test(inGit)) return undefined;
    return /^(modules|worktrees)\//.test(inGit ?? '') || this.repositoryChanged(folder) ? folder : undefined;
  }

  /** Git rewrites its index all the time, mostly without a change to which files it tracks. */
  private repositoryChanged(path: string): boolean {
    const known = this.folderAt(path)?.git;
    const before = known?.path === '' ? known.repository : undefined;
    const now = Repository.at(join(this.realPath, path));
    return before && now ? !before.agreesWith(now) : before !== now;
  }
}
