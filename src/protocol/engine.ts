import type { FaqDuplicate, FaqHit, FaqResponse, QuestionAdvice } from './faq';
import type { Explanation, Place, SearchRequest, SearchResponse } from './search';

/**
 * All that the editor, the command line and the benchmark can ask of Gloss. Arguments and results are plain data, so
 * the engine can live in a worker. Queries answer from what is indexed so far, and fail with a `GlossError`.
 */
export interface Engine {
  /** Applies new settings. Call `refresh` after it. */
  configure(settings: EngineSettings): Promise<void>;
  /** Brings the index up to date with the files. With `rebuild`, nothing cached is trusted. */
  refresh(options?: { rebuild?: boolean }): Promise<IndexReport>;
  /** Files or folders were created, changed or deleted. Resolves once the index shows it. */
  filesChanged(files: FileRef[]): Promise<void>;
  /** Text that stands in for the disk's: an unsaved editor, or a file of another scheme. It is never cached. */
  setTexts(texts: FileText[]): Promise<void>;
  /** Those of the paths that would count, by the settings and the .gitignore texts so far. A folder ends in `/`. */
  wanted(root: string, paths: string[]): Promise<string[]>;
  /** Files to index before the others, such as those open in the editor. */
  prioritize(files: FileRef[]): Promise<void>;
  /** Holds back indexing, and with it the calls that wait for it. Edits to a few files still go through. */
  setPaused(paused: boolean): Promise<void>;
  status(): Promise<EngineStatus>;
  skipped(): Promise<SkippedFile[]>;

  search(request: SearchRequest, signal?: AbortSignal): Promise<SearchResponse>;
  explain(request: SearchRequest, hit: Place & { text: string }): Promise<Explanation>;
  /** Other places that explain the same as the passage at a 1-based line. Null when no passage is there. */
  related(at: FileRef & { line: number; cell?: number }, limit?: number): Promise<SearchResponse | null>;

  askFaq(question: string, limit?: number, signal?: AbortSignal): Promise<FaqResponse>;
  faqEntries(): Promise<FaqHit[]>;
  faqDuplicates(): Promise<FaqDuplicate[]>;
  adviseOnQuestions(file: FileRef, signal?: AbortSignal): Promise<QuestionAdvice[]>;

  /** Writes what the cache lacks, and ends the workers. */
  close(): Promise<void>;
}

export interface EngineListener {
  onStatus?(status: EngineStatus): void;
  onLog?(level: 'info' | 'warning' | 'error', message: string): void;
}

export interface FileRef {
  root: string;
  /** Relative to `root`, with `/`. */
  path: string;
}

export interface FileText extends FileRef {
  /** Bytes are decoded as the disk's are. Null withdraws the text, or all texts in a folder. */
  text: string | Uint8Array | null;
}

export interface EngineSettings {
  /** Absolute paths. A URI is a root that is not on disk, whose files all come through `setTexts`. */
  roots: string[];
  /** Default: the user's cache folder. */
  cacheDir?: string;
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
  /** For files without a BOM, by VS Code's name for it. Default `utf8`. */
  encoding?: string;
  /** Watch the disk, for a host that has no watcher of its own. */
  watch?: boolean;
  /** Load the matcher after indexing rather than for the first query. */
  preloadMatcher?: boolean;
  /** Overrides for single roots. */
  perRoot?: Record<string, Pick<EngineSettings, 'include' | 'exclude' | 'faqInclude' | 'encoding'>>;
}

export interface EngineStatus {
  state: 'indexing' | 'paused' | 'ready' | 'failed';
  /** Progress of the indexing under way. */
  filesDone: number;
  filesTotal: number;
  passages: number;
  faqEntries: number;
  skipped: number;
  /** The language ids that have passages. */
  languages: string[];
  /** Rises whenever the index changes, so that shown results can be renewed. */
  revision: number;
  /** What runs the matcher; empty until the model is loaded. */
  backend: string;
  /** The workspace has more passages than the index takes. */
  overPassageLimit: boolean;
  /** Why the state is `failed`. */
  error?: string;
}

export interface IndexReport {
  files: number;
  /** The files not taken from the cache. */
  parsed: number;
  passages: number;
  skipped: SkippedFile[];
  tookMs: number;
}

export interface SkippedFile extends FileRef {
  reason: string;
}
