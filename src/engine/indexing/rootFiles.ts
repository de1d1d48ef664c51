import type { PreparedFile } from '../../index/build/prepare';
import type { PassageIndex } from '../../index/passageIndex';
import type { Stamp } from '../../workspace/fileTree';
import { isCovered, parentPath } from '../../workspace/paths';
import type { SettingsKeys } from './sources';
import { UnreadFiles } from './unreadFiles';

/** What is known of one file. */
export interface FileState {
  /** Present only if the same stamp later proves the same content. */
  stamp?: Stamp;
  /** Of the text that was parsed. */
  hash?: string;
  /** What that text was read as. */
  readAs?: string;
  /** Why the file, or part of it, is not in the index. */
  problem?: string;
  /** Gloss has no reader for it. */
  isUnread?: boolean;
  /** The state is that of an editor's text, not of the saved file. */
  isUnsaved?: boolean;
  /** The problem may be gone at the next start, so the cache does not keep it. */
  isTransient?: boolean;
}

/** What the cache keeps of a file, beside its passages. */
export type FileRow = { path: string } & Pick<FileState, 'stamp' | 'hash' | 'readAs' | 'problem' | 'isUnread'>;

/** A file's place in a root. Work that finds its slot gone from the root is out of date. */
export interface Slot {
  state: FileState;
  /** Of the saved file, when it was last read. It outlasts unsaved edits. */
  savedHash?: string;
}

/** The files of one root, kept in step with its part of the index. */
export class RootFiles {
  readonly problems = new Map<string, string>();
  readonly unread = new UnreadFiles();
  /** What the cache lacks: how many changes, and whether one of them took text away. */
  unwritten = { count: 1, removesText: false };
  private readonly slots = new Map<string, Slot>();
  /** Every folder that has held a file, so that an event on any other path needs no search. */
  private readonly folders = new Set(['']);

  constructor(
    readonly root: string,
    readonly index: PassageIndex,
    public keys: SettingsKeys,
    private readonly onIndexChange: () => void,
  ) {}

  get size(): number {
    return this.slots.size;
  }

  slotOf(path: string): Slot | undefined {
    return this.slots.get(path);
  }

  open(path: string): Slot {
    let slot = this.slots.get(path);
    if (slot) return slot;
    this.slots.set(path, (slot = { state: {} }));
    for (let folder = parentPath(path); !this.folders.has(folder); folder = parentPath(folder))
      this.folders.add(folder);
    return slot;
  }

  /** The known paths at or under any of these. */
  pathsAt(places: ReadonlySet<string>): string[] {
    if (places.has('')) return [...this.slots.keys()];
    const paths = [...places];
    if (!paths.some((path) => this.folders.has(path))) return paths.filter((path) => this.slots.has(path));
    return [...this.slots.keys()].filter((path) => isCovered(path, places));
  }

  /** Sets a file's state, and leaves its passages as they are. */
  update(path: string, state: FileState): void {
    const slot = this.open(path);
    if (!state.isUnsaved) {
      const removesText = slot.savedHash !== undefined && slot.savedHash !== state.hash;
      if (removesText || !sameRow(path, slot.state, state)) this.unwritten.count++;
      this.unwritten.removesText ||= removesText;
      slot.savedHash = state.hash;
    }
    slot.state = state;
    if (state.problem) this.problems.set(path, state.problem);
    else this.problems.delete(path);
    if (state.isUnread) this.unread.add(path);
    else this.unread.delete(path);
  }

  /** Sets a file's state and its passages. */
  replace(path: string, state: FileState, prepared?: PreparedFile): void {
    const wasIndexed = this.index.has(this.root, path);
    if (prepared) this.index.put(this.root, path, prepared);
    else this.index.remove(this.root, path);
    this.update(path, state);
    if (wasIndexed || prepared) this.onIndexChange();
  }

  forget(path: string): void {
    this.replace(path, {});
    this.slots.delete(path);
  }

  /** With new settings every file is read again, but only those that read differently are parsed. */
  setKeys(keys: SettingsKeys): void {
    const readsAlike = keys.readingKey === this.keys.readingKey;
    this.keys = keys;
    if (readsAlike) return;
    for (const [path, slot] of this.slots)
      this.slots.set(path, { ...slot, state: { ...slot.state, stamp: undefined } });
    this.unwritten.count++;
  }

  /** Takes the rows that came with the root's snapshot. */
  restore(rows: FileRow[], readingKey: string): void {
    const stampsHold = readingKey === this.keys.readingKey;
    for (const { path, stamp, hash, readAs, problem, isUnread } of rows) {
      const slot = this.open(path);
      slot.state = { stamp: stampsHold ? stamp : undefined, hash, readAs, problem, isUnread };
      slot.savedHash = hash;
      if (problem) this.problems.set(path, problem);
      if (isUnread) this.unread.add(path);
    }
    this.unwritten.count = 0;
    this.onIndexChange();
  }

  /** The files that the cache may keep. */
  rows(): FileRow[] {
    return [...this.slots].flatMap(([path, { state }]) => (isKept(state) ? [rowOf(path, state)] : []));
  }
}

function isKept({ isUnsaved, isTransient, stamp, hash }: FileState): boolean {
  return !isUnsaved && !isTransient && (stamp !== undefined || hash !== undefined);
}

function rowOf(path: string, { stamp, hash, readAs, problem, isUnread }: FileState): FileRow {
  const plainStamp = stamp && { size: stamp.size, mtimeMs: stamp.mtimeMs, ctimeMs: stamp.ctimeMs };
  return { path, stamp: plainStamp, hash, readAs, problem, isUnread };
}

function sameRow(path: string, a: FileState, b: FileState): boolean {
  if (!isKept(a) || !isKept(b)) return isKept(a) === isKept(b);
  return JSON.stringify(rowOf(path, a)) === JSON.stringify(rowOf(path, b));
}
