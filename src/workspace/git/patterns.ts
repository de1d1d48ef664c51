import ignore, { type Ignore } from 'ignore';

/**
 * The ignore patterns in force in a folder: those of its own .gitignore over those of the folders above. Paths are
 * relative to the top of the working tree.
 *
 * Trying every pattern on every file costs more than the walk itself. So a sieve of the patterns' literal parts goes
 * first, and the `ignore` package decides only on the few paths that it catches.
 */
export class Patterns {
  private readonly nameSieve: RegExp;
  private readonly folderSieve: RegExp;

  static none(ignoreCase: boolean): Patterns {
    return new Patterns(ignore({ ignoreCase }), ignoreCase, [], []);
  }

  private constructor(
    private readonly matcher: Ignore,
    private readonly ignoreCase: boolean,
    private readonly nameClues: string[],
    private readonly folderClues: string[],
  ) {
    this.nameSieve = anyOf(nameClues);
    this.folderSieve = anyOf(folderClues);
  }

  /** These patterns, overridden by the text of an ignore file in a folder. */
  with(text: string, folder: string): Patterns {
    const lines = text.split(/\r?\n/).filter((line) => !/^(#|!?\/? *$)/.test(line));
    if (lines.length === 0) return this;
    const matcher = ignore({ ignoreCase: this.ignoreCase }).add(this.matcher);
    matcher.add(lines.map((line) => rebase(line, folder)));
    const nameClues = [...this.nameClues];
    const folderClues = [...this.folderClues];
    for (const line of lines.filter((line) => !line.startsWith('!'))) {
      const clues = ESCAPE_OR_ODD_SET.test(line) ? [] : bodyOf(line).split('/').map(clueOf);
      const nameClue = clues.pop();
      if (nameClue) nameClues.push(nameClue);
      else folderClues.push(clues.findLast((clue) => clue !== '')?.replace(/^\^|(?<!\\)\$$/g, '') ?? '');
    }
    return new Patterns(matcher, this.ignoreCase, nameClues, folderClues);
  }

  /** Whether a pattern such as `logs/*` may match entries of this folder, whatever their names. */
  mayIgnoreAnyNameIn(folder: string): boolean {
    return this.folderSieve.test(folder);
  }

  mayIgnoreName(name: string): boolean {
    return this.nameSieve.test(name);
  }

  ignores(path: string, isFolder: boolean): boolean {
    return this.matcher.ignores(isFolder ? `${path}/` : path);
  }
}

/** What the sieve does not try to read: an escape, or a set other than plain letters and digits. */
const ESCAPE_OR_ODD_SET = /\\|\[(?![\w.~-]+\])/;

function anyOf(clues: string[]): RegExp {
  return new RegExp([...new Set(clues), '(?!)'].join('|'), 'is');
}

/** Without the trailing spaces, which git drops, and the slash that stands for "folders only". */
function bodyOf(pattern: string): string {
  let end = pattern.length;
  while (pattern[end - 1] === ' ') end--;
  return pattern.slice(0, pattern[end - 1] === '/' ? end - 1 : end);
}

/** A regular expression that every name matching the segment also matches, from its longest run between wildcards. */
function clueOf(segment: string): string {
  const runs = segment.split(/[*?]/);
  const longest = runs.reduce((best, run, i) => (run.length > runs[best].length ? i : best), 0);
  if (runs[longest] === '') return '';
  const source = runs[longest].replace(/\[[^\]]+\]|[^\w]/g, (part) =>
    part.length === 1 ? `\\${part}` : part.includes('-') ? '.' : part,
  );
  return `${longest === 0 ? '^' : ''}${source}${longest === runs.length - 1 ? '$' : ''}`;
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
