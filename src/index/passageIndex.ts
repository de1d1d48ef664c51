import { pieceIdf } from '../model/matcher';
import type { Model } from '../model/model';
import { compareText, PassageRef, type IndexedFile } from './passageRef';
import type { PreparedFile } from './build/prepare';
import { RootIndex } from './store/rootIndex';

/**
 * The passages of a workspace. Its statistics are exact, so after any edits it answers as a fresh index would. The
 * files of this folder are the index's API. Those in its subfolders know the layout, which may change freely.
 */
export class PassageIndex {
  private readonly byRoot = new Map<string, RootIndex>();
  private changes = 0;

  constructor(readonly model: Model) {}

  /** Adds a file, or replaces it. */
  put(root: string, path: string, prepared: PreparedFile): void {
    if (!this.byRoot.has(root)) this.setRoot(new RootIndex(root, this.model));
    this.byRoot.get(root)!.put(path, prepared);
    this.changes++;
  }

  /** False if there was no such file. */
  remove(root: string, path: string): boolean {
    const removed = this.byRoot.get(root)?.remove(path) ?? false;
    if (removed) this.changes++;
    return removed;
  }

  setRoot(index: RootIndex): void {
    this.byRoot.set(index.root, index);
    this.changes++;
  }

  removeRoot(root: string): void {
    if (this.byRoot.delete(root)) this.changes++;
  }

  /** For the index's own use, as `rootIndexes` is. */
  rootIndex(root: string): RootIndex | undefined {
    return this.byRoot.get(root);
  }

  rootIndexes(): RootIndex[] {
    return [...this.byRoot.values()].sort((a, b) => compareText(a.root, b.root));
  }

  has(root: string, path: string): boolean {
    return this.byRoot.get(root)?.files.has(path) ?? false;
  }

  paths(root: string): string[] {
    return [...(this.byRoot.get(root)?.files.keys() ?? [])];
  }

  passageCountOf(root: string, path: string): number {
    return this.byRoot.get(root)?.files.get(path)?.summary.passageCount ?? 0;
  }

  /** Rises with every change. */
  get revision(): number {
    return this.changes;
  }

  get passageCount(): number {
    return this.sum((index) => index.passageCount);
  }

  get faqEntryCount(): number {
    return this.sum((index) => index.faqEntryCount);
  }

  /** How many of the workspace's own declarations have a comment, and how many have none. */
  get declarations(): { documented: number; undocumented: number } {
    return { documented: this.sum((index) => index.documented), undocumented: this.sum((index) => index.undocumented) };
  }

  get meanLength(): number {
    return this.sum((index) => index.totalLength) / this.passageCount || 1;
  }

  languages(): string[] {
    return [...new Set(this.rootIndexes().flatMap((index) => [...index.languages.keys()]))].sort();
  }

  /** In how many passages a term or an exact key occurs. */
  passagesWith(key: string): number {
    return this.sum((index) => index.countLive(index.terms.of(key)));
  }

  filesWithSpelling(spelling: string): number {
    return this.sum((index) => index.countLive(index.spellings.of(spelling)));
  }

  /** Some may be only of files that were removed. */
  spellingsStartingWith(start: string): Set<string> {
    const inRoot = ({ spellings: { keys } }: RootIndex): string[] =>
      keys.startingWith(start).map((id) => keys.keyOf(id));
    return new Set(this.rootIndexes().flatMap(inRoot));
  }

  pieceIdf(id: number): number {
    const containing = this.sum((index) => index.pieceCounts.data[id]);
    return pieceIdf(containing, this.passageCount);
  }

  file(root: string, path: string): IndexedFile | undefined {
    return this.byRoot.get(root)?.files.get(path);
  }

  passagesOf(root: string, path: string): PassageRef[] {
    const index = this.byRoot.get(root);
    const file = index?.files.get(path);
    return index && file
      ? Array.from({ length: file.summary.passageCount }, (_, at) => new PassageRef(index, file, at))
      : [];
  }

  /** By place. */
  *passages(): Generator<PassageRef> {
    for (const { root } of this.rootIndexes()) {
      for (const path of this.paths(root).sort()) yield* this.passagesOf(root, path);
    }
  }

  /** The files that have FAQ entries, by place. */
  faqFiles(): { root: string; file: IndexedFile }[] {
    return this.rootIndexes().flatMap(({ root, files }) =>
      [...files.values()]
        .filter((file) => file.summary.faqEntryCount)
        .sort((a, b) => compareText(a.path, b.path))
        .map((file) => ({ root, file })),
    );
  }

  private sum(count: (index: RootIndex) => number): number {
    let total = 0;
    for (const index of this.byRoot.values()) total += count(index);
    return total;
  }
}
