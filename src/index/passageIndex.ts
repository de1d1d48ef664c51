import { pieceIdf } from '../model/matcher';
import type { Model } from '../model/model';
import { compareText, PassageRef, type IndexedFile } from './passageRef';
import type { PreparedFile } from './build/prepare';
import type { Part } from './store/part';
import { traitsOf, type Traits } from './traits';
import { RootIndex } from './rootIndex';

const UNDERSCORE = 95;
const decoder = new TextDecoder();

/**
 * The passages of a workspace. Its statistics are exact, so after any edits it answers as a fresh index would. The
 * files of this folder are the index's API. Those in its subfolders know the layout, which may change freely.
 */
export class PassageIndex {
  private readonly byRoot = new Map<string, RootIndex>();
  private changes = 0;
  private current: { parts?: Part[]; traits?: Map<number, Traits> } = {};

  constructor(readonly model: Model) {}

  /** Adds a file, or replaces it. */
  put(root: string, path: string, prepared: PreparedFile): void {
    this.rootIndex(root).put(path, prepared);
  }

  /** False if there was no such file. */
  remove(root: string, path: string): boolean {
    return this.byRoot.get(root)?.remove(path) ?? false;
  }

  /** For whoever fills and saves the index. It starts empty. */
  rootIndex(root: string): RootIndex {
    if (!this.byRoot.has(root)) this.setRoot(new RootIndex(root, this.model));
    return this.byRoot.get(root)!;
  }

  setRoot(index: RootIndex): void {
    this.byRoot.set(index.root, index);
    index.onChange = () => this.noteChange();
    this.noteChange();
  }

  removeRoot(root: string): void {
    if (this.byRoot.delete(root)) this.noteChange();
  }

  /** For the index's own use, as `distinctTraits` is. */
  get parts(): Part[] {
    return (this.current.parts ??= this.rootIndexes().flatMap(({ parts }) => parts));
  }

  /** By their packed form. They are few, so a query judges each of them only once. */
  get distinctTraits(): Map<number, Traits> {
    if (this.current.traits) return this.current.traits;
    const traits = new Map<number, Traits>();
    for (const { distinctTraits } of this.parts)
      for (const packed of distinctTraits) if (!traits.has(packed)) traits.set(packed, traitsOf(packed));
    return (this.current.traits = traits);
  }

  paths(root: string): string[] {
    return [...(this.byRoot.get(root)?.files.keys() ?? [])];
  }

  /** Rises with every change, and whenever passages move. */
  get revision(): number {
    return this.changes;
  }

  get passageCount(): number {
    return this.total('passageCount');
  }

  /** The passages that are no symbols or messages. */
  get proseCount(): number {
    return this.passageCount - this.total('codeCount');
  }

  get faqEntryCount(): number {
    return this.total('faqEntryCount');
  }

  /** How many of the workspace's own declarations have a comment, and how many have none. */
  get declarations(): { documented: number; undocumented: number } {
    return { documented: this.total('documented'), undocumented: this.total('undocumented') };
  }

  get meanLength(): number {
    return this.total('totalLength') / this.passageCount || 1;
  }

  languages(): string[] {
    return [...new Set(this.rootIndexes().flatMap((index) => [...index.languages.keys()]))].sort();
  }

  /** In how many passages a term or an exact key occurs. */
  passagesWith(key: string): number {
    return this.sum((part) => part.countLive(part.terms.of(key)));
  }

  filesWithSpelling(spelling: string): number {
    return this.sum((part) => part.countLive(part.spellings.of(spelling)));
  }

  /** With the number of files that have each. `plain` leaves out those with an underscore after the start. */
  spellingsStartingWith(start: string, plain = false): Map<string, number> {
    const found = new Map<string, number>();
    const after = Buffer.byteLength(start);
    for (const part of this.parts) {
      part.spellings.forEach(start, (key, postings) => {
        const files = plain && key.includes(UNDERSCORE, after) ? 0 : part.countLive(postings);
        if (files === 0) return;
        const spelling = decoder.decode(key);
        found.set(spelling, (found.get(spelling) ?? 0) + files);
      });
    }
    return found;
  }

  pieceIdf(id: number): number {
    return pieceIdf(
      this.sum((part) => part.passagesWithPiece(id)),
      this.passageCount,
    );
  }

  file(root: string, path: string): IndexedFile | undefined {
    return this.byRoot.get(root)?.files.get(path);
  }

  passagesOf(root: string, path: string): PassageRef[] {
    const file = this.byRoot.get(root)?.files.get(path);
    return file ? Array.from({ length: file.summary.passageCount }, (_, at) => new PassageRef(file, at)) : [];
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

  private rootIndexes(): RootIndex[] {
    return [...this.byRoot.values()].sort((a, b) => compareText(a.root, b.root));
  }

  private noteChange(): void {
    this.changes++;
    this.current = {};
  }

  private total(name: keyof RootIndex['counts']): number {
    let total = 0;
    for (const { counts } of this.byRoot.values()) total += counts[name];
    return total;
  }

  private sum(count: (part: Part) => number): number {
    let sum = 0;
    for (const part of this.parts) sum += count(part);
    return sum;
  }
}
