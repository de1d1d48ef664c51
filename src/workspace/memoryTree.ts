import type { FileRef } from '../protocol/engine';
import { GlossError } from '../common/errors';
import { MAX_FILE_BYTES } from '../common/limits';
import { Patterns } from './git/patterns';
import { childPath, isAtOrUnder, nameOf, parentPath, pathAndKind } from './paths';
import { textOf } from './disk/readTextFile';
import { type ResolvedRoot, resolveRoots } from './roots';
import { tooLarge } from './skipReasons';
import type { Listing, ListOptions, ReadResult, Stamp, FileTree, TreeSettings } from './fileTree';

interface MemoryRoot extends ResolvedRoot {
  files: Map<string, { content: string | Uint8Array; stamp: Stamp }>;
  /** By folder. */
  patterns: Map<string, Patterns>;
}

/** The twin of `DiskTree` for a folder without git: the same settings, .gitignore files, limits and decoding. */
export class MemoryTree implements FileTree {
  readonly roots: readonly string[];
  private readonly byName = new Map<string, MemoryRoot>();
  private clock = 0;

  constructor(settings: TreeSettings) {
    for (const root of resolveRoots(settings, (name) => name)) {
      this.byName.set(root.name, { ...root, files: new Map(), patterns: new Map() });
    }
    this.roots = [...this.byName.keys()];
  }

  /** Creates or replaces a file. Bytes are decoded as the disk's are. */
  write({ root, path }: FileRef, content: string | Uint8Array): void {
    const stamp = { size: Buffer.byteLength(content), mtimeMs: ++this.clock, ctimeMs: this.clock };
    this.rootNamed(root).files.set(path, { content, stamp });
    this.noteChange({ root, path });
  }

  /** Deletes a file, or a folder with all that is in it. */
  delete({ root, path }: FileRef): void {
    const { files, patterns } = this.rootNamed(root);
    for (const other of files.keys()) if (isAtOrUnder(other, path)) files.delete(other);
    patterns.clear();
  }

  async list(root: string, { under = '', wanted, signal }: ListOptions = {}): Promise<Listing> {
    if (signal?.aborted) throw new GlossError('cancelled', 'The listing of files was cancelled.');
    const listing: Listing = { files: [], skipped: [] };
    for (const [path, { stamp }] of this.rootNamed(root).files) {
      if (!isAtOrUnder(path, under) || wanted?.(path) === false || !this.counts({ root, path })) continue;
      if (stamp.size > MAX_FILE_BYTES) listing.skipped.push({ root, path, reason: tooLarge(stamp.size) });
      else listing.files.push({ path, ...stamp });
    }
    return listing;
  }

  counts({ root, path }: FileRef): boolean {
    const known = this.byName.get(root);
    const [bare, isFolder] = pathAndKind(path);
    if (!known?.filter.admitsWholePath(bare, isFolder)) return false;
    return bare === '' || !patternsIn(known, parentPath(bare)).ignores(nameOf(bare), isFolder);
  }

  noteChange({ root, path }: FileRef): string | undefined {
    if (nameOf(path) !== '.gitignore' || !this.counts({ root, path: `${parentPath(path)}/` })) return undefined;
    this.byName.get(root)?.patterns.clear();
    return parentPath(path);
  }

  async read({ root, path }: FileRef, encoding?: string): Promise<ReadResult> {
    const file = this.byName.get(root)?.files.get(path);
    if (!file) return { kind: 'gone' };
    const { content, stamp } = file;
    if (stamp.size > MAX_FILE_BYTES) return { kind: 'skipped', reason: tooLarge(stamp.size), stamp };
    return typeof content === 'string'
      ? textOf(Buffer.from(content), stamp)
      : textOf(content, stamp, encoding ?? this.rootNamed(root).encoding);
  }

  stampsOf(root: string, paths: string[]): (Stamp | undefined)[] {
    const known = this.rootNamed(root);
    return paths.map((path) =>
      patternsIn(known, parentPath(path)).ignores(nameOf(path), false) ? undefined : known.files.get(path)?.stamp,
    );
  }

  private rootNamed(root: string): MemoryRoot {
    const known = this.byName.get(root);
    if (!known) throw new GlossError('missing-root', `The folder ${root} does not exist. Check the path.`);
    return known;
  }
}

function patternsIn(root: MemoryRoot, folder: string): Patterns {
  let patterns = root.patterns.get(folder);
  if (!patterns) {
    const above = folder === '' ? Patterns.none(false) : patternsIn(root, parentPath(folder)).enter(nameOf(folder));
    const own = root.files.get(childPath(folder, '.gitignore'))?.content ?? '';
    patterns = above.with(new TextDecoder().decode(Buffer.from(own)));
    root.patterns.set(folder, patterns);
  }
  return patterns;
}
