import type { DocumentBlock } from './blocks';
import { CELL_SEPARATOR } from '../prose/richText';
import { isTooShort, sizeOf } from '../prose/size';
import { packProse } from '../prose/split';
import { cutAtBoldTitles } from './boldTitles';
import { remarkBodiesOf, withExamples, type Body } from './examples';

/** A list item of this many words makes a point of its own. */
const LONG_ITEM_WORDS = 12;

/**
 * Packs the blocks under one title. With examples and no prose, the text is the first line of code. Under three words
 * are no passage, unless a title gives them meaning: "Windows on ARM" may have "Not supported." for all its text.
 */
export function bodiesOf(blocks: readonly DocumentBlock[], isTitled: boolean): Body[] {
  const parts = cutAtBoldTitles(blocks);
  return parts.flatMap((part) => {
    const bodies = bodiesOfPart(part, isTitled || parts.length > 1);
    const remarks = part.flatMap(remarkBodiesOf);
    if (!remarks.length) return bodies;
    // An example's first line may be a remark too.
    const twin = bodies[0]?.anchors[1] === remarks[0].startLine && part[0].kind === 'code' ? bodies.shift() : undefined;
    if (twin) remarks[0].keywords = `${remarks[0].keywords ?? ''}\n${twin.keywords}`.trim();
    return bodies.concat(remarks).sort((a, b) => a.startLine - b.startLine);
  });
}

function bodiesOfPart(blocks: readonly DocumentBlock[], isTitled: boolean): Body[] {
  const example = blocks.find(({ kind }) => kind === 'code');
  const texts = groupsOf(blocks).flatMap(packProse);
  if (example && !texts.length) {
    // A first line is a poor answer, so words that find a remark must not find it too.
    const others = blocks.map((block) => (block.remarks ? { ...block, code: block.remarks.otherCode } : block));
    const isAllTold = others.every(
      ({ kind, remarks }) => kind !== 'code' || (remarks && !/\p{L}/u.test(remarks.otherCode)),
    );
    return isAllTold ? [] : withExamples(packProse([example]).slice(0, 1), others);
  }
  if (example) return withExamples(texts, blocks);
  const isShort = texts.length === 1 && isTooShort(texts[0].text) && !blocks.some(isFullRow);
  return isShort && !isTitled ? [] : withExamples(texts, blocks);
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
