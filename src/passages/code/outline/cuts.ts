import type { Cuts } from './skeleton';
import { raw } from '../patterns';

// A line is scanned once for each level above it, so the limit on indentation keeps the time linear.
const INDENT = raw`(?<indent>[ \t]{0,32})(?=\S)`;
// Millions of repeats would overflow the regular expression's stack.
const MOST_LINES = 500_000;
const DEEPER = raw`(?:(?:\k<indent>[ \t].*)?\n){1,${MOST_LINES}}`;
const MARKER = raw`/[/*]|\*/`;

const BRACED = new RegExp(raw`^${INDENT}.*[{[]\n(?=(?<body>${DEEPER}))\k<body>(?=\k<indent>[}\]])`, 'gm');

/** What stands between braces, where the closing one is indented like the line that opens them. */
export function bracedBodies(quote?: string): Cuts {
  const isClosed = (body: string): boolean => !quote || body.split(quote).length % 2 === 1;
  return { bodies: BRACED, markers: new RegExp(MARKER, 'g'), isClosed };
}

/**
 * Whole statements, declarations and items of a list, for a language whose formatter lays them out in one way. The one
 * that follows a comment stays. `last` matches the character that can end a statement.
 */
export function statements(last: string, quote: string): Cuts {
  const startsAnew = raw`(?<=(?:${last}|[{([:,])\n\s*)(?<!(?:${MARKER}).*\n\s*)`;
  const goesOn = raw`[ \t{})\]>.?]|(?:case|default|else|where)\b`;
  const lines = raw`(?!${goesOn}).*\n(?:(?:\k<indent>(?:${goesOn}).*)?\n){0,${MOST_LINES}}`;
  const bodies = new RegExp(raw`^(?=(?<body>${INDENT}${startsAnew}${lines}))\k<body>(?<=(?:${last}|,)\n+)`, 'gm');
  return { bodies, markers: new RegExp(MARKER, 'g'), isClosed: (body) => isBalanced(body, quote.charCodeAt(0)) };
}

/** By character code: 1 for an opening bracket, and -1 for a closing one. */
const DEPTH_CHANGES = new Int8Array(128);
for (const [at, bracket] of [...'()[]{}'].entries()) DEPTH_CHANGES[bracket.charCodeAt(0)] = at % 2 ? -1 : 1;

function isBalanced(code: string, quote: number): boolean {
  let depth = 0;
  let quotes = 0;
  for (let at = 0; at < code.length && depth >= 0; at++) {
    const character = code.charCodeAt(at);
    if (character === quote) quotes++;
    else if (character < DEPTH_CHANGES.length) depth += DEPTH_CHANGES[character];
  }
  return depth === 0 && quotes % 2 === 0;
}

/** A suite, the items between brackets, or the rest of a function after its docstring. */
export const PYTHON_SUITES: Cuts = {
  bodies: new RegExp(
    raw`^${INDENT}(?:"""(?<=[ \t]""")(?:.+""")?|(?!#).*[:{[])\n` +
      raw`(?<body>(?<="\n)(?:(?:\k<indent>.*)?\n){1,${MOST_LINES}}|${DEEPER})`,
    'gm',
  ),
  markers: /#|"""|'''|["'](?<=^[ \t]{0,40}[ru]?["']).*["']$/gim,
};
