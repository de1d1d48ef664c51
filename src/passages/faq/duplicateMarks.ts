import type { DocumentBlock } from '../documents/blocks';
import type { DetectedEntry } from './detect';

/**
 * The entries that a `gloss-allow-duplicate` comment is about: the one that it lies in, or else the one that it stands
 * before. A comment right under an answer, with a blank line after it, is about that answer.
 */
export function markedEntries(
  lines: readonly number[],
  blocks: readonly DocumentBlock[],
  entries: readonly DetectedEntry[],
): Set<DetectedEntry> {
  const marked = new Set<DetectedEntry>();
  let [block, entry] = [0, 0];
  for (const line of lines) {
    while (blocks[block]?.startLine <= line) block++;
    while (entries[entry]?.start < block) entry++;
    const above = entries[entry - 1]?.end >= block ? entries[entry - 1] : undefined;
    const below = entries[entry]?.start === block ? entries[entry] : undefined;
    const [gapAbove, gapBelow] = [line - blocks[block - 1]?.endLine, blocks[block]?.startLine - line];
    const owner = above && (!below || gapAbove <= 0 || (gapAbove === 1 && gapBelow > 1)) ? above : below;
    if (owner) marked.add(owner);
  }
  return marked;
}
