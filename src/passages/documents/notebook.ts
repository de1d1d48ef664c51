import type { AnswerBlock, FaqEntry, LineRange, ParsedFile, Passage } from '../../protocol/passage';
import type { DocumentBlock, Document } from './blocks';
import { readCode } from '../code/readCode';
import { passagesOf, type DocumentFile } from './document';
import type { Prose } from '../prose/prose';
import { languageOfName } from '../languages';
import readMarkdown from './markdown/markdown';
import { type NotebookCell, sourceOf } from './notebookCells';

interface Notebook {
  cells?: (NotebookCell | null)[];
  metadata?: { language_info?: { name?: string }; kernelspec?: { language?: string } };
}

/** Reads the Markdown cells as one document, so that a heading titles the cells after it, and the comments of the rest. */
export default async function readNotebook(json: string, file: DocumentFile): Promise<ParsedFile> {
  let notebook: Notebook | null;
  try {
    notebook = json.trim() ? JSON.parse(json) : { cells: [] };
  } catch {
    return refused('It is not valid JSON, as a notebook must be. Look for a merge conflict, or a missing end.');
  }
  if (!Array.isArray(notebook?.cells)) return refused('It has no list of cells. Save it as a notebook of format 4.');
  const kernel = notebook.metadata?.language_info?.name ?? notebook.metadata?.kernelspec?.language ?? 'python';
  const document: Document = { blocks: [], duplicateMarks: [], generated: false };
  const comments: Passage[] = [];
  const problems: string[] = [];
  /** The code cells that follow a Markdown block, by that block's last line. */
  const codeAfter = new Map<number, AnswerBlock[]>();

  for (const [cell, content] of notebook.cells.entries()) {
    const text = sourceOf(content);
    if (content?.cell_type === 'markdown') {
      const { blocks, duplicateMarks } = readMarkdown(text);
      for (const block of blocks) document.blocks.push(movedBlock(block, cell * LINES_A_CELL));
      for (const line of duplicateMarks) document.duplicateMarks.push(line + cell * LINES_A_CELL);
    } else if (content?.cell_type === 'code' && text.trim()) {
      const lineBefore = document.blocks.at(-1)?.endLine ?? 0;
      if (!codeAfter.has(lineBefore)) codeAfter.set(lineBefore, []);
      codeAfter.get(lineBefore)!.push(codeBlockOf(text, cell));
      const language = languageOfName(String(content.metadata?.vscode?.languageId ?? kernel));
      if (!language) continue;
      const parsed = await readCode({ path: file.path, text, language, code: file.code });
      for (const passage of parsed.passages) comments.push({ ...passage, cell });
      problems.push(...parsed.problems);
    }
  }

  const { passages, faqEntries } = passagesOf(document, { ...file, language: 'markdown' });
  return {
    passages: [...passages.map(passageInCell), ...comments].sort((a, b) => (a.cell ?? 0) - (b.cell ?? 0)),
    faqEntries: faqEntries.map((entry) => entryInCell(entry, codeAfter)),
    generated: false,
    problems,
  };
}

function refused(problem: string): ParsedFile {
  return { passages: [], faqEntries: [], generated: false, problems: [problem] };
}

/**
 * While the cells are read as one document, line `n` of cell `c` is numbered `c * LINES_A_CELL + n`. The gap keeps a
 * passage from spanning two cells, and a division gives the cell back.
 */
const LINES_A_CELL = 2 ** 26;

function moved<T extends LineRange>(range: T, lines: number): T {
  return { ...range, startLine: range.startLine + lines, endLine: range.endLine + lines };
}

function movedText<T extends LineRange & Prose>(text: T, lines: number): T {
  return { ...moved(text, lines), anchors: text.anchors.map((value, at) => (at % 3 === 1 ? value + lines : value)) };
}

function movedBlock(block: DocumentBlock, lines: number): DocumentBlock {
  return { ...movedText(block, lines), codeLines: block.codeLines && moved(block.codeLines, lines) };
}

function cellOf(line: number): number {
  return Math.floor(line / LINES_A_CELL);
}

/** A context counts its lines in the passage's cell, so one that lies in another cell is dropped. */
function passageInCell({ context, ...passage }: Passage): Passage {
  const cell = cellOf(passage.startLine);
  const lines = -cell * LINES_A_CELL;
  const isInCell = context && cellOf(context.startLine) === cell && cellOf(context.endLine) === cell;
  return { ...movedText(passage, lines), cell, ...(isInCell && { context: moved(context, lines) }) };
}

function codeBlockOf(source: string, cell: number): AnswerBlock {
  const text = source.replace(/\r\n?/g, '\n').trimEnd();
  return { kind: 'code', spans: [{ text }], startLine: 1, endLine: text.split('\n').length, cell };
}

/** An answer may go on in later cells. The entry's lines are those in the question's cell. */
function entryInCell(entry: FaqEntry, codeAfter: Map<number, AnswerBlock[]>): FaqEntry {
  const cell = cellOf(entry.startLine);
  const endLine = entry.answer.findLast((block) => cellOf(block.endLine) === cell)?.endLine ?? entry.startLine;
  const codeBelow = (line: number, next?: AnswerBlock): AnswerBlock[] =>
    next && next.startLine <= line ? [] : (codeAfter.get(line) ?? []);
  const answer = [
    ...codeBelow(entry.startLine, entry.answer[0]),
    ...entry.answer.flatMap((block, at) => [
      { ...moved(block, -cellOf(block.startLine) * LINES_A_CELL), cell: cellOf(block.startLine) },
      ...codeBelow(block.endLine, entry.answer[at + 1]),
    ]),
  ];
  return { ...entry, cell, answer, startLine: entry.startLine % LINES_A_CELL, endLine: endLine % LINES_A_CELL };
}
