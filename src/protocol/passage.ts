export type PassageKind = 'comment' | 'doc' | 'faq';

/** All that Gloss keeps of one file's text. */
export interface ParsedFile {
  passages: Passage[];
  faqEntries: FaqEntry[];
  /** The file says that a tool wrote it. */
  generated: boolean;
  /** Why part of the file could not be read; empty when all of it was. */
  problems: string[];
}

/** A comment block, docstring or stretch of prose, short enough for the model to read whole. */
export interface Passage {
  kind: PassageKind;
  /** A VS Code language id, such as `typescript` or `markdown`. */
  language: string;
  /** The symbol it documents, its heading, or its FAQ question; empty when it has none. */
  title: string;
  /** The headings or symbols that enclose the title, outermost first, without the title itself. */
  trail: string[];
  /** The prose, without comment markers or markup. */
  text: string;
  /** 1-based and inclusive. In a notebook, lines count within the cell. */
  startLine: number;
  endLine: number;
  cell?: number;
  /**
   * Where `text` lies in the file: flat triples of an offset into `text` and the 1-based line and UTF-16 column of
   * that character, by rising offset. The first is at offset 0, and text runs on in the file until the next.
   */
  anchors: number[];
  /** Example code that belongs to the passage. Keywords find it; the model does not read it. */
  example?: string;
  /** For a passage of a FAQ answer, its entry's index in `faqEntries`. */
  faqEntry?: number;
}

/** A question and its whole answer. An unanswered question has no passages. */
export interface FaqEntry {
  question: string;
  language: string;
  trail: string[];
  /** From the question to the end of the answer, 1-based and inclusive. */
  startLine: number;
  endLine: number;
  cell?: number;
  answer: AnswerBlock[];
  /** A comment in the document says that this question repeats another on purpose. */
  duplicateAllowed: boolean;
}

/** A block of an answer, the same for every markup, so that showing it never takes HTML. */
export interface AnswerBlock {
  kind: 'paragraph' | 'heading' | 'item' | 'code';
  spans: AnswerSpan[];
  startLine: number;
  endLine: number;
}

export interface AnswerSpan {
  text: string;
  style?: 'code' | 'strong' | 'emphasis';
  /** A link's target as written. Whoever shows it decides whether it is safe to follow. */
  href?: string;
}
