import type { AnswerBlock } from './passage';
import type { Filters, Hit } from './search';

/** A whole FAQ entry: its title is the question, and its lines run from the question to the end of the answer. */
export interface FaqHit extends Hit {
  /** Empty for a question without an answer. */
  blocks: AnswerBlock[];
  /** The first line of the paragraph that matches best. */
  bestLine: number;
  /** In a notebook, the cell of that line. */
  bestCell?: number;
}

export interface FaqRequest {
  /** Never read for operators. */
  query: string;
  /** How many related entries to give. */
  limit?: number;
  filters?: Pick<Filters, 'kinds' | 'include' | 'exclude' | 'folder'>;
}

export interface FaqResponse {
  query: string;
  /** Null unless the best entry is likely to be right. */
  answer: FaqHit | null;
  /** The closest entries, best first, without `answer`. */
  related: FaqHit[];
  /** There is no answer, but the first related entry may well be one. */
  unsure?: boolean;
  tookMs: number;
  /** How many entries the workspace has; 0 if it has no FAQ. */
  entryCount: number;
}

/** Two entries that ask the same thing. */
export interface FaqDuplicate {
  entries: [FaqHit, FaqHit];
  score: number;
  /** They only seem to: worth a look, and no reason to fail a build. */
  likely: boolean;
}

/** What an author should know about one question of the document they are editing. */
export interface QuestionAdvice {
  /** 1-based. */
  line: number;
  question: string;
  /** Another place that already answers it well. */
  coveredBy?: Hit;
  /** An entry that asks the same thing. */
  duplicateOf?: Hit;
  /** It only seems to. */
  likely?: boolean;
}
