import type { CodeOutline } from './outline/outline';
import type { Scopes } from './outline/scopes';
import type { SourceText } from './sourceText';
import type { LanguageRow } from './table/row';

/** A source file with all that its comments, symbols and messages are made from. */
export interface OutlinedFile {
  path: string;
  language: string;
  row: LanguageRow;
  source: SourceText;
  outline: CodeOutline;
  scopes: Scopes;
  commentStarts: number[];
}
