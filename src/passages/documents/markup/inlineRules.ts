import type { Mark, RichText } from '../blocks';
import type { Line } from '../../prose/prose';
import { plainText, RichTextBuilder, Source } from '../../prose/richText';

/** One kind of inline markup. Its text is the group `text`, if any, and its link's target the group `href`. */
export interface InlineRule {
  pattern: RegExp;
  style?: Mark['style'];
}

/** Adds the text that stands at an offset of the builder's source, without its markup. */
export type InlineCopier = (builder: RichTextBuilder, text: string, offset: number) => void;

/** Makes a function that reduces inline markup to its text. `signs` matches any text that can hold markup. */
export function inlineReader(signs: RegExp, rules: readonly InlineRule[]): (lines: readonly Line[]) => RichText {
  const copy = inlineCopier(signs, rules);
  return (lines) => {
    if (!lines.some(({ text }) => signs.test(text))) return plainText(lines);
    const source = new Source(lines);
    const builder = new RichTextBuilder(source);
    copy(builder, source.text, 0);
    return builder.build();
  };
}

/** The rule that matches earliest wins, then the first listed. Markup may nest, except in code. */
export function inlineCopier(signs: RegExp, rules: readonly InlineRule[]): InlineCopier {
  const patterns = rules.map(({ pattern }) => new RegExp(pattern, 'dg'));

  function read(builder: RichTextBuilder, text: string, offset: number, nesting: number): void {
    const next = nesting < 3 && signs.test(text) ? patterns.map((pattern) => matchFrom(pattern, text, 0)) : [];
    let cursor = 0;
    for (;;) {
      let best = -1;
      next.forEach((match, at) => {
        if (match && match.index < cursor) match = next[at] = matchFrom(patterns[at], text, cursor);
        if (match && match.index < (next[best]?.index ?? Infinity)) best = at;
      });
      const match = next[best];
      if (!match) return builder.copy(offset + cursor, offset + text.length);
      builder.copy(offset + cursor, offset + match.index);
      const [start, end] = match.indices?.groups?.text ?? [0, 0];
      const { style } = rules[best];
      builder.begin({ style, href: match.groups?.href });
      if (style === 'code') builder.copy(offset + start, offset + end);
      else if (end > start) read(builder, text.slice(start, end), offset + start, nesting + 1);
      builder.end();
      cursor = match.index + match[0].length;
    }
  }

  return (builder, text, offset) => read(builder, text, offset, 0);
}

function matchFrom(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
