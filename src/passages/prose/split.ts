import { joinProse, lineRangeOf, sliceProse, type Prose } from './prose';
import { add, fullness, isTooShort, longestFit, sizeOf, type Size } from './size';

/** Paragraphs further apart than this share no passage, so that a hit fits on a screen. */
export const MOST_LINES = 50;

/** The texts of the passages of one comment or stretch of prose: none if it is under three words, else all of it. */
export function splitProse(paragraphs: readonly Prose[]): Prose[] {
  const packed = packProse(paragraphs);
  return packed.length === 1 && isTooShort(packed[0].text) ? [] : packed;
}

/** Packs paragraphs into texts that the model can read whole, a line each. Long ones are split at sentence ends. */
export function packProse(paragraphs: readonly Prose[]): Prose[] {
  const packs: Prose[][] = [];
  let size: Size | undefined;
  for (const paragraph of paragraphs) {
    if (!paragraph.text) continue;
    for (const part of partsOf(paragraph)) {
      const together = size && add(size, part.size);
      if (together && fullness(together) <= 1 && isNear(packs[packs.length - 1][0], part.prose)) {
        packs[packs.length - 1].push(part.prose);
        size = together;
      } else {
        const label = takeLabel(packs.at(-1) ?? [], part);
        packs.push(label ? [label, part.prose] : [part.prose]);
        size = label ? add(sizeOf(label.text), part.size) : part.size;
      }
    }
  }
  return packs.map((pack) => joinProse(pack, '\n'));
}

const LABEL = /^\p{Lu}[\p{L}\p{M}-]*(?: [\p{L}\p{M}-]+){0,3}:?$/u;

/** A label such as "Cancel safety" or "Raises:" goes with what follows it, not at the end of the passage before. */
function takeLabel(pack: Prose[], next: Part): Prose | undefined {
  const last = pack.at(-1);
  if (!last || pack.length < 2 || !LABEL.test(last.text) || isTooShort(pack[0].text)) return undefined;
  const leadsOn = next.prose.anchors[1] - last.anchors[1] <= 2;
  return leadsOn && fullness(add(sizeOf(last.text), next.size)) <= 1 ? pack.pop() : undefined;
}

function isNear(first: Prose, last: Prose): boolean {
  return lineRangeOf(last).endLine - lineRangeOf(first).startLine < MOST_LINES;
}

interface Part {
  prose: Prose;
  size: Size;
}

function partsOf(paragraph: Prose): Part[] {
  const { text } = paragraph;
  const size = sizeOf(text);
  if (fullness(size) <= 1) return [{ prose: paragraph, size }];
  const parts: Prose[] = [];
  for (let start = 0; start < text.length;) {
    const limit = longestFit(text, start);
    const end = limit === text.length ? limit : cutBefore(text, start, limit);
    parts.push(sliceProse(paragraph, start, end));
    start = text[end] === ' ' ? end + 1 : end;
  }
  return parts.filter((prose) => prose.text).map((prose) => ({ prose, size: sizeOf(prose.text) }));
}

/** Where to cut, best first: after a sentence, a clause, a word, or any sign. */
const CUTS = [
  /(?<!\b(?:e\.g|i\.e|vs|cf|etc))[.!?]["'’”)\]]?(?= [^a-z])|[。！？]/g,
  /[.;:,](?= )|[，；、]/g,
  /\S(?= )/g,
  /[^\p{L}\p{N}\p{M}](?=[\p{L}\p{N}])/gu,
  /.(?=\P{M})/gu,
];
/** In characters. A cut nearer than this to either end would leave a scrap. */
const SHORTEST_PART = 30;

function cutBefore(text: string, start: number, limit: number): number {
  const window = text.slice(start, limit + 2);
  const latest = Math.min(limit, text.length - SHORTEST_PART) - start;
  for (const pattern of CUTS) {
    let best = 0;
    for (const match of window.matchAll(pattern)) {
      const end = match.index + match[0].length;
      if (end >= SHORTEST_PART && end <= latest) best = end;
    }
    if (best) return start + best;
  }
  return limit;
}
