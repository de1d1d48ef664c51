import { checkGlobs, Globs } from '../text/globs';
import { nameOf, parentPath } from './paths';
import type { RootSettings } from './fileTree';

/** Left out below a root whatever git says. A root may itself lie in one. */
const NEVER_INDEXED = new Set(['.git', 'node_modules']);
/** These would lead out of the root, or give a file a second name. */
const NOT_A_NAME = new Set(['', '.', '..']);

/** The rules that need only a path: the settings' globs, the folders never indexed, and roots inside this one. */
export class PathFilter {
  private readonly include: Globs;
  private readonly exclude: Globs;

  constructor(
    settings: RootSettings,
    private readonly innerRoots: string[],
  ) {
    // Excludes come partly from VS Code's own settings, where a malformed glob is no error.
    checkGlobs(settings.include);
    this.include = new Globs(settings.include);
    this.exclude = new Globs(settings.exclude);
  }

  /** For an entry of a folder that was itself admitted. */
  admits(path: string, name: string, isFolder: boolean): boolean {
    if (path.startsWith('/')) return false;
    if (NEVER_INDEXED.has(name) || NOT_A_NAME.has(name)) return false;
    if (!this.exclude.isEmpty && this.exclude.matches(path)) return false;
    if (isFolder && this.innerRoots.includes(path)) return false;
    return this.include.isEmpty || (isFolder ? this.include.mayMatchUnder(path) : this.include.covers(path));
  }

  /** Checks the folders on the way too. */
  admitsWholePath(path: string, isFolder = false): boolean {
    if (path === '') return isFolder;
    return this.admits(path, nameOf(path), isFolder) && this.admitsWholePath(parentPath(path), true);
  }
}
