import type { DocumentBlock } from './blocks';

const CONTENTS_TITLE = /^(?:(?:table of )?contents|\[*_?toc_?\]*|on this page|in this (?:article|document|guide)):?$/i;

/** Leaves out lists of contents and other navigation, which would outrank the sections that they point to. */
export function withoutContents(all: readonly DocumentBlock[]): DocumentBlock[] {
  const blocks = all.filter((block) => !isNavigation(block) && !isContentsLabel(block));
  const lastTitled = new Map<string, number>();
  blocks.forEach((block, at) => {
    const isTitle = block.kind === 'heading' || (block.kind === 'term' && !block.item) || asks(block);
    if (isTitle && block.text.length < LONGEST_LISTED) lastTitled.set(bare(block.text), at);
  });
  const isRepeated = blocks.map((block, at) => {
    const mayBeListed = (block.item && block.kind !== 'code' && block.kind !== 'heading') || asks(block);
    return mayBeListed && block.text.length < LONGEST_LISTED && (lastTitled.get(bare(block.text)) ?? 0) > at;
  });
  // It takes two neighbours that later headings repeat. One alone is chance, or a FAQ's question asked twice.
  const isListed = isRepeated.map((repeated, at) => repeated && (isRepeated[at - 1] || isRepeated[at + 1]));
  // Lists of contents go out of date, so a few items that match no heading, between two that do, go as well.
  for (let at = 0, last = -Infinity; at < blocks.length; at++) {
    if (blocks[at].kind === 'heading' || blocks[at].text.length >= LONGEST_LISTED) last = -Infinity;
    if (!isListed[at]) continue;
    if (at - last <= WIDEST_GAP) isListed.fill(true, last, at);
    last = at;
  }
  return blocks.filter((_, at) => !isListed[at]);
}

const WIDEST_GAP = 6;
const LONGEST_LISTED = 300;

function asks(block: DocumentBlock): boolean {
  return block.kind === 'paragraph' && block.text.length < LONGEST_LISTED && /\?$|^Q\d*[:.]/.test(block.text);
}

function isContentsLabel({ kind, text }: DocumentBlock): boolean {
  return kind === 'paragraph' && CONTENTS_TITLE.test(text);
}

/** Nothing but links within the page or, in a list, to other pages of the project. */
function isNavigation({ kind, text, marks, item }: DocumentBlock): boolean {
  if (kind !== 'paragraph') return false;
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
function bare(text: string): string {
  return text
    .toLowerCase()
    .replace(/^q?[\d.:)\s]+/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '');
}
