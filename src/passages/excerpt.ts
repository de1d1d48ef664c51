import type { LineRange, PassageKind } from '../protocol/passage';
import type { HitContext } from '../protocol/search';
import { maskCredentials } from '../text/credentials';
import { terms } from '../text/terms';
import { credentialOptionsOf } from './code/languages';
import { shownLines } from './documents/markup/shownLines';
import { cellText } from './documents/notebookCells';
import type { SourceFile } from './read';

const LINE_BREAK = /\r\n?|\n/;
const MOST_LINES = 8;
const MOST_LINE_LENGTH = 200;
/** A line may be part of a credential that began earlier, such as a private key. */
const LINES_READ_BEFORE = 60;

/** Of a longer body or example, no more is looked through for the query's words. */
const MOST_LINES_SOUGHT = 2000;

interface Stretch extends LineRange, Pick<HitContext, 'language' | 'sought'> {
  cell?: number;
  kind?: PassageKind;
}

/** A few of a file's lines as they may be shown: credentials masked, and without the indentation that they share. */
export function excerptOf(
  file: SourceFile,
  stretch: Stretch,
): (LineRange & { text: string; more: boolean }) | undefined {
  const { endLine, cell, language, kind } = stretch;
  const text = cell === undefined ? file.text : cellText(file.text, cell);
  const startLine = firstLineToShow(text, stretch);
  const lastLine = Math.min(endLine, startLine + MOST_LINES - 1);
  const firstRead = Math.max(1, startLine - LINES_READ_BEFORE);
  // One line more, since a value may show only there what it is.
  const read = text.split(LINE_BREAK, lastLine + 1).slice(firstRead - 1);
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

/** The first line that has the most of what is sought, unless the stretch's own first lines hold it. */
function firstLineToShow(text: string, { startLine, endLine, sought }: Stretch): number {
  if (!sought || endLine - startLine < MOST_LINES) return startLine;
  const lines = text.split(LINE_BREAK, Math.min(endLine, startLine + MOST_LINES_SOUGHT)).slice(startLine - 1);
  const weights = lines.map((line) => {
    const has = new Set(terms(line.slice(0, MOST_LINE_LENGTH)).map((term) => term.text));
    return sought.reduce((sum, [term, weight]) => (has.has(term) ? sum + weight : sum), 0);
  });
  const best = weights.indexOf(Math.max(...weights));
  return best < MOST_LINES ? startLine : startLine + best;
}

function shortened(line: string): string {
  // A cut must not leave half of a surrogate pair.
  return line.length > MOST_LINE_LENGTH ? `${line.slice(0, MOST_LINE_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : line;
}
