import type { PassageIndex } from '../index/passageIndex';
import { grouped } from '../common/counted';
import { GlossError, messageOf } from '../common/errors';
import { contentHash, trustedStamp } from './indexing/fingerprint';
import type { Parser } from './parsing/parser';
import type { RootFiles } from './indexing/rootFiles';
import type { Sources } from './sources';

/** Brings one file up to date: it is read, and parsed only if its text differs from what is indexed. */
export class FileIndexer {
  parsedCount = 0;
  /** A file did not fit. Until `retry`, new files are refused unread. */
  isFull = false;
  /** Why no file can be parsed. Until `retry`, none is tried. */
  failure: GlossError | undefined;
  readonly overLimit: string;

  constructor(
    private readonly index: PassageIndex,
    private readonly parser: Parser,
    private readonly mostPassages: number,
  ) {
    this.overLimit = `The index is at its limit of ${grouped(mostPassages)} passages. Choose the folders to include, or exclude some.`;
  }

  retry(): void {
    this.isFull = false;
    this.failure = undefined;
  }

  /** Never rejects. `isCurrent` turns false when the file was dropped meanwhile. */
  async update(sources: Sources, files: RootFiles, path: string, isCurrent: () => boolean): Promise<void> {
    try {
      if (isCurrent() && !this.failure) await this.readAndParse(sources, files, path, isCurrent);
    } catch (error) {
      if (error instanceof GlossError) this.failure = error;
      else if (isCurrent()) files.replace(path, { problem: `It could not be indexed: ${messageOf(error)}` });
    }
  }

  private async readAndParse(
    sources: Sources,
    files: RootFiles,
    path: string,
    isCurrent: () => boolean,
  ): Promise<void> {
    const { root } = files;
    // No stamp goes with this, so the next refresh tries again.
    const refuse = (): void => files.replace(path, { problem: this.overLimit });
    if (this.isFull && !this.index.has(root, path)) return refuse();

    const readAtMs = Date.now();
    const read = await sources.read({ root, path });
    if (!isCurrent()) return;
    if (read.kind === 'gone') return files.forget(path);
    const stamp = trustedStamp(read.stamp, readAtMs);
    if (read.kind === 'skipped') return files.replace(path, { stamp, problem: read.reason });

    const state = { stamp, hash: contentHash(read.file), unsaved: read.unsaved };
    const known = files.slotOf(path)!.state;
    if (known.hash === state.hash) {
      // A sent text that equals the disk's is no secret, and one that was saved since is none any more.
      if (read.unsaved && !known.unsaved) return;
      return files.update(path, read.unsaved ? known : { ...state, problem: known.problem });
    }

    const { prepared, problem } = await this.parser.parse(read.file);
    if (!isCurrent()) return;
    this.parsedCount++;
    const others = this.index.passageCount - this.index.passageCountOf(root, path);
    if (others + (prepared?.passageCount ?? 0) <= this.mostPassages) {
      return files.replace(path, { ...state, problem }, prepared);
    }
    this.isFull = true;
    refuse();
  }
}
