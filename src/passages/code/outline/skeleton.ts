import type { Span } from './outline';

/** What can be cut from a language's files before they are parsed. */
export interface Cuts {
  /** Its matches end in a group `body`: whole lines that the syntax can do without. */
  bodies: RegExp;
  /** A body with one of these may hold a comment, and stays. */
  markers: RegExp;
  /** False for a body that must stay because it opens or closes something. */
  isClosed?(body: string): boolean;
}

/** A file cut down to the code that titles its comments. Parsing is slow, and this leaves out most of a file. */
export interface Skeleton {
  text: string;
  /** From an offset in the skeleton to the same place in the file. */
  toFile(offset: number): number;
}

/** `comments` are those that are known already, which the parser need not see. */
export function skeletonOf(text: string, cuts: Cuts, comments: Span[] = []): Skeleton {
  const parts: string[] = [];
  // Where each part starts in the skeleton, and how much was cut before it.
  const starts = [0];
  const shifts = [0];
  let kept = 0;
  const lineComments = comments.filter(({ start }) => text.startsWith('//', start));
  for (const { start, end } of [...plainBodies(text, cuts), ...lineComments].sort((a, b) => a.start - b.start)) {
    parts.push(text.slice(kept, start));
    starts.push(start - shifts.at(-1)!);
    shifts.push(shifts.at(-1)! + end - start);
    kept = end;
  }
  parts.push(text.slice(kept));
  return { text: parts.join(''), toFile: (offset) => offset + shifts[lastAtMost(starts, offset)] };
}

function plainBodies(text: string, { bodies, markers, isClosed }: Cuts): Span[] {
  const found: Span[] = [];
  let nextMarker = -1;
  bodies.lastIndex = 0;
  for (let match = bodies.exec(text); match; match = bodies.exec(text)) {
    const { body } = match.groups!;
    const end = bodies.lastIndex;
    const start = end - body.length;
    if (nextMarker < start) {
      markers.lastIndex = start;
      nextMarker = markers.exec(text)?.index ?? text.length;
    }
    if (nextMarker < end || isClosed?.(body) === false) bodies.lastIndex = Math.max(start, match.index + 1);
    else if (found.at(-1)?.end === start) found.at(-1)!.end = end;
    else found.push({ start, end });
  }
  return found;
}

function lastAtMost(rising: number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
