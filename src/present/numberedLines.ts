import type { Hit, HitContext } from '../protocol/search';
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

/** A symbol's text is a part of its first line of code, so the two together would say it twice. */
export function isSaidByCode({ kind, text, context }: Hit): boolean {
  return kind === 'symbol' && (context?.text.includes(text) ?? false);
}
