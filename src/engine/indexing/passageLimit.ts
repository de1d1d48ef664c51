import { counted, grouped } from '../../common/counted';
import type { PassageIndex } from '../../index/passageIndex';
import type { FileRef } from '../../protocol/engine';
import type { RootFiles } from './rootFiles';

const ADVICE = 'Choose the folders to include, or exclude some.';
/** Of the files. Room is made thousands of times in a cold index, too often to sort all of them each time. */
const SHARE_CHOSEN_AHEAD = 1 / 16;

/** Decides what goes in when not all fits. Comments and docs push names and messages out, and never the reverse. */
export class PassageLimit {
  /** The problems of a file that is left out, and of one whose names and messages are. */
  readonly refused: string;
  readonly withheld: string;
  private readonly atLimit: string;
  /** The number of comments and docs when a file's did not fit. Until there are fewer, new files are refused unread. */
  private fullAt: number | undefined;
  private isShedding = false;
  private nextToLose: FileRef[] = [];

  constructor(
    readonly most: number,
    private readonly index: PassageIndex,
    private readonly roots: ReadonlyMap<string, RootFiles>,
    /** Has these files updated, and resolves when they are. */
    private readonly update: (files: FileRef[]) => Promise<void>,
  ) {
    this.atLimit = `The index is at its limit of ${grouped(most)} passages`;
    this.refused = `${this.atLimit}. ${ADVICE}`;
    this.withheld = `${this.atLimit}, so only its comments are searched. ${ADVICE}`;
  }

  get isFull(): boolean {
    return this.fullAt !== undefined;
  }

  /** Less than 0 while names and messages are yet to make way. */
  get room(): number {
    return this.most - this.index.passageCount;
  }

  /** What is left out, the worse first. Undefined if everything fits. */
  get leftOut(): { what: 'files' | 'names'; warning: string } | undefined {
    if (this.isFull) return { what: 'files', warning: this.refused };
    const count = [...this.roots.values()].reduce((sum, { withheld }) => sum + withheld.size, 0);
    if (count === 0) return undefined;
    const warning = `${this.atLimit}, so the names and messages of ${counted(count, 'file')} are left out. All comments and docs are searched. ${ADVICE}`;
    return { what: 'names', warning };
  }

  /** Whether a file fits with so many passages in place of those that it has. */
  fits(files: RootFiles, path: string, passageCount: number): boolean {
    return passageCount - (files.index.summaryOf(path)?.passageCount ?? 0) <= this.room;
  }

  /** Whether so many comments and docs of a file would fit if no file had names and messages. If not, it is full. */
  admitsProse(files: RootFiles, path: string, count: number): boolean {
    const { passageCount = 0, codeCount = 0 } = files.index.summaryOf(path) ?? {};
    const others = this.index.proseCount - (passageCount - codeCount);
    if (others + count > this.most) this.fullAt = others;
    return others + count <= this.most;
  }

  /** Takes new files again, if there may be room for them. */
  reconsider(hasNewSettings: boolean): void {
    if (hasNewSettings || this.index.proseCount < (this.fullAt ?? 0)) this.fullAt = undefined;
  }

  /** Brings the index back under the limit. The files with the most names and messages lose them, so that few do. */
  shed(): void {
    if (this.room >= 0 || this.isShedding) return;
    let losers = this.takeLosers();
    if (losers.length === 0) {
      this.nextToLose = this.richestFiles();
      losers = this.takeLosers();
    }
    const codeCount = (): number => this.index.passageCount - this.index.proseCount;
    const before = codeCount();
    this.isShedding = true;
    void this.update(losers).then(() => {
      this.isShedding = false;
      if (codeCount() !== before) this.shed();
    });
  }

  /** As many of `nextToLose` as make room. */
  private takeLosers(): FileRef[] {
    const losers: FileRef[] = [];
    for (let excess = -this.room, file; excess > 0 && (file = this.nextToLose.pop());) {
      const codeCount = this.roots.get(file.root)?.index.summaryOf(file.path)?.codeCount ?? 0;
      if (codeCount > 0) losers.push(file);
      excess -= codeCount;
    }
    return losers;
  }

  /** The one with the most names and messages comes last. */
  private richestFiles(): FileRef[] {
    const files = [...this.roots.values()]
      .flatMap(({ root, index }) => Array.from(index.files.values(), ({ path, summary }) => ({ root, path, summary })))
      .filter(({ summary }) => summary.codeCount > 0)
      .sort((a, b) => b.summary.codeCount - a.summary.codeCount);
    const richest = files.slice(0, Math.ceil(files.length * SHARE_CHOSEN_AHEAD));
    return richest.map(({ root, path }) => ({ root, path })).reverse();
  }
}
