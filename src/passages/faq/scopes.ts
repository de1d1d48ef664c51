import type { DocumentBlock } from '../documents/blocks';
import { encloses } from '../documents/headingTrail';
import { isFaqTitle } from './wording';

/** How the blocks of a document nest. */
export interface Tree {
  /** For each block, the index after the last one that it encloses. */
  ends: number[];
  /** For each block, the index of the innermost heading around it, or -1. */
  sections: number[];
}

export function treeOf(blocks: readonly DocumentBlock[]): Tree {
  const ends = blocks.map(() => blocks.length);
  const sections: number[] = [];
  const open: number[] = [];
  blocks.forEach((block, at) => {
    while (open.length && !encloses(blocks[open[open.length - 1]], block)) ends[open.pop() ?? 0] = at;
    const parent = open.at(-1) ?? -1;
    sections.push(parent < 0 || blocks[parent].kind === 'heading' ? parent : sections[parent]);
    open.push(at);
  });
  return { ends, sections };
}

/** For each block, whether it lies under a FAQ's title. */
export function faqScopeOf(blocks: readonly DocumentBlock[], { ends }: Tree, isFaqFile: boolean): boolean[] {
  let until = isFaqFile ? blocks.length : 0;
  let untilHeading = false;
  return blocks.map((block, at) => {
    if (block.kind === 'heading') untilHeading = false;
    const isInFaq = at < until || untilHeading || block.isQuestion === true;
    if (isTitleOfFaq(block)) {
      if (block.kind === 'paragraph') untilHeading = true;
      else until = Math.max(until, ends[at]);
    }
    return isInFaq;
  });
}

/** Where there are no headings, a short line of its own serves as one. */
export function isTitleOfFaq({ kind, text, marks, item }: DocumentBlock): boolean {
  if (kind === 'heading') return isFaqTitle(text);
  if (item || marks.some(({ href }) => href !== undefined) || !isFaqTitle(text)) return false;
  return (
    (kind === 'term' || kind === 'paragraph') &&
    /^(?:\S+ ){0,2}(?:FAQs?|troubleshooting):?$|^frequently asked [^.]*$/i.test(text)
  );
}
