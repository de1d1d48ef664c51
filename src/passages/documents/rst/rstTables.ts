import type { DocumentBuilder } from '../blocks';
import { sliceLine, type Line } from '../../prose/prose';
import { isSignLine, type IndentedLine } from '../markup/lines';
import { readRstInline } from './rstInline';

/** Any more are read as part of the last. */
const MOST_COLUMNS = 40;

/** Reads the grid table or simple table that starts at a line, and returns the line after it. */
export function readRstTable(lines: IndentedLine[], start: number, document: DocumentBuilder): number | undefined {
  const { text, indent } = lines[start];
  const isGrid = /^\+-[-+]*\+$/.test(text);
  if (!isGrid && !/^==+ +=[= ]*$/.test(text)) return undefined;
  const columns = Array.from(text.matchAll(/=+/g), ({ index }) => index).slice(0, MOST_COLUMNS);
  let cells: Line[][] = [];
  let rows = 0;
  const endRow = (isHeader = false): void => {
    if (!cells.length) return;
    const texts = cells.map(readRstInline);
    document.addRow(texts, indent, isHeader && !rows);
    cells = [];
    rows++;
  };

  let at = start + 1;
  for (; at < lines.length && (isGrid ? /^[+|]/.test(lines[at].text) : isInSimpleTable(lines, at, indent)); at++) {
    const line = lines[at];
    if (!line.text) continue;
    if (/^[-+= ]+$/.test(line.text)) {
      const isClosing = !lines[at + 1]?.text;
      endRow(line.text.includes('=') && !isClosing);
      if (isClosing) return at + 1;
    } else {
      if (!isGrid && line.indent === indent) endRow();
      const parts = isGrid ? gridCells(line) : simpleCells(line, columns, line.indent - indent);
      parts.forEach((part, column) => {
        cells[column] ??= [];
        if (!isSignLine(part.text.replaceAll('+', ''))) cells[column].push(part);
      });
    }
  }
  endRow();
  return at;
}

/** One that was never closed ends at the text after it. */
function isInSimpleTable(lines: IndentedLine[], at: number, indent: number): boolean {
  const { text } = lines[at];
  return text ? lines[at].indent >= indent : Boolean(lines[at + 1]?.text);
}

function gridCells(line: Line): Line[] {
  const bars = Array.from(line.text.matchAll(/(?<!\S)\||\|(?!\S)/g), ({ index }) => index);
  return bars.length ? bars.map((bar, at) => sliceLine(line, bar + 1, bars[at + 1])) : [line];
}

function simpleCells(line: Line, columns: number[], shift: number): Line[] {
  const starts = columns
    .filter((column) => column - shift < line.text.length)
    // A word that runs over a column's edge stays whole.
    .map((column) => (column > shift ? line.text.lastIndexOf(' ', column - shift) + 1 : 0));
  return starts.map((from, at) => sliceLine(line, from, starts[at + 1]));
}
