import type { PreparedFile } from '../../index/build/prepare';
import type { Model } from '../../model/model';
import type { SourceFile } from '../../passages/read';

/** Turns texts into what the index takes. */
export interface Parser {
  /** How much work, by `weightOf`, keeps it busy. */
  readonly capacity: number;
  /** About this many bytes are on their way. */
  expect(bytes: number): void;
  /** Rejects only when no file at all can be parsed. */
  parse(file: SourceFile): Promise<ParseResult>;
  /** Parses that are under way may never settle. */
  close(): Promise<void>;
}

export interface ParseResult {
  /** Absent when the whole file is skipped. */
  prepared?: PreparedFile;
  /** Why the file, or part of it, is left out. */
  problem?: string;
  /** The problem may be the machine's, so the file is tried again at the next start. */
  isTransient?: boolean;
}

/** A class does not cross to another thread, so the word pieces go as their vocabulary. */
export type PlainModel = Omit<Model, 'pieces'> & { vocabulary: string };

export type ParseReply = { type: 'ready' } | { type: 'parsed'; result: ParseResult; memory: number };

/** What one worker is given ahead: enough that it never waits, and little enough that an edit soon gets its turn. */
export const WORKER_SHARE = 256 * 1024;
const WEIGHT_OF_EMPTY_FILE = 4 * 1024;

export function weightOf(size: number): number {
  return Math.min(size + WEIGHT_OF_EMPTY_FILE, WORKER_SHARE);
}
