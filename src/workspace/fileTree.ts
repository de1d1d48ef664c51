import type { FileRef, SkippedFile } from '../protocol/engine';

/**
 * A source of saved files: which of them count, and reading them. Settings are fixed for the life of an instance.
 * The engine reaches trees through a `Workspace`.
 */
export interface FileTree {
  /** The roots of the settings, in their order, without those that repeat an earlier one. */
  readonly roots: readonly string[];

  /**
   * The files that count under a root, or at and under one path of it. That path may be a file, a folder, ignored or
   * gone, so one call answers any watcher event. A file under two roots is listed for the inner one only.
   * Throws a 'missing-root' `GlossError` if the root is not a readable folder.
   */
  list(root: string, options?: ListOptions): Promise<Listing>;

  /**
   * Whether the rules let a file at this path count or, for a path that ends in `/`, anything in that folder. It need
   * not exist, so this suits unsaved text too.
   */
  counts(file: FileRef): boolean;

  /**
   * Call this for each changed path. If the change alters the ignore rules, they are read anew, and the result is the
   * folder to list again (`''` for the whole root). Undefined means that the rules stand.
   */
  noteChange(file: FileRef): string | undefined;

  /** Never throws. Without an encoding, the root's is used. */
  read(file: FileRef, encoding?: string): Promise<ReadResult>;

  /**
   * The stamps of these files, whether or not the settings leave them out. Undefined for one that is gone, or that
   * git ignores.
   */
  stampsOf(root: string, paths: string[]): (Stamp | undefined)[];
}

export interface TreeSettings extends RootSettings {
  roots: string[];
  /** Overrides for single roots. */
  perRoot?: Record<string, RootSettings>;
}

export interface RootSettings {
  /** Globs over root-relative paths, as VS Code reads them. A glob that matches a folder matches all that is in it. */
  include?: string[];
  exclude?: string[];
  /** For files without a BOM, by VS Code's name for it. Default `utf8`. */
  encoding?: string;
}

export interface ListOptions {
  /** Relative to the root, with `/`. Default `''`, the whole root. */
  under?: string;
  /** Files that it refuses, by their root-relative path, cost no stat and are neither listed nor skipped. */
  wanted?: (path: string) => boolean;
  /** Called just before each folder on disk is read, so that a watch set then misses no later change. */
  onFolder?: (path: string) => void;
  /** Makes the listing fail with a 'cancelled' `GlossError`. */
  signal?: AbortSignal;
}

export interface Listing {
  files: ListedFile[];
  /** What would count but cannot be indexed: too large, a pipe, a link that leads out, an unreadable folder. */
  skipped: SkippedFile[];
}

export interface ListedFile extends Stamp {
  /** Relative to the root, with `/`. */
  path: string;
}

/** Differs after a change to the file. `ctimeMs` catches tools that put the old `mtimeMs` back. */
export interface Stamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export type ReadResult =
  /** The text has no BOM. The stamp was taken before reading, so a write meanwhile shows as a later change. */
  | { kind: 'text'; text: string; stamp: Stamp }
  /** Binary, too large, unreadable or no regular file. With a stamp, the reason holds until the file changes. */
  | { kind: 'skipped'; reason: string; stamp?: Stamp }
  | { kind: 'gone' };

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs;
}

/** It equals no stamp, not even itself, so the file is always compared by its text. */
export const NO_STAMP: Stamp = { size: 0, mtimeMs: NaN, ctimeMs: NaN };
