import type { PassageIndex } from '../../index/passageIndex';
import type { PreparedFile } from '../../index/build/prepare';
import { encodeSnapshot } from '../../index/store/snapshot';
import { isUri, parentPath } from '../../workspace/paths';
import type { Stamp } from '../../workspace/fileTree';
import type { SettingsKeys } from '../sources';

/** What is known of one file. */
export interface FileState {
  /** Present only if the same stamp later proves the same content. */
  stamp?: Stamp;
  /** Of the text that was parsed, and of how it was read. */
  hash?: string;
  /** Why the file, or part of it, is not in the index. */
  problem?: string;
  /** The state is that of a text from the host, not of the disk. */
  unsaved?: boolean;
  /** Kept for an unsaved text, which leaves the index while a snapshot is taken. */
  prepared?: PreparedFile;
}

/** The engine's part of a snapshot. */
export interface StoredStates {
  readingKey: string;
  rows: ({ path: string } & Pick<FileState, 'stamp' | 'hash' | 'problem'>)[];
}

/** A file's place in a root. Work that finds its slot gone from the root is out of date. */
export interface Slot {
  state: FileState;
}

/** The files of one root, kept in step with its part of the index. */
export class RootFiles {
  readonly problems = new Map<string, string>();
  /** How many changes the cache lacks. */
  unwritten = 0;
  /** Names the root's snapshot. */
  settingsKey: string;
  private readingKey: string;
  private readonly slots = new Map<string, Slot>();
  /** Every folder that has held a file, so that an event on any other path needs no search. */
  private readonly folders = new Set(['']);
  private hasHeldUnsaved = false;

  constructor(
    readonly root: string,
    private readonly index: PassageIndex,
    keys: SettingsKeys,
    private readonly onIndexChange: () => void,
  ) {
    this.settingsKey = keys.settingsKey;
    this.readingKey = keys.readingKey;
  }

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
    if (!state.unsaved && !sameRow(path, slot.state, state)) this.unwritten++;
    slot.state = state;
    if (state.problem) this.problems.set(path, state.problem);
    else this.problems.delete(path);
  }

  /** Sets a file's state and its passages. */
  replace(path: string, state: FileState, prepared?: PreparedFile): void {
    const wasIndexed = this.index.has(this.root, path);
    if (prepared) this.index.put(this.root, path, prepared);
    else this.index.remove(this.root, path);
    this.hasHeldUnsaved ||= state.unsaved === true;
    this.update(path, state.unsaved && !isUri(this.root) ? { ...state, prepared } : state);
    if (wasIndexed || prepared) this.onIndexChange();
  }

  forget(path: string): void {
    this.replace(path, {});
    this.slots.delete(path);
  }

  /** With new settings every file is read again, but only those whose hash differs are parsed. */
  setKeys({ readingKey, settingsKey }: SettingsKeys): void {
    this.settingsKey = settingsKey;
    if (readingKey === this.readingKey) return;
    this.readingKey = readingKey;
    for (const [path, { state }] of this.slots) this.slots.set(path, { state: { ...state, stamp: undefined } });
    this.unwritten++;
  }

  /** Takes the states that came with the root's snapshot. */
  restore({ readingKey, rows }: StoredStates): void {
    const stampsHold = readingKey === this.readingKey;
    for (const { path, stamp, hash, problem } of rows) {
      this.open(path).state = { stamp: stampsHold ? stamp : undefined, hash, problem };
      if (problem) this.problems.set(path, problem);
    }
    this.onIndexChange();
  }

  /** The snapshot's bytes, without a trace of unsaved text. */
  snapshot(): Uint8Array[] {
    const unsaved = [...this.slots].filter(([, { state }]) => state.prepared);
    for (const [path] of unsaved) this.index.remove(this.root, path);
    // The words of a removed passage stay in the postings until they are compacted.
    if (this.hasHeldUnsaved) this.index.rootIndex(this.root)?.compact();
    const rows = [...this.slots].flatMap(([path, { state }]) => (isStored(state) ? [rowOf(path, state)] : []));
    const parts = encodeSnapshot(this.index, this.root, { readingKey: this.readingKey, rows } satisfies StoredStates);
    for (const [path, { state }] of unsaved) this.index.put(this.root, path, state.prepared!);
    this.hasHeldUnsaved = unsaved.length > 0;
    this.unwritten = 0;
    return parts;
  }
}

/** Whether the path, or a folder above it, is one of the places. */
export function isCovered(path: string, places: ReadonlySet<string>): boolean {
  return places.has(path) || (path !== '' && isCovered(parentPath(path), places));
}

function isStored({ unsaved, stamp, hash }: FileState): boolean {
  return !unsaved && (stamp !== undefined || hash !== undefined);
}

function rowOf(path: string, { stamp, hash, problem }: FileState): StoredStates['rows'][number] {
  return { path, stamp: stamp && { size: stamp.size, mtimeMs: stamp.mtimeMs, ctimeMs: stamp.ctimeMs }, hash, problem };
}

function sameRow(path: string, a: FileState, b: FileState): boolean {
  if (!isStored(a) || !isStored(b)) return isStored(a) === isStored(b);
  return JSON.stringify(rowOf(path, a)) === JSON.stringify(rowOf(path, b));
}
