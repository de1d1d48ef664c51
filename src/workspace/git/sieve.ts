/** What the sieve does not try to read: an escape, or a set of more than letters, digits and ranges. */
const ESCAPE_OR_ODD_SET = /\\|\[(?![\w.~-]+\])/;
const WILDCARD = /[*?]|\[[^\]]*-[^\]]*\]/;
const MOST_SPELLINGS = 32;

/**
 * Tells from the literal parts of ignore patterns which paths they cannot match. It catches every path that one
 * matches, and some more. Letter case is disregarded.
 */
export class Sieve {
  private readonly names = new Set<string>();
  /** By first and by last character. */
  private readonly starts = new Map<string, string[]>();
  private readonly ends = new Map<string, string[]>();
  private readonly middles: string[] = [];
  private readonly folderParts: string[] = [];

  /** The patterns have no negation, trailing space or trailing slash. */
  constructor(patterns: string[]) {
    for (const pattern of patterns) {
      const segments = ESCAPE_OR_ODD_SET.test(pattern) ? [] : pattern.toUpperCase().split('/');
      const clues = segments.map(clueOf);
      const last = clues.pop();
      if (last) for (const text of last.spellings) this.addNameClue(text, last);
      else this.folderParts.push(...(clues.findLast((clue) => clue !== undefined)?.spellings ?? ['']));
    }
  }

  catchesName(diskName: string): boolean {
    const name = diskName.toUpperCase();
    return (
      this.names.has(name) ||
      this.starts.get(name[0])?.some((start) => name.startsWith(start)) ||
      this.ends.get(name[name.length - 1])?.some((end) => name.endsWith(end)) ||
      this.middles.some((middle) => name.includes(middle))
    );
  }

  /** Whether a pattern such as `logs/*` may match entries of this folder, whatever their names. */
  catchesAllIn(folder: string): boolean {
    const path = folder.toUpperCase();
    return this.folderParts.some((part) => path.includes(part));
  }

  private addNameClue(text: string, { atStart, atEnd }: Clue): void {
    const file = (under: Map<string, string[]>, key: string): unknown =>
      under.get(key)?.push(text) ?? under.set(key, [text]);
    if (atStart && atEnd) this.names.add(text);
    else if (atStart) file(this.starts, text[0]);
    else if (atEnd) file(this.ends, text[text.length - 1]);
    else this.middles.push(text);
  }
}

/** Every name that a segment matches holds one of these spellings. */
interface Clue {
  spellings: string[];
  atStart: boolean;
  atEnd: boolean;
}

/** From the segment's longest run between wildcards; `.PY[COD]` has three spellings. */
function clueOf(segment: string): Clue | undefined {
  const runs = segment.split(WILDCARD);
  const longest = runs.reduce((best, run, i) => (run.length > runs[best].length ? i : best), 0);
  if (runs[longest] === '') return undefined;
  let spellings = [''];
  for (const [i, part] of runs[longest].split(/\[([^\]]+)\]/).entries()) {
    const choices = i % 2 === 1 ? [...new Set(part)] : [part];
    spellings = spellings.flatMap((start) => choices.map((choice) => start + choice));
    if (spellings.length > MOST_SPELLINGS) return undefined;
  }
  return { spellings, atStart: longest === 0, atEnd: longest === runs.length - 1 };
}
