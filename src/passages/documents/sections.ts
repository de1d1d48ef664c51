import type { DocumentBlock } from './blocks';
import { lineRangeOf, type Prose } from '../prose/prose';
import { CELL_SEPARATOR } from '../prose/richText';
import { isTooShort, sizeOf } from '../prose/size';
import { MOST_LINES, packProse } from '../prose/split';

/** A passage without its title. */
export interface Body extends Prose {
  startLine: number;
  endLine: number;
  keywords?: string;
}

/** A list item of this many words makes a point of its own. */
const LONG_ITEM_WORDS = 12;

/**
 * Packs the blocks under one title. `title` is the text of a section that has examples and no prose. A FAQ's answer
 * may be a bare "No.", so `keepsShort` lifts the rule of three words.
 */
export function bodiesOf(
  blocks: readonly DocumentBlock[],
  title: DocumentBlock | undefined,
  keepsShort = false,
): Body[] {
  const examples = blocks.filter(({ kind }) => kind === 'code');
  let texts = groupsOf(blocks).flatMap(packProse);
  const hasRows = blocks.some(isFullRow);
  if (texts.length === 1 && isTooShort(texts[0].text) && !keepsShort && !hasRows && !examples.length) return [];
  if (!texts.length && examples.length) texts = packProse([title ?? examples[0]]).slice(0, 1);
  const bodies: Body[] = texts.map((prose) => ({ text: prose.text, anchors: prose.anchors, ...lineRangeOf(prose) }));

  let at = 0;
  for (const example of bodies.length ? examples : []) {
    while (bodies[at + 1]?.anchors[1] < example.startLine) at++;
    const body = bodies[at];
    body.keywords = body.keywords === undefined ? example.code : `${body.keywords}\n${example.code}`;
    if (example.endLine - body.startLine < MOST_LINES) body.endLine = Math.max(body.endLine, example.endLine);
    if (body.endLine - example.startLine < MOST_LINES) body.startLine = Math.min(body.startLine, example.startLine);
  }
  return bodies;
}

/** Runs of blocks that may share a passage. Rows, definitions and long list items stand alone. */
function groupsOf(blocks: readonly DocumentBlock[]): DocumentBlock[][] {
  const groups: DocumentBlock[][] = [[]];
  let alone: DocumentBlock | undefined;
  blocks.forEach((block, at) => {
    if (block.kind === 'code') return;
    const starts = isFullRow(block) || block.kind === 'term' || isLongItem(blocks, at);
    const ends = alone !== undefined && (alone.kind === 'row' || block.depth <= alone.depth);
    if (starts || ends || block.kind === 'heading' || block.kind === 'rule') {
      if (!isScrap(groups[groups.length - 1])) groups.push([]);
      alone = starts ? block : undefined;
    }
    if (block.text) groups[groups.length - 1].push(block);
  });
  const last = groups[groups.length - 1];
  if (groups.length > 1 && isScrap(last)) groups[groups.length - 2].push(...last.splice(0));
  return groups;
}

/** Too little for a passage, like "Options:", so it joins its neighbour. */
function isScrap(group: readonly DocumentBlock[]): boolean {
  return group.length < 3 && !group.some(isFullRow) && isTooShort(group.map(({ text }) => text).join(' '));
}

function isFullRow({ kind, text }: DocumentBlock): boolean {
  return kind === 'row' && (text.includes(CELL_SEPARATOR) || !isTooShort(text));
}

function isLongItem(blocks: readonly DocumentBlock[], start: number): boolean {
  if (!blocks[start].item) return false;
  let words = 0;
  for (let at = start; at === start || (blocks[at]?.depth > blocks[start].depth && !blocks[at].item); at++) {
    if (blocks[at].kind !== 'code') words += sizeOf(blocks[at].text).words;
    if (words >= LONG_ITEM_WORDS) return true;
  }
  return false;
}
