import type { PreparedFile } from '../../index/build/prepare';
import type { RootIndex } from '../../index/rootIndex';
import { isCovered, parentPath } from '../../workspace/paths';
import type { Loaded } from '../cache/load';
import type { Batch, Shelf } from '../cache/shelves';
import { type FileRow, type FileState, isKept, rowOf, sameRow } from './fileState';
import type { SettingsKeys } from './sources';
import { UnreadFiles } from './unreadFiles';

/** A file's place in a root. Work that finds its slot gone from the root is out of date. */
export interface Slot {
  state: FileState;
  /** Of the saved file, when it was last read. It outlasts unsaved edits. */
  savedHash?: string;
  /** The cache file that has the saved file. */
  shelf?: Shelf;
}

export interface RootListener {
  onIndexChange(): void;
  /** Files were forgotten, and must be listed again. */
  onDamage(): void;
}

/** The files of one root, kept in step with its part of the index and with its cache files. */
export class RootFiles {
  readonly problems = new Map<string, string>();
  readonly unread = new UnreadFiles();
  /** The files whose symbols and messages were given up. */
  readonly withheld = new Set<string>();
  readonly shelves = new Set<Shelf>();
  /** Since the last save. */
  hasChanged = false;
  hasRemovedText = false;
  /** The files that the cache may keep, but that are on no shelf, with their numbers of passages. */
  private readonly unshelved = new Map<string, number>();
  private unshelvedPassages = 0;
  private readonly slots = new Map<string, Slot>();
  /** Every folder that has held a file, so that an event on any other path needs no search. Made for the first event. */
  private folders: Set<string> | undefined;

  constructor(
    readonly index: RootIndex,
    public keys: SettingsKeys,
    private readonly listener: RootListener,
  ) {}

  get root(): string {
    return this.index.root;
  }

  get size(): number {
    return this.slots.size;
  }

  /** What the next segment would take in. */
  get loose(): { files: number; passages: number } {
    return { files: this.unshelved.size, passages: this.unshelvedPassages };
  }

  slotOf(path: string): Slot | undefined {
    return this.slots.get(path);
  }

  open(path: string): Slot {
    let slot = this.slots.get(path);
    if (slot) return slot;
    this.slots.set(path, (slot = { state: {}, savedHash: undefined, shelf: undefined }));
    if (this.folders) addFolders(this.folders, path);
    return slot;
  }

  /** The known paths at or under any of these. */
  pathsAt(places: ReadonlySet<string>): string[] {
    if (places.has('')) return [...this.slots.keys()];
    const folders = (this.folders ??= [...this.slots.keys()].reduce(addFolders, new Set([''])));
    const paths = [...places];
    if (!paths.some((path) => folders.has(path))) return paths.filter((path) => this.slots.has(path));
    return [...this.slots.keys()].filter((path) => isCovered(path, places));
  }

  /** Sets a file's state, and leaves its passages as they are. */
  update(path: string, state: FileState): void {
    const slot = this.open(path);
    if (!state.isUnsaved) {
      this.hasRemovedText ||= slot.savedHash !== undefined && slot.savedHash !== state.hash;
      if (slot.savedHash !== state.hash || !isKept(state)) this.unshelve(slot);
      else if (slot.shelf && !sameRow(slot.state, state)) this.outdate(slot.shelf);
      slot.savedHash = state.hash;
    }
    this.setState(path, slot, state);
    this.setLoose(path, !slot.shelf && isKept(state));
  }

  /** Sets a file's state and its passages. */
  replace(path: string, state: FileState, prepared?: PreparedFile): void {
    const wasIndexed = this.index.remove(path);
    if (prepared) this.index.put(path, prepared);
    if (!state.isUnsaved) this.unshelve(this.open(path));
    this.update(path, state);
    if (wasIndexed || prepared) this.listener.onIndexChange();
  }

  /** For a file with unsaved edits. If its saved text is another by now, the old one goes, and so do its passages. */
  noteSaved(path: string, savedHash: string | undefined): void {
    const slot = this.open(path);
    if (slot.savedHash === savedHash) return;
    this.replace(path, {});
    slot.savedHash = savedHash;
  }

  forget(path: string): void {
    this.replace(path, {});
    this.slots.delete(path);
  }

  /** False if no segment has failed a read. */
  forgetDamaged(): boolean {
    const paths = this.index.damagedPaths();
    for (const path of paths) this.forget(path);
    if (paths.length > 0) this.listener.onDamage();
    return paths.length > 0;
  }

  /** With new settings every file is read again, but only those that read differently are parsed. */
  setKeys(keys: SettingsKeys): void {
    const before = this.keys;
    this.keys = keys;
    for (const shelf of this.shelves) {
      shelf.isBorrowed ||= keys.snapshotKey !== before.snapshotKey;
      if (shelf.isBorrowed || keys.readingKey !== before.readingKey) this.outdate(shelf);
    }
    if (keys.readingKey === before.readingKey) return;
    for (const [path, slot] of this.slots)
      this.slots.set(path, { ...slot, state: { ...slot.state, stamp: undefined } });
  }

  /** Takes in a cache file, apart from the files that an earlier one had and those that have no row in it. */
  restore({ rows, readingKey, segment, file, isBorrowed }: Loaded): void {
    const stampsHold = readingKey === this.keys.readingKey;
    const shelf: Shelf = { paths: [], segment, file, isBorrowed, isOutdated: false };
    for (const row of rows) {
      const slot = this.open(row.path);
      if (slot.shelf) continue;
      slot.shelf = shelf;
      slot.savedHash = row.hash;
      if (row.problem || row.isUnread || !stampsHold)
        this.setState(row.path, slot, stampsHold ? row : { ...row, stamp: undefined });
      else slot.state = row;
      shelf.paths.push(row.path);
    }
    const hasAll = !isBorrowed && shelf.paths.length === rows.length;
    this.index.add(segment, (path) => hasAll || this.slots.get(path)?.shelf === shelf);
    this.shelves.add(shelf);
    if (!hasAll) this.outdate(shelf);
  }

  cacheNames(): Set<string> {
    return new Set([...this.shelves].flatMap(({ file }) => file?.name ?? []));
  }

  /** After this its segments cannot be read. */
  closeFiles(): void {
    for (const { file } of this.shelves) file?.close();
  }

  /** Moves a batch's files to a new shelf, unless it has none. Throws a `SegmentError`, and then moves nothing. */
  shelve({ replaces, takesLoose }: Batch): { shelf?: Shelf; rows: FileRow[] } {
    const held = replaces.flatMap((old) => old.paths.filter((path) => this.slots.get(path)?.shelf === old));
    const paths = [...held, ...(takesLoose ? this.unshelved.keys() : [])].filter((path) =>
      isKept(this.slots.get(path)!.state),
    );
    const shelf = paths.length > 0 ? { paths, segment: this.index.seal(paths), isOutdated: false } : undefined;
    for (const path of held) this.slots.get(path)!.shelf = undefined;
    for (const path of paths) {
      this.slots.get(path)!.shelf = shelf;
      this.setLoose(path, false);
    }
    for (const old of replaces) this.shelves.delete(old);
    if (shelf) this.shelves.add(shelf);
    return { shelf, rows: paths.map((path) => rowOf(path, this.slots.get(path)!.state)) };
  }

  private setState(path: string, slot: Slot, state: FileState): void {
    slot.state = state;
    if (state.problem) this.problems.set(path, state.problem);
    else this.problems.delete(path);
    if (state.isUnread) this.unread.add(path);
    else this.unread.delete(path);
    if (state.withheld) this.withheld.add(path);
    else this.withheld.delete(path);
  }

  private setLoose(path: string, isLoose: boolean): void {
    const passages = isLoose ? (this.index.summaryOf(path)?.passageCount ?? 0) : 0;
    this.unshelvedPassages += passages - (this.unshelved.get(path) ?? 0);
    if (isLoose) this.unshelved.set(path, passages);
    else this.unshelved.delete(path);
    this.hasChanged ||= isLoose;
  }

  private unshelve(slot: Slot): void {
    if (slot.shelf) this.outdate(slot.shelf);
    slot.shelf = undefined;
  }

  private outdate(shelf: Shelf): void {
    this.hasChanged = shelf.isOutdated = true;
  }
}

function addFolders(folders: Set<string>, path: string): Set<string> {
  for (let folder = parentPath(path); !folders.has(folder); folder = parentPath(folder)) folders.add(folder);
  return folders;
}
