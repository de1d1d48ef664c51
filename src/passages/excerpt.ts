import type { LineRange, PassageKind } from '../protocol/passage';
import { maskCredentials } from '../text/credentials';
import { credentialOptionsOf } from './code/languages';
import { shownLines } from './documents/markup/shownLines';
import { cellText } from './documents/notebookCells';
import type { SourceFile } from './read';

const MOST_LINES = 8;
const MOST_LINE_LENGTH = 200;
/** A line may be part of a credential that began earlier, such as a private key. */
const LINES_READ_BEFORE = 60;

/** A few of a file's lines as they may be shown: credentials masked, and without the indentation that they share. */
export function excerptOf(
  file: SourceFile,
  { startLine, endLine, cell, language, kind }: LineRange & { cell?: number; language: string; kind?: PassageKind },
): (LineRange & { text: string; more: boolean }) | undefined {
  const text = cell === undefined ? file.text : cellText(file.text, cell);
  const lastLine = Math.min(endLine, startLine + MOST_LINES - 1);
  const firstRead = Math.max(1, startLine - LINES_READ_BEFORE);
  // One line more, since a value may show only there what it is.
  const read = text.split(/\r\n?|\n/, lastLine + 1).slice(firstRead - 1);
  // A comment speaks of the markup itself.
  const shown = kind === 'doc' || kind === 'faq' ? shownLines(read.join('\n'), language) : read.join('\n');
  const masked = maskCredentials(shown, credentialOptionsOf(language)).split('\n');
  const lines = masked.slice(startLine - firstRead, lastLine - firstRead + 1).map((line) => line.trimEnd());
  while (lines.at(-1) === '') lines.pop();
  if (lines.length === 0) return undefined;
  const indent = Math.min(...lines.filter(Boolean).map((line) => line.search(/\S/)));
  return {
    startLine,
    endLine: startLine + lines.length - 1,
    text: lines.map((line) => shortened(line.slice(indent))).join('\n'),
    more: endLine > lastLine,
  };
}

function shortened(line: string): string {
  // A cut must not leave half of a surrogate pair.
  return line.length > MOST_LINE_LENGTH ? `${line.slice(0, MOST_LINE_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : line;
}
