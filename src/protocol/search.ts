import type { FaqHit } from './faq';
import type { LineRange, PassageKind } from './passage';

export type Ranker = 'mv-lstm' | 'candidates' | 'keywords';

export interface SearchRequest {
  query: string;
  /** Default 10. */
  limit?: number;
  /** The query has no operators. */
  literal?: boolean;
  /** Default `mv-lstm`. */
  ranker?: Ranker;
  /** The query is being typed, so its last word may be unfinished. */
  typing?: boolean;
  /** Applied as well as the query's own operators. */
  filters?: Filters;
}

export interface Filters {
  kinds?: PassageKind[];
  languages?: string[];
  /** Globs over root-relative paths, as typed after `path:`. Each may be a list with commas. */
  include?: string[];
  exclude?: string[];
  /** Only this folder of this root; `path` is no glob, and is empty for the whole root. */
  folder?: { root: string; path: string };
}

export interface SearchResponse {
  query: string;
  hits: Hit[];
  /** The FAQ entry that answers the query, if one is likely to. Its passages stay among the hits. */
  answer: FaqHit | null;
  /** Without an answer: the FAQ entry that may be one, to be offered as the closest question and no more. */
  closest?: FaqHit;
  /** Nothing matches well. */
  weak: boolean;
  tookMs: number;
  /** A higher limit would give further hits. */
  more: boolean;
  /** Sentences for the user on how the query was read, such as a relaxed phrase or a corrected typo. */
  notes: string[];
  /** Set when indexing has ended without a single passage: sentences for the user on why that may be. */
  noPassages?: string;
  /** The query without its filters, if it has any. */
  unfiltered?: string;
}

export interface Place {
  /** A workspace folder: an absolute path, or a URI where it is not on disk. */
  root: string;
  /** Relative to `root`, with `/`. */
  path: string;
  /** A notebook cell's index; lines then count within the cell. */
  cell?: number;
  /** 1-based and inclusive. */
  startLine: number;
  endLine: number;
}

export interface Hit extends Place {
  kind: PassageKind;
  language: string;
  title: string;
  trail: string[];
  text: string;
  /** Comparable only within one response. */
  score: number;
  matches: Match[];
  /** The places of identical passages folded into this one. */
  alsoAt: Place[];
  context?: HitContext;
}

/** A few lines of what a hit speaks of: the code under a comment, or the example or list after a paragraph. */
export interface HitContext extends LineRange {
  language: string;
  /** As the file has them now, without credentials and shared indentation. The engine fills it in after the search. */
  text: string;
  /** It goes on after `endLine`. */
  more: boolean;
  /** The query's terms that only these lines have, with their weights. The engine shows their place, and drops this. */
  sought?: [term: string, weight: number][];
}

/** A word of a hit's text that answered a word of the query. */
export interface Match {
  /** UTF-16 offsets into the hit's text; `end` is exclusive. */
  start: number;
  end: number;
  /** The 1-based place in the file. */
  line: number;
  column: number;
  queryWord: string;
  /** From 0 to 1. */
  strength: number;
}

/** A 1-based line of a file, or of a notebook's cell. */
export interface Cursor {
  root: string;
  path: string;
  line: number;
  cell?: number;
  /** The passage that was found there before. It is followed when it moves, or some of its words change. */
  passage?: { title: string; text: string };
}

export interface RelatedResponse extends SearchResponse {
  /** The passage that the hits are related to, where it is now. */
  source: Cursor;
}

/** The request that gave a hit. */
export interface ExplainRequest extends SearchRequest {
  /** In place of the query. */
  relatedTo?: Cursor;
}

/** Why a passage was found, and why it ranks where it does. */
export interface Explanation extends Interactions {
  /** The query's words, without filler. */
  meetings: Meeting[];
  /** What the hit's score is the sum of, the largest first. */
  scoreParts: { reason: string; points: number }[];
}

export interface Meeting {
  queryWord: string;
  /** `same`: the passage has the word, in some form. `similar`: the model took another word for it. */
  how: 'same' | 'similar' | 'none';
  passageWord?: string;
  /** Absent for the passage's text. */
  where?: 'title' | 'code' | 'file name' | 'path or headings';
}

/** The model's interaction matrix for one query and one passage. */
export interface Interactions {
  queryWords: string[];
  passageWords: string[];
  /** A row for each query word, a column for each passage word. */
  similarities: number[][];
  /** The cells that pooling kept. */
  pooled: { row: number; column: number }[];
  /** Each query word's weight in the model; they sum to 1. */
  weights: number[];
}
