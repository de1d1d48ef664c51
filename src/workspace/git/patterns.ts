import ignore, { type Ignore } from 'ignore';
import { Sieve } from './sieve';

/**
 * The ignore patterns in force in a folder: those of its own .gitignore over those of the folders above. Paths are
 * relative to the top of the working tree.
 *
 * Trying every pattern on every file costs more than the walk itself. So a sieve of the patterns' literal parts goes
 * first, and the `ignore` package decides only on the few paths that it catches.
 */
export class Patterns {
  static none(ignoreCase: boolean): Patterns {
    return new Patterns(ignore({ ignoreCase }), ignoreCase, []);
  }

  private constructor(
    private readonly matcher: Ignore,
    private readonly ignoreCase: boolean,
    private readonly sieves: Sieve[],
  ) {}

  /** These patterns, overridden by the text of an ignore file in a folder. */
  with(text: string, folder: string): Patterns {
    if (text === '') return this;
    const lines = text.split(/\r?\n/).filter((line) => !/^(#|!?\/? *$)/.test(line));
    const matcher = ignore({ ignoreCase: this.ignoreCase }).add(this.matcher);
    matcher.add(lines.map((line) => rebase(line, folder)));
    const sieve = new Sieve(lines.filter((line) => !line.startsWith('!')).map(bodyOf));
    return new Patterns(matcher, this.ignoreCase, [...this.sieves, sieve]);
  }

  mayIgnoreAnyNameIn(folder: string): boolean {
    return this.sieves.some((sieve) => sieve.catchesAllIn(folder));
  }

  mayIgnoreName(name: string): boolean {
    return this.sieves.some((sieve) => sieve.catchesName(name));
  }

  ignores(path: string, isFolder: boolean): boolean {
    return this.matcher.ignores(isFolder ? `${path}/` : path);
  }
}

/** Without the trailing spaces, which git drops, and the slash that stands for "folders only". */
function bodyOf(pattern: string): string {
  let end = pattern.length;
  while (pattern[end - 1] === ' ') end--;
  return pattern.slice(0, pattern[end - 1] === '/' ? end - 1 : end);
}

/** Rewrites a folder's pattern so that it means the same from the top, which lets one matcher hold every level. */
function rebase(line: string, folder: string): string {
  if (folder === '') return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = bodyOf(pattern).includes('/');
  const literalFolder = folder.replace(/[\\*?[\]]/g, '\\$&');
  return `${negation}/${literalFolder}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}
