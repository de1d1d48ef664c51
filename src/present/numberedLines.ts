import type { HitContext } from '../protocol/search';
import { printableText } from './printable';

/** A hit's code, each line after its number. That also keeps a line of it from posing as another hit. */
export function numberedLines(context: HitContext | undefined): string[] {
  if (!context) return [];
  const width = String(context.endLine).length;
  const lines = printableText(context.text)
    .split('\n')
    .map((line, at) => `${String(context.startLine + at).padStart(width)} | ${line}`.trimEnd());
  return context.more ? [...lines, `${' '.repeat(width)} | …`] : lines;
}
