/**
 * A `symbol` is a declaration that has no comment, or a test's title. A `message` is a string that reads as language.
 * A documented declaration is one `comment`.
 */
export type PassageKind = 'comment' | 'doc' | 'faq' | 'symbol' | 'message';

/** All that Gloss keeps of one file's text. */
export interface ParsedFile {
  passages: Passage[];
  faqEntries: FaqEntry[];
  /** The file says that a tool wrote it. */
  generated: boolean;
  /** Its front matter gives a date, as a blog post's does. */
  dated?: boolean;
  /** Why part of the file could not be read; empty when all of it was. */
  problems: string[];
}

/** A comment, a stretch of prose, a declaration or a message, short enough for the model to read whole. */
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
  /** The name that is declared: on a symbol, and on the comment that documents a declaration. */
  declares?: string;
  /** It is a symbol that says what a test checks. */
  testTitle?: true;
  /** It stands in or on a test, in a file that is not only tests. */
  inTest?: true;
  /**
   * Words that find the passage, but that the model does not read and the cache does not hold as text: example code,
   * the words of a declaration's body, a page's aliases.
   */
  keywords?: string;
  /**
   * The lines that it speaks of: the declaration or statement under a comment, the code of a symbol or message, or the
   * example or list after a paragraph.
   */
  context?: LineRange;
  /** For a passage of a FAQ answer, its entry's index in `faqEntries`. */
  faqEntry?: number;
}

/** 1-based and inclusive. In a notebook, lines count within the cell. */
export interface LineRange {
  startLine: number;
  endLine: number;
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
  /** A `header` is a table's first row, which labels its columns. */
  kind: 'paragraph' | 'heading' | 'item' | 'code' | 'header' | 'row';
  spans: AnswerSpan[];
  /** How many list items it lies in; absent for none. */
  depth?: number;
  /** Of an item in a numbered list. */
  number?: number;
  startLine: number;
  endLine: number;
  cell?: number;
}

export interface AnswerSpan {
  text: string;
  style?: 'code' | 'strong' | 'emphasis';
  /** A link's target as written. Whoever shows it decides whether it is safe to follow. */
  href?: string;
  /** In a table's row, from 0. What parts two cells has none. */
  column?: number;
}
