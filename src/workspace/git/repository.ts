import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { realPathOf } from '../paths';
import { expandPath, isTrue, readGitConfig, userGitFolder } from './config';
import { readGitFile, readGitText } from './readGitFile';
import { TrackedFiles } from './trackedFiles';

/** What a git repository, worktree or submodule says about its files, read from the disk without running git. */
export class Repository {
  /** The global excludes, then `info/exclude`: the later overrides the earlier. */
  readonly excludes: string;
  readonly ignoreCase: boolean;
  /** On macOS, git composes the accents of file names before it matches them. */
  readonly composesNames: boolean;
  /** The files that all this comes from, whether they exist or not. */
  readonly sources: string[];
  private readonly indexFile: string;
  private readonly hashLength: number;
  private readonly isBare: boolean;
  private trackedFiles?: TrackedFiles;

  /** Undefined when the folder is not the top of a working tree. */
  static at(top: string): Repository | undefined {
    const dotGit = join(top, '.git');
    const pointer = /^gitdir: (.+)/.exec(readGitText(dotGit))?.[1];
    const gitDir = pointer ? resolve(top, pointer.trim()) : dotGit;
    if (!existsSync(join(gitDir, 'HEAD'))) return undefined;
    // A linked worktree has its own index, and shares the rest.
    const commonDir = resolve(gitDir, readGitText(join(gitDir, 'commondir')).trim());
    const isWhole = ['objects', 'refs'].every((name) => existsSync(join(commonDir, name)));
    return isWhole ? new Repository(top, gitDir, commonDir) : undefined;
  }

  private constructor(
    readonly top: string,
    gitDir: string,
    private readonly commonDir: string,
  ) {
    const { values, files } = readGitConfig(gitDir, commonDir);
    const globalExcludes = expandPath(values.get('core.excludesfile') ?? join(userGitFolder(), 'ignore'), top);
    const excludeFiles = [globalExcludes, join(commonDir, 'info', 'exclude')];
    this.excludes = excludeFiles.map(readGitText).join('\n');
    this.ignoreCase = isTrue(values.get('core.ignorecase'));
    this.composesNames = process.platform === 'darwin' && isTrue(values.get('core.precomposeunicode'));
    this.hashLength = values.get('extensions.objectformat') === 'sha256' ? 32 : 20;
    this.isBare = gitDir === commonDir && isTrue(values.get('core.bare'));
    this.indexFile = join(gitDir, 'index');
    this.sources = [...files, ...excludeFiles, this.indexFile];
  }

  /** Read when first needed, which is when a rule first matches. */
  get tracked(): TrackedFiles {
    return (this.trackedFiles ??= new TrackedFiles(readGitFile(this.indexFile), this.hashLength, this.ignoreCase));
  }

  /** Whether the other is a second checkout of this one. Beside a bare repository, worktrees are all that there is. */
  hasWorktree(other: Repository): boolean {
    return !this.isBare && realPathOf(other.commonDir) === realPathOf(this.commonDir);
  }

  /** Whether a later reading of the repository would answer all that this one was asked in the same way. */
  agreesWith(later: Repository): boolean {
    const sameRules = this.excludes === later.excludes && this.ignoreCase === later.ignoreCase;
    return sameRules && (this.trackedFiles?.equals(later.tracked) ?? true);
  }
}
