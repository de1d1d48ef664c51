import { MAX_FILE_BYTES } from '../common/limits';
import type { FileRef, VirtualFiles } from '../protocol/engine';
import { DiskTree } from './disk/diskTree';
import { Watcher, type WatchListener } from './disk/watcher';
import {
  type FileTree,
  type Listing,
  type ListOptions,
  NO_STAMP,
  type ReadResult,
  type Stamp,
  type TreeSettings,
} from './fileTree';
import { childPath, fileKey, isAtOrUnder, isUri, nameOf, parentPath } from './paths';
import { tooLarge } from './skipReasons';
import type { UnsavedTexts } from './unsavedTexts';
import { VirtualTree } from './virtualTree';

export interface WorkspaceParts {
  /** The disk, or its twin in memory. */
  saved: FileTree;
  virtualFiles?: VirtualFiles;
  /** They outlive a workspace, which a change of settings replaces. */
  unsaved: UnsavedTexts;
}

/** After more changes than a person makes by hand, some may have gone unreported. */
const CHANGES_OF_A_BURST = 20;
/** For more changes than this, one walk of the root is quicker than a look at each. */
const MOST_LOOKED_AT_SINGLY = 1000;

/**
 * The files as the user sees them: on disk or not, with unsaved edits laid over them. It is the engine's only way to
 * them. Each file has one identity, and all that comes out of here uses it. Settings are fixed for its life.
 */
export class Workspace {
  readonly roots: readonly string[];
  private readonly disk: DiskTree | undefined;
  private readonly virtual: VirtualTree | undefined;
  private readonly watcher: Watcher | undefined;
  /** The unsaved texts, by their files' identities. */
  private overlay = new Map<string, FileRef & { text: string }>();
  private changesSinceListing = 0;

  /** The listener's `onChanges` gets the files and folders that must be listed again. */
  constructor(
    settings: TreeSettings & { watch?: 'all' | 'rules' },
    private readonly parts: WorkspaceParts,
    private readonly listener: WatchListener,
  ) {
    const { saved, virtualFiles } = parts;
    this.roots = saved.roots;
    this.disk = saved instanceof DiskTree ? saved : undefined;
    this.virtual = virtualFiles && new VirtualTree({ ...settings, roots: this.roots.filter(isUri) }, virtualFiles);
    if (this.disk && settings.watch) {
      this.watcher = new Watcher(this.disk, settings.watch, { ...listener, onChanges: (files) => this.report(files) });
    }
    this.layOverlay();
  }

  /** As `FileTree.list`. */
  async list(root: string, options: ListOptions): Promise<Listing> {
    const { under = '', wanted } = options;
    if (under === '') this.changesSinceListing = 0;
    const tree = this.treeOf(root);
    const listing = await ((!isUri(root) && this.watcher) || tree).list(root, options);
    if (under === '') this.layOverlay();
    const edited = [...this.overlay.values()].filter(
      (file) =>
        file.root === root && isAtOrUnder(file.path, under) && wanted?.(file.path) !== false && tree.counts(file),
    );
    if (edited.length === 0) return listing;
    const paths = new Set(edited.map(({ path }) => path));
    return {
      files: [
        ...edited.map(({ path, text }) => ({ path, ...NO_STAMP, size: text.length })),
        ...listing.files.filter(({ path }) => !paths.has(path)),
      ],
      skipped: listing.skipped.filter(({ path }) => !paths.has(path)),
    };
  }

  /** Never throws. */
  async read(file: FileRef, encoding?: string): Promise<ReadResult & { isUnsaved?: boolean }> {
    const text = this.overlay.get(fileKey(file))?.text;
    if (text === undefined) return this.readSaved(file, encoding);
    const size = Buffer.byteLength(text);
    if (size > MAX_FILE_BYTES) return { kind: 'skipped', reason: tooLarge(size), isUnsaved: true };
    return { kind: 'text', text: text.replace(/^\uFEFF/, ''), stamp: NO_STAMP, isUnsaved: true };
  }

  readSaved(file: FileRef, encoding?: string): Promise<ReadResult> {
    return this.treeOf(file.root).read(file, encoding);
  }

  /** As `FileTree.counts`. */
  counts(file: FileRef): boolean {
    return this.treeOf(file.root).counts(file);
  }

  /** As `FileTree.stampsOf`. */
  stampsOf(root: string, paths: string[]): (Stamp | undefined)[] {
    return this.treeOf(root).stampsOf(root, paths);
  }

  /** The file under the name that `list` gives it, however its path is spelled. */
  identify(file: FileRef): FileRef {
    return this.disk?.identify(file) ?? file;
  }

  /** Takes word that files or folders were created, changed or deleted, and tells the listener what that touches. */
  async report(files: FileRef[]): Promise<void> {
    const known = files.filter(({ root }) => this.roots.includes(root));
    this.changesSinceListing += known.length;
    if (this.changesSinceListing > CHANGES_OF_A_BURST) this.listener.onLostTrack();
    const places =
      known.length > MOST_LOOKED_AT_SINGLY
        ? [...new Set(known.map(({ root }) => root))].map((root) => ({ root, path: '' }))
        : known.flatMap((file) => this.placesOf(file));
    if (places.length === 0) return;
    await this.listener.onChanges([...places, ...(this.disk?.linksInto(places) ?? []), ...this.layOverlay()]);
  }

  /** Call it after a change to the unsaved texts. */
  async noteUnsaved(): Promise<void> {
    const places = this.layOverlay();
    if (places.length > 0) await this.listener.onChanges(places);
  }

  /** Has the listener told at once of all that has happened so far. */
  async flush(): Promise<void> {
    await this.watcher?.flush();
  }

  close(): void {
    this.watcher?.close();
  }

  private placesOf(file: FileRef): FileRef[] {
    const own = this.identify(file);
    // A link has changed as well as its target. A file that is gone can no longer tell how its accents were kept.
    const decomposed = { ...own, path: childPath(parentPath(own.path), nameOf(own.path).normalize('NFD')) };
    const spellings = new Map([file, own, decomposed].map((spelling) => [fileKey(spelling), spelling]));
    return [...spellings.values()].flatMap(({ root, path }) => {
      const ruled = this.treeOf(root).noteChange({ root, path });
      return ruled === undefined && isAtOrUnder(path, '..') ? [] : [{ root, path: ruled ?? path }];
    });
  }

  /** Returns the files whose text that changes. */
  private layOverlay(): FileRef[] {
    const before = this.overlay;
    const texts = this.parts.unsaved.all().map(({ text, ...file }) => ({ ...this.identify(file), text }));
    this.overlay = new Map(texts.map((text) => [fileKey(text), text]));
    return [...new Map([...before, ...this.overlay])]
      .filter(([key]) => before.get(key)?.text !== this.overlay.get(key)?.text)
      .map(([, { root, path }]) => ({ root, path }));
  }

  private treeOf(root: string): FileTree {
    return (isUri(root) && this.virtual) || this.parts.saved;
  }
}
