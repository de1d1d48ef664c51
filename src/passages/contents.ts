import type { Block } from './blocks';

const CONTENTS_TITLE = /^(?:(?:table of )?contents?|toc|on this page|in this (?:article|document|guide)):?$/i;

/** Leaves out lists of contents and other navigation, which would outrank the sections that they point to. */
export function withoutContents(blocks: readonly Block[]): Block[] {
  const headings = new Set(blocks.filter(({ kind }) => kind === 'heading').map(({ text }) => bare(text)));
  const repeatsHeading = (block?: Block): boolean =>
    block?.item !== undefined && block.kind === 'paragraph' && headings.has(bare(block.text));
  let isInContents = false;
  return blocks.filter((block) => {
    if (CONTENTS_TITLE.test(block.text) && block.kind !== 'code' && !block.item) {
      isInContents = true;
      return block.kind === 'heading';
    }
    isInContents &&= block.item !== undefined;
    if (block.kind !== 'paragraph') return true;
    if (isNavigation(block)) return false;
    return !(isInContents && repeatsHeading(block));
  });
}

/** Nothing but links within the page or, in a list, to other pages of the project. */
function isNavigation({ text, marks, item }: Block): boolean {
  let rest = '';
  let cursor = 0;
  for (const { href, start, end } of marks) {
    if (href === undefined || start < cursor) continue;
    if (item ? /^(?:[a-z]+:|\/\/)/i.test(href) : !href.startsWith('#')) return false;
    rest += text.slice(cursor, start);
    cursor = end;
  }
  return cursor > 0 && !/\p{L}/u.test(rest + text.slice(cursor));
}

/** A title without its number and signs. */
export function bare(text: string): string {
  return text
    .toLowerCase()
    .replace(/^[\d.)\s]+/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '');
}
