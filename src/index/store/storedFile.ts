import type { FaqEntry, Passage } from '../../protocol/passage';
import { linesOf, passageOf, PASSAGES_A_CHUNK } from './chunks';
import type { Part } from './part';

/** What a root adds up over its files. */
export interface Counts {
  passageCount: number;
  /** Its symbols and messages. */
  codeCount: number;
  faqEntryCount: number;
  /** Its declarations with a comment, and those without. Tests, generated and vendored code count for neither. */
  documented: number;
  undocumented: number;
  /** The sum of its passages' lengths. */
  totalLength: number;
}

/** What is known of a file without decoding it. */
export interface FileSummary extends Counts {
  /** Those of its passages. */
  languages: string[];
}

/** A round of candidates reads about this many chunks, and the next keystroke's reads most of them again. */
const MOST_CHUNKS_KEPT = 128;
const inflated = new Map<string, string[]>();
let filesMade = 0;

/** One version of a file. It stays the same object when it moves to another part. */
export class StoredFile {
  /** Its passages have consecutive slots in this part, and its chunks are consecutive too. */
  part!: Part;
  /** Among the part's files. */
  number = 0;
  firstSlot = 0;
  firstChunk = 0;
  private readonly id = filesMade++;

  constructor(
    readonly path: string,
    readonly summary: FileSummary,
  ) {}

  get chunkCount(): number {
    return Math.ceil(this.summary.passageCount / PASSAGES_A_CHUNK) + Number(this.summary.faqEntryCount > 0);
  }

  passage(position: number): Passage {
    return passageOf(this.lines(Math.floor(position / PASSAGES_A_CHUNK))[position % PASSAGES_A_CHUNK]);
  }

  faqEntries(): FaqEntry[] {
    return this.summary.faqEntryCount > 0 ? JSON.parse(this.lines(this.chunkCount - 1)[0]) : [];
  }

  private lines(chunk: number): string[] {
    const key = `${this.id} ${chunk}`;
    let lines = inflated.get(key);
    if (!lines) {
      if (inflated.size === MOST_CHUNKS_KEPT) inflated.delete(inflated.keys().next().value!);
      inflated.set(key, (lines = linesOf(this.part.record('chunks', this.firstChunk + chunk))));
    }
    return lines;
  }
}
