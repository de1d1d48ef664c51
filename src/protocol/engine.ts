import type { AffectedRequest, AffectedResponse } from './affected';
import type { FaqDuplicate, FaqHit, FaqRequest, FaqResponse, QuestionAdvice } from './faq';
import type {
  Cursor,
  ExplainRequest,
  Explanation,
  Filters,
  Place,
  RelatedResponse,
  SearchRequest,
  SearchResponse,
} from './search';

/**
 * All that the editor, the command line and the benchmark can ask of Gloss. Arguments and results are plain data, so
 * the engine can live in a worker. Queries answer from what is indexed so far, and fail with a `GlossError`.
 */
export interface Engine {
  /** Applies new settings. Call `refresh` after it. */
  configure(settings: EngineSettings): Promise<void>;
  /** Brings the index up to date with the files. With `rebuild`, nothing cached is trusted. */
  refresh(options?: { rebuild?: boolean }): Promise<IndexReport>;
  /** The host heard that files or folders were created, changed or deleted. Resolves once the index shows it. */
  filesChanged(files: FileRef[]): Promise<void>;
  /** The host may have missed changes, so the next query starts a comparison with the disk. */
  lostTrack(): Promise<void>;
  /** Resolves once the index shows the texts in place of the saved ones. They are never cached. */
  setUnsaved(texts: UnsavedText[]): Promise<void>;
  /** Files to index before the others, such as those open in the editor. */
  prioritize(files: FileRef[]): Promise<void>;
  /** Holds back indexing, and with it the calls that wait for it. Edits to a few files still go through. */
  setPaused(paused: boolean): Promise<void>;
  status(): Promise<EngineStatus>;
  skipped(): Promise<SkippedFile[]>;

  /**
   * A query waits a moment for the last few edits. With `waitMs` it waits up to that long for all that is pending, a
   * comparison with the disk included: an agent cannot watch results improve, as a person can.
   */
  search(request: SearchRequest, signal?: AbortSignal, waitMs?: number): Promise<SearchResponse & Freshness>;
  explain(request: ExplainRequest, hit: Place & { text: string }): Promise<Explanation>;
  /** Other places that explain the same as the passage at a cursor. Null when no passage is there. */
  related(at: Cursor, limit?: number, filters?: Filters): Promise<RelatedResponse | null>;
  /** The comments and docs that a diff may have made wrong. It waits as `search` does. */
  affected(request: AffectedRequest, signal?: AbortSignal, waitMs?: number): Promise<AffectedResponse & Freshness>;

  askFaq(request: FaqRequest, signal?: AbortSignal, waitMs?: number): Promise<FaqResponse & Freshness>;
  faqEntries(): Promise<FaqHit[]>;
  faqDuplicates(): Promise<FaqDuplicate[]>;
  /** Waits for indexing to end or pause. */
  adviseOnQuestions(file: FileRef, signal?: AbortSignal): Promise<QuestionAdvice[]>;

  /** Writes what the cache lacks, and ends the workers. */
  close(): Promise<void>;
}

export interface Freshness {
  /** Why the answer may not reflect the files as they are. Absent when it does. */
  behind?: 'indexing' | 'paused';
}

export type LogLevel = 'info' | 'warning' | 'error';
export type Log = (level: LogLevel, message: string) => void;

/** What the engine needs of whoever runs it. */
export interface EngineHost {
  onStatus?(status: EngineStatus): void;
  onLog?: Log;
  /** Without them, a root that is a URI has no saved files. */
  virtualFiles?: VirtualFiles;
  /** A listing of a whole root that the host has made meanwhile. Without one, the engine makes its own. */
  listedAhead?(root: string): Promise<PackedListing | undefined>;
}

/** A root's files, in a form that crosses between threads quickly. */
export interface PackedListing {
  /** With a NUL between them. */
  paths: string;
  /** Each file's size, `mtimeMs` and `ctimeMs`. */
  stamps: Float64Array;
  skipped: SkippedFile[];
  unread: string[];
}

/** The files of roots that are not on disk. */
export interface VirtualFiles {
  /** Undefined when nothing is there. */
  stat(file: FileRef): Promise<{ isFolder: boolean; size: number } | undefined>;
  readFolder(folder: FileRef): Promise<{ name: string; isFolder: boolean }[]>;
  readFile(file: FileRef): Promise<Uint8Array>;
}

export interface FileRef {
  root: string;
  /** Relative to `root`, with `/`. */
  path: string;
}

export interface UnsavedText extends FileRef {
  /** Null once the edits are saved or discarded. */
  text: string | null;
}

export interface EngineSettings {
  /** Absolute paths. A URI is a root that is not on disk, and is read through the host. */
  roots: string[];
  /** Default: the user's cache folder. */
  cacheDir?: string;
  /** Names a host that keeps one index of a root whatever its settings, so that a new exclude clears it. */
  cacheOwner?: string;
  /** Default: the shipped model. */
  modelDir?: string;
  /** An installed @tensorflow/tfjs-node to run the matcher on. */
  tensorflowDir?: string;
  /** Globs over root-relative paths. With any `include`, only those files count. */
  include?: string[];
  exclude?: string[];
  /** Globs of further files to read as FAQs. */
  faqInclude?: string[];
  /** Globs to language ids, as in VS Code's `files.associations`. */
  associations?: Record<string, string>;
  /** The associations were typed for Gloss, so one that it cannot follow is an error. */
  checkAssociations?: boolean;
  /** False leaves out symbols and messages. Default true. */
  code?: boolean;
  /** For files without a BOM, by VS Code's name for it. Default `utf8`. */
  encoding?: string;
  /** By language id, or `*` for the rest; these go before `encoding`. As in VS Code, an unknown name means UTF-8. */
  editorEncodings?: Record<string, string>;
  /**
   * For an engine that stays: watch all of the disk that counts, or only the roots and their ignore rules where the
   * host reports the rest. Either way, queries start comparisons with the disk.
   */
  watch?: 'all' | 'rules';
  /** Load the matcher after indexing rather than for the first query. */
  preloadMatcher?: boolean;
  /** Overrides for single roots. */
  perRoot?: Record<string, Pick<EngineSettings, 'include' | 'exclude' | 'faqInclude' | 'encoding' | 'editorEncodings'>>;
}

export interface EngineStatus {
  state: 'indexing' | 'paused' | 'ready' | 'failed';
  /** Progress of the indexing under way. */
  filesDone: number;
  filesTotal: number;
  passages: number;
  faqEntries: number;
  skipped: number;
  unread: UnreadType[];
  /** The language ids that have passages. */
  languages: string[];
  /** Rises whenever the index changes, so that shown results can be renewed. */
  revision: number;
  /** What runs the matcher; empty until the model is loaded. */
  backend: string;
  /** What is left out because the workspace has more passages than the index takes: some names and messages, or files. */
  overPassageLimit: false | 'names' | 'files';
  /** Why the state is `failed`. */
  error?: string;
}

export interface IndexReport {
  files: number;
  /** The files not taken from the cache. */
  parsed: number;
  passages: number;
  skipped: SkippedFile[];
  unread: UnreadType[];
  tookMs: number;
}

export interface SkippedFile extends FileRef {
  reason: string;
}

/** Files that count, but that Gloss has no reader for. */
export interface UnreadType {
  /** An extension with its dot, or the name of a file that has none. */
  type: string;
  files: number;
}
