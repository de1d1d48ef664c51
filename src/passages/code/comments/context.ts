import type { LineRange } from '../../../protocol/passage';
import { lastAtMost } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { linesOfDeclaration } from '../symbols/signature';
import type { CommentBlock } from './blocks';

/** The lines of code that a comment speaks of. A comment that stands apart has none. */
export function contextOfComment(file: OutlinedFile, block: CommentBlock, subject?: Scope): LineRange | undefined {
  const { startLine, endLine } = file.source.linesOf(block);
  if (subject && !subject.isLocal && subject.declaration.kind !== 'namespace') {
    const lines = linesOfDeclaration(file.source, subject);
    // Below a docstring's declaration, the docstring itself would be shown again.
    const holdsComment = lines.startLine < startLine && endLine <= lines.endLine && !block.isTrailing;
    return holdsComment ? { startLine: lines.startLine, endLine: startLine - 1 } : lines;
  }
  if (block.isTrailing) return { startLine, endLine: startLine };
  return block.isDocstring || block.isInner ? undefined : statementsFrom(file, endLine + 1);
}

const MOST_LINES = 8;

/** Up to a blank line, the next comment, or the end of the block that they stand in. */
function statementsFrom({ source, commentStarts }: OutlinedFile, startLine: number): LineRange | undefined {
  const margin = source.headOf(startLine).search(/\S/);
  if (/^\s*[)\]}]/.test(source.headOf(startLine))) return undefined;
  let line = startLine;
  for (; line < startLine + MOST_LINES; line++) {
    const indent = source.headOf(line).search(/\S/);
    const start = source.startOf(line) + indent;
    if (indent < Math.max(0, margin) || commentStarts[lastAtMost(commentStarts, start)] === start) break;
  }
  return line > startLine ? { startLine, endLine: line - 1 } : undefined;
}
