import picomatch from 'picomatch';
import { GlossError } from '../common/errors';
import { isAtOrUnder, nameOf, parentPath } from './paths';

/** VS Code's globs match dot files, and have no negation and no extended patterns. */
const AS_IN_VS_CODE = { dot: true, nonegate: true, noextglob: true, posix: true, windows: false };

/** Globs over root-relative paths, as in VS Code's settings. A glob that matches a folder covers all that is in it. */
export class Globs {
  readonly isEmpty: boolean;
  /** Most globs are a name at any depth, and matching the name alone is far quicker. */
  private readonly ofName: RegExp[] = [];
  private readonly ofPath: RegExp[] = [];
  private readonly bases: string[];

  constructor(written: readonly string[] = []) {
    const globs = written.map(normalize).filter((glob) => glob !== '');
    for (const glob of globs) {
      const name = /^\*\*\/([^/]+)$/.exec(glob)?.[1];
      (name ? this.ofName : this.ofPath).push(compile(name ?? glob));
    }
    this.bases = globs.map((glob) => parentPath(glob.split(/[*?[{\\]/)[0]));
    this.isEmpty = globs.length === 0;
  }

  /** Whether a glob matches the path, or a folder that it lies in. */
  covers(path: string): boolean {
    return path !== '' && (this.matches(path) || this.covers(parentPath(path)));
  }

  matches(path: string, name = nameOf(path)): boolean {
    return this.ofName.some((glob) => glob.test(name)) || this.ofPath.some((glob) => glob.test(path));
  }

  /** False when nothing in the folder can match, so that a walk may pass it by. */
  mayMatchUnder(folder: string): boolean {
    return this.bases.some((base) => isAtOrUnder(folder, base) || isAtOrUnder(base, folder));
  }
}

/** Refuses a glob with an unclosed bracket or brace, which would silently match nothing. */
export function checkGlobs(globs: readonly string[] = []): void {
  const glob = globs.find(isMalformed);
  if (glob) throw new GlossError('bad-setting', `The glob "${glob}" is malformed. Check that each [ and { is closed.`);
}

export function isMalformed(glob: string): boolean {
  try {
    if (normalize(glob) !== '') compile(normalize(glob), { strictBrackets: true, debug: true });
    return false;
  } catch {
    return true;
  }
}

function normalize(glob: string): string {
  const slashed = process.platform === 'win32' ? glob.replaceAll('\\', '/') : glob;
  const rooted = slashed.trim().replace(/^\.?\/$|^\.$/, '**');
  return rooted.replace(/^\.?\//, '').replace(/\/(\*\*)?$/, '');
}

function compile(glob: string, options?: picomatch.PicomatchOptions): RegExp {
  // picomatch would read these as a regular expression, and folders such as `(admin)` and `c++` are common.
  const literal = glob.replace(/(?<!\\)[()|+"]/g, '\\$&');
  return picomatch.makeRe(literal, { ...AS_IN_VS_CODE, fastpaths: false, ...options });
}
