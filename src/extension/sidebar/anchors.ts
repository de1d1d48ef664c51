import type { LineRange } from '../../protocol/passage';

const LINES = /^L(\d+)(?:[,C]\d+)?(?:-L?(\d+)(?:[,C]\d+)?)?$/i;
const FENCE = /^\s*(```|~~~)/;
const UNDERLINE = /^([=\-~^*#+])\1{2,}\s*$/;
const HEADING = /^ {0,3}(?:#{1,6}|={1,6})\s+(.*)|<h[1-6]\b[^>]{0,500}>(.*)/i;
/** How HTML, Markdown's dialects, AsciiDoc and reStructuredText give a place a name of its own. */
const NAMED = /\b(?:id|name)=["']?([^"'\s>]+)|[{[]#([^\s#{}[\]]+)|\[\[([^\s,[\]]+)|^\.\. _([^:]+):\s*$/g;
/** What a heading has that its anchor has not: tags, the targets of links, and a name of its own. */
const MARKUP = /<[^<>]*>|\]\([^()]*\)|\{#[^{}]*\}/g;

/** The lines that a link's fragment leads to: `L40`, a name, or a heading. */
export function linesOfAnchor(text: string, fragment: string): LineRange | undefined {
  const numbers = LINES.exec(fragment);
  if (numbers) {
    const startLine = Math.max(1, Number(numbers[1]));
    return { startLine, endLine: Math.max(startLine, Number(numbers[2] ?? 0)) };
  }
  const anchors = anchorsOf(text);
  const called = (name: string): number[] => anchors.flatMap(({ key, line }) => (key === keyOf(name) ? line : []));
  // The second heading of one wording is `wording-1`.
  const [, stem = '', repeat] = /^(.*)-(\d+)$/.exec(fragment) ?? [];
  const line = called(fragment).at(0) ?? (stem ? called(stem).at(Number(repeat)) : undefined);
  return line === undefined ? undefined : { startLine: line, endLine: line };
}

function anchorsOf(text: string): { key: string; line: number }[] {
  const lines = text.split(/\r\n?|\n/);
  let fence: string | undefined;
  return lines.flatMap((line, at) => {
    const isUnderline = UNDERLINE.test(line) && lines[at - 1]?.trim() && line.length >= lines[at - 1].length;
    const marker = isUnderline ? undefined : FENCE.exec(line)?.[1];
    if (marker && (!fence || marker === fence)) fence = fence ? undefined : marker;
    if (fence || marker) return [];
    const heading = HEADING.exec(line)?.slice(1).join('') ?? (UNDERLINE.test(lines[at + 1] ?? '') ? line : '');
    const names = Array.from(line.matchAll(NAMED), (match) => match.slice(1).join(''));
    const keys = new Set([heading.replace(MARKUP, ''), ...names].map(keyOf).filter(Boolean));
    return Array.from(keys, (key) => ({ key, line: at + 1 }));
  });
}

/** Each site makes its anchors in its own way, and all keep the letters and digits. */
function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
