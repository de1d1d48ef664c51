import type { Model } from '../model/model';
import type { PreparedFile } from './build/prepare';
import { Segment } from './segment';
import { Draft } from './store/draft';
import type { Home, Part } from './store/part';
import { StoredFile, type Counts, type FileSummary } from './store/storedFile';

/** Removed passages keep their slots in the draft until they are this share of the rest, so an edit stays cheap. */
const MOST_REMOVED_SHARE = 0.5;
const FEWEST_WORTH_COMPACTING = 256;

/** The passages of one workspace folder: segments, and a draft of the files that were put since. */
export class RootIndex {
  readonly files = new Map<string, StoredFile>();
  readonly counts: Counts = {
    passageCount: 0,
    codeCount: 0,
    faqEntryCount: 0,
    documented: 0,
    undocumented: 0,
    totalLength: 0,
  };
  /** For each language, the files that have passages in it. */
  readonly languages = new Map<string, number>();
  onChange = (): void => {};
  private readonly segments = new Set<Segment>();
  private readonly home: Home;
  private draft: Draft;

  constructor(
    readonly root: string,
    model: Model,
  ) {
    this.home = { root, model };
    this.draft = new Draft(this.home);
  }

  /** For the index's own use. */
  get parts(): Part[] {
    return [...this.segments, this.draft].filter(({ passageCount }) => passageCount > 0);
  }

  summaryOf(path: string): FileSummary | undefined {
    return this.files.get(path)?.summary;
  }

  /** Adds a file, or replaces it. */
  put(path: string, prepared: PreparedFile): void {
    this.remove(path);
    const file = new StoredFile(path, prepared.summary);
    this.draft.add(file, prepared);
    this.adopt(file);
    this.onChange();
  }

  /** False if there was no such file. */
  remove(path: string): boolean {
    const file = this.files.get(path);
    if (!file) return false;
    this.files.delete(path);
    this.tally(file, -1);
    file.part.remove(file);
    this.tidy([file.part]);
    return true;
  }

  /** Takes in those files of a segment that pass the test. The index must not have them yet. */
  add(segment: Segment, isWanted: (path: string) => boolean = () => true): void {
    for (const file of segment.files) {
      if (isWanted(file.path)) this.adopt(file);
      else segment.remove(file);
    }
    this.segments.add(segment);
    this.tidy([segment]);
  }

  /**
   * Moves those of the files that it has into one segment, whose bytes hold no trace of any other file. No result
   * changes. Throws a `SegmentError`, and moves nothing, if one of them cannot be read.
   */
  seal(paths: Iterable<string>): Segment {
    const files = [...paths].flatMap((path) => this.files.get(path) ?? []);
    const parts = new Set(files.map(({ part }) => part));
    const [only] = parts;
    const isAllOfIt = parts.size === 1 && only.isWhole && only.fileCount === files.length;
    if (isAllOfIt && only instanceof Segment) return only;
    const segment = Segment.of(isAllOfIt ? this.draft : Draft.of(this.home, files));
    if (isAllOfIt) this.draft = new Draft(this.home);
    this.segments.add(segment);
    this.tidy([...parts, segment]);
    return segment;
  }

  /** The files whose segment failed a read. */
  damagedPaths(): string[] {
    return [...this.segments].flatMap((segment) => (segment.isDamaged ? segment.files.map(({ path }) => path) : []));
  }

  private adopt(file: StoredFile): void {
    this.files.set(file.path, file);
    this.tally(file, 1);
  }

  /** Lets go of what these parts have lost. */
  private tidy(parts: Part[]): void {
    for (const part of parts) if (part instanceof Segment && part.fileCount === 0) this.segments.delete(part);
    const { slotCount, passageCount, fileCount, isWhole } = this.draft;
    const isWasteful = slotCount - passageCount > Math.max(FEWEST_WORTH_COMPACTING, passageCount * MOST_REMOVED_SHARE);
    if (isWasteful || (fileCount === 0 && !isWhole)) this.draft = Draft.of(this.home, this.draft.files);
    this.onChange();
  }

  private tally({ summary }: StoredFile, sign: 1 | -1): void {
    const { counts, languages } = this;
    counts.passageCount += sign * summary.passageCount;
    counts.codeCount += sign * summary.codeCount;
    counts.faqEntryCount += sign * summary.faqEntryCount;
    counts.documented += sign * summary.documented;
    counts.undocumented += sign * summary.undocumented;
    counts.totalLength += sign * summary.totalLength;
    for (const language of summary.languages) {
      const files = (languages.get(language) ?? 0) + sign;
      if (files) languages.set(language, files);
      else languages.delete(language);
    }
  }
}
