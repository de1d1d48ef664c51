/** What can be cut from a language's files before they are parsed. */
export interface Cuts {
  /** Matches a line and, as group `body`, the lines below it that the syntax can do without. */
  bodies: RegExp;
  /** A body with one of these may hold a comment, and stays. */
  markers: RegExp;
  /** A body with an odd number of these opens or closes a string, and stays. */
  quote?: string;
}

/** A file without the bodies that hold no comment. They are most of a file, and parsing is most of indexing. */
export interface Skeleton {
  text: string;
  /** From an offset in the skeleton to the same place in the file. */
  toFile(offset: number): number;
}

export function skeletonOf(text: string, { bodies, markers, quote }: Cuts): Skeleton {
  const parts: string[] = [];
  // Where each part starts in the skeleton, and how much was cut before it.
  const starts = [0];
  const shifts = [0];
  let kept = 0;
  let nextMarker = -1;
  bodies.lastIndex = 0;
  for (let match = bodies.exec(text); match; match = bodies.exec(text)) {
    const { body } = match.groups!;
    const end = bodies.lastIndex;
    const start = end - body.length;
    if (nextMarker < start) {
      markers.lastIndex = start;
      nextMarker = markers.exec(text)?.index ?? Infinity;
    }
    if (nextMarker < end || (quote && body.split(quote).length % 2 === 0)) {
      bodies.lastIndex = start;
      continue;
    }
    parts.push(text.slice(kept, start));
    starts.push(start - shifts.at(-1)!);
    shifts.push(shifts.at(-1)! + body.length);
    kept = end;
  }
  parts.push(text.slice(kept));
  return { text: parts.join(''), toFile: (offset) => offset + shifts[lastAtMost(starts, offset)] };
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

// The bound on indentation also bounds how often a line is scanned.
const INDENT = String.raw`^(?<indent>[ \t]{0,32})(?=\S)`;
const DEEPER = String.raw`(?:(?:\k<indent>[ \t].*)?\n)+`;

/** What stands between braces, where the closing one is indented like the line that opens them. */
export const BRACED = new RegExp(String.raw`${INDENT}.*[{[]\n(?=(?<body>${DEEPER}))\k<body>(?=\k<indent>[}\]])`, 'gm');

/** In Python, a suite, the items between brackets, or the rest of a function after its docstring. */
export const INDENTED = new RegExp(
  String.raw`${INDENT}(?:"""(?<=[ \t]""")(?:.+""")?|(?!#).*[:{[])\n` +
    String.raw`(?<body>(?<="\n)(?:(?:\k<indent>.*)?\n)+|${DEEPER})`,
  'gm',
);
