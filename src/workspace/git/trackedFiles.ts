/** The paths in git's index. Git lists a tracked file even when an ignore rule matches it. */
export class TrackedFiles {
  /** A character for each UTF-8 byte, so that strings sort as git sorts them. */
  private readonly paths: string[];

  constructor(
    index: Buffer,
    hashLength: number,
    private readonly ignoreCase: boolean,
  ) {
    try {
      const paths = readPaths(index, hashLength);
      this.paths = ignoreCase ? paths.map(lowerCase).sort() : paths;
    } catch {
      // A damaged index tracks nothing, and the ignore rules alone decide.
      this.paths = [];
    }
  }

  has(path: string): boolean {
    const key = this.keyOf(path);
    return this.firstFrom(key) === key;
  }

  hasAnyUnder(folder: string): boolean {
    const key = this.keyOf(`${folder}/`);
    return this.firstFrom(key)?.startsWith(key) ?? false;
  }

  equals(other: TrackedFiles): boolean {
    return this.paths.length === other.paths.length && this.paths.every((path, i) => path === other.paths[i]);
  }

  private keyOf(path: string): string {
    const bytes = Buffer.from(path).toString('latin1');
    return this.ignoreCase ? lowerCase(bytes) : bytes;
  }

  private firstFrom(key: string): string | undefined {
    let low = 0;
    let high = this.paths.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.paths[middle] < key) low = middle + 1;
      else high = middle;
    }
    return this.paths[low];
  }
}

/** Git knows the case of ASCII letters only. */
function lowerCase(bytes: string): string {
  return bytes.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

const HEADER_LENGTH = 12;
const STAT_LENGTH = 40;
const EXTENDED_FLAG = 0x4000;

/** Reads versions 2 to 4 of the format in gitformat-index(5). Throws on one that is cut short. */
function readPaths(index: Buffer, hashLength: number): string[] {
  if (index.toString('latin1', 0, 4) !== 'DIRC') return [];
  const sharesPrefixes = index.readUInt32BE(4) === 4;
  const count = index.readUInt32BE(8);
  const bytes = index.toString('latin1');
  const paths: string[] = [];
  for (let entry = HEADER_LENGTH; paths.length < count;) {
    const flagsAt = entry + STAT_LENGTH + hashLength;
    let at = flagsAt + (index.readUInt16BE(flagsAt) & EXTENDED_FLAG ? 4 : 2);
    let prefix = '';
    if (sharesPrefixes) {
      let dropped = index[at] & 0x7f;
      while (index[at++] & 0x80) dropped = ((dropped + 1) << 7) | (index[at] & 0x7f);
      const previous = paths.at(-1) ?? '';
      prefix = previous.slice(0, previous.length - dropped);
    }
    const end = bytes.indexOf('\0', at);
    if (end < 0) throw new RangeError('The index ends within a path.');
    paths.push(prefix + bytes.slice(at, end));
    entry = sharesPrefixes ? end + 1 : entry + ((end - entry + 8) & ~7);
  }
  return paths;
}
