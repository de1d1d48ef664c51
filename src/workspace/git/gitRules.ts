import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { childPath, pathWithin } from '../paths';
import { Patterns } from './patterns';
import { readGitText } from './readGitFile';
import { Repository } from './repository';

/** Which entries of one folder git would list. Outside a repository, the .gitignore files alone decide. */
export class GitRules {
  /**
   * The rules of a root, with those of the repository that it lies in. A root that this repository ignores was still
   * opened on purpose, so it then stands alone.
   */
  static ofRoot(root: string): GitRules {
    for (let top = root; ; top = dirname(top)) {
      const repository = Repository.at(top);
      if (repository) return GitRules.ofTop(top, repository).descend(top, root) ?? GitRules.ofTop(root, undefined);
      if (dirname(top) === top) return GitRules.ofTop(root, undefined);
    }
  }

  private static ofTop(top: string, repository: Repository | undefined): GitRules {
    const excludes = Patterns.none(repository?.ignoreCase ?? false).with(repository?.excludes ?? '');
    return new GitRules(repository, '', excludes.with(readGitignore(top)));
  }

  private constructor(
    readonly repository: Repository | undefined,
    /** From the top of the working tree. */
    readonly path: string,
    private readonly patterns: Patterns,
    /** Another checkout of the repository around it, whose text is of another branch. */
    private readonly isOtherCheckout = false,
  ) {}

  admits(diskName: string, isFolder: boolean): boolean {
    if (this.isOtherCheckout) return false;
    const name = this.gitName(diskName);
    if (!this.patterns.ignores(name, isFolder)) return true;
    const path = childPath(this.path, name);
    const tracked = this.repository?.tracked;
    return tracked !== undefined && (tracked.has(path) || (isFolder && tracked.hasAnyUnder(path)));
  }

  /** The rules of an admitted subfolder. Its entries' names, where known, save looking for files that are not there. */
  enter(diskName: string, absolutePath: string, names?: string[]): GitRules {
    const inner = (names?.includes('.git') ?? true) ? Repository.at(absolutePath) : undefined;
    if (inner && this.repository?.hasWorktree(inner)) return new GitRules(inner, '', this.patterns, true);
    if (inner) return GitRules.ofTop(absolutePath, inner);
    const name = this.gitName(diskName);
    const path = childPath(this.path, name);
    const own = (names?.includes('.gitignore') ?? true) ? readGitignore(absolutePath) : '';
    return new GitRules(this.repository, path, this.patterns.enter(name).with(own));
  }

  private gitName(diskName: string): string {
    return this.repository?.composesNames ? diskName.normalize() : diskName;
  }

  /** Undefined when git would not go there. */
  private descend(from: string, to: string): GitRules | undefined {
    const name = pathWithin(from, to)?.split('/')[0];
    if (!name) return this;
    const folder = join(from, name);
    return this.admits(name, true) ? this.enter(name, folder).descend(folder, to) : undefined;
  }
}

/** Git does not follow a .gitignore that is a link. */
function readGitignore(folder: string): string {
  const file = join(folder, '.gitignore');
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readGitText(file) : '';
  } catch {
    return '';
  }
}
