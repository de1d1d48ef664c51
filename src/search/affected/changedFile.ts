import type { PassageRef } from '../../index/passageRef';
import { Selection } from '../../index/selection';
import { Origin, originOfFile } from '../../index/traits';
import type { Change } from '../../protocol/affected';
import type { FileRef } from '../../protocol/engine';
import type { LineRange, Passage } from '../../protocol/passage';
import { isCode } from '../rank/priors';
import type { Searcher } from '../searcher';

/** A file that a diff changes. */
export interface ChangedFile extends FileRef {
  edits: Edit[];
  /** Absent for a document, whose edits only say which of its passages were seen to. */
  code?: { before: Passage[]; after: Passage[]; linesAfter: string[] };
}

export type ChangedCode = Required<ChangedFile>;

/** Lines that took the place of others. Either list may be empty. */
export interface Edit {
  /** Where it starts on each side, from 1. */
  oldLine: number;
  newLine: number;
  removed: string[];
  added: string[];
}

/** The workspace as it is after the changes. */
export interface Surroundings {
  searcher: Searcher;
  /** Empty for a file that cannot be read. */
  textOf(file: FileRef): Promise<string>;
  /** The indexed files that are no documents. */
  codeFiles(): FileRef[];
}

const NOT_KEPT_UP = Origin.changelog | Origin.generated | Origin.vendored;

/** Tests and copies of other code say nothing of what the product offers. */
export function isProductCode({ path }: FileRef): boolean {
  return originOfFile(path) === 0;
}

/** The comments and docs that should tell of the code as it is, less those that the diff edited. */
export function unreviewedProse({ index }: Searcher, files: ChangedFile[]): Selection {
  const prose = Selection.where(index, {
    file: () => true,
    traits: (traits) => !isCode(traits) && (traits.origin & NOT_KEPT_UP) === 0,
    language: () => true,
  });
  const editedIn = ({ root, path, edits }: ChangedFile): PassageRef[] =>
    index.passagesOf(root, path).filter((passage) => {
      const lines = ownLines(passage.read());
      return edits.some((edit) => touches(edit, lines));
    });
  return prose.without(files.flatMap(editedIn));
}

/** A paragraph's example is a part of it. The code under a comment is not. */
export function ownLines({ kind, startLine, endLine, context }: Passage): LineRange {
  return { startLine, endLine: kind === 'comment' ? endLine : Math.max(endLine, context?.endLine ?? 0) };
}

export function changeAt({ root, path }: FileRef, { newLine, added }: Edit, summary: string): Change {
  const startLine = Math.max(1, newLine);
  return { root, path, startLine, endLine: startLine + Math.max(0, added.length - 1), summary };
}

/** The declarations around a line, innermost first. */
export function declarationsAt(passages: Passage[], line: number): Passage[] {
  const size = ({ context }: Passage): number => context!.endLine - context!.startLine;
  return passages
    .filter(({ declares, context }) => declares && context && context.startLine <= line && line <= context.endLine)
    .sort((a, b) => size(a) - size(b));
}

function touches({ newLine, added }: Edit, { startLine, endLine }: LineRange): boolean {
  // Lines that were only removed lay just before `newLine`.
  return added.length > 0
    ? newLine <= endLine && startLine < newLine + added.length
    : startLine < newLine && newLine <= endLine;
}
