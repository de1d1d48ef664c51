import type { DocumentBlock } from './blocks';

const LONGEST_TITLE = 60;
/** Such a line names what comes of the example before it. */
const OUTCOME = /\b(?:output|result|response|after|or)\b/i;

/** Whether a paragraph is only a short bold line, which people set in place of a heading. */
export function isBoldTitle({ kind, item, text, marks }: DocumentBlock): boolean {
  if (kind !== 'paragraph' || item || !marks.length || text.length > LONGEST_TITLE || /[.!]$/.test(text)) return false;
  return marks.some(({ style, start, end }) => style === 'strong' && !start && /^:?$/.test(text.slice(end)));
}

/** Cuts a section at its bold titles. One with no more than an example, such as "Usage", stays with the words before. */
export function cutAtBoldTitles(blocks: readonly DocumentBlock[]): DocumentBlock[][] {
  const runs: DocumentBlock[][] = [];
  blocks.forEach((block, at) => {
    if (!at || (isBoldTitle(block) && !isBoldTitle(blocks[at - 1]))) runs.push([]);
    runs[runs.length - 1].push(block);
  });
  const parts: DocumentBlock[][] = [];
  let followsExample = false;
  for (const run of runs) {
    const hasExample = run.some(({ kind }) => kind === 'code');
    const hasProse = run.some((block) => block.kind !== 'code' && block.text && !isBoldTitle(block));
    if (!parts.length || hasProse || (hasExample && followsExample && !OUTCOME.test(run[0].text))) {
      parts.push(run);
      followsExample = hasExample;
    } else {
      for (const block of run) parts[parts.length - 1].push(block);
      followsExample ||= hasExample;
    }
  }
  return parts;
}
