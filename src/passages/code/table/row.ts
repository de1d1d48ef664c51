import type { Grammar } from '../outline/grammars';
import type { Span } from '../outline/outline';

/** All that Gloss knows of a source language. A new language is one more of these, in any list of this folder. */
export interface LanguageRow {
  /** VS Code's id for it. */
  id: string;
  /** These three are lists that white space separates. See `CodeLanguage`. */
  extensions?: string;
  fileNames?: string;
  shebangs?: string;
  /** The language that a file is really in, where two share an extension. */
  lookalike?(text: string): string | undefined;
  syntax: Syntax;
  /** Without these or a grammar, comments have no titles and nothing is declared. */
  lines?: LineRules;
  /** With one, `lines` serve only the files that the parser should not be given, or fails on. */
  grammar?: Grammar;
  directives?: DirectiveRule[];
  /**
   * What its files hold, if not a program. In `data` the symbols are the keys that are settings, and in `styles` the
   * functions. Neither has messages.
   */
  content?: 'data' | 'styles';
  /** A word without quotes is text, as in a shell, and so may be a password. */
  bareWords?: boolean;
}

/** Statements that set a setting or add a route. Each is a symbol, even within a function. */
export interface DirectiveRule {
  /** A quick test of whether a file may have any. */
  when(path: string, text: string): boolean;
  /** Regex sources for how their lines start. The group that matches is the name. */
  names: string[];
  /** The dots in a name part it from what it is a member of. */
  isDotted?: boolean;
  /** Deeper lines below it are not part of it. */
  isOneLine?: boolean;
}

/** Just enough of a language to tell its comments and strings from text that looks like one. */
export interface Syntax {
  /** Regex sources for whole comments that have one of the usual markers: `//`, `/*`, `#`, `--`, `{-`, `"""`. */
  comments?: string[];
  /** A regex source for any other marker of a comment that runs to the end of its line. */
  line?: string;
  /** Any other markers around a comment, as they are written. Of two that start alike, the longer comes first. */
  blocks?: [open: string, close: string][];
  /** Which of `line` and `blocks` start a comment for a documentation tool. */
  docMarkers?: string[];
  /** Markers of a comment that documents the module around it, and not what follows. */
  innerMarkers?: string[];
  /** Block comments may hold block comments. */
  nests?: boolean;
  /** A comment in quotes documents what it stands in, and not what follows. */
  docstrings?: boolean;
  /** A comment right below a declaration's first line documents it. */
  helpFollows?: boolean;
  /** Regex sources for strings, and for all else in which a comment marker means nothing. */
  literals: string[];
  /** A regex source for what announces a here-document. Its group `heredoc` is the word that ends the text. */
  heredoc?: string;
  /** Strings with only white space between them are one. */
  joinsAdjacent?: boolean;
  /** A string is a message only where the code before it matches this. Elsewhere it is data. */
  messagesFollow?: RegExp;
  /** The language of the script that a literal of several lines holds, if it holds one. */
  embeds?(text: string, literal: Span): string | undefined;
}

/** How a line that declares something starts. Each regex source has the name as its only group. */
export interface LineRules {
  /** Reaches to the next section, however its lines are indented. */
  section?: string[];
  type?: string[];
  function?: string[];
  /** Gives titles, but is no symbol, since many files open the same one. */
  namespace?: string[];
  value?: string[];
  /** A line that starts so goes on with the head of the declaration above it, if it is indented alike. */
  continuation?: RegExp;
  /** A sticky pattern for a type at the margin with the name on the next line, up to the name's bracket. */
  nameBelow?: RegExp;
  /** A name keeps its dots and spaces. */
  verbatim?: boolean;
  ignoresCase?: boolean;
  /** A function's body need not be indented, so the function reaches to the next one. */
  unindented?: boolean;
}
