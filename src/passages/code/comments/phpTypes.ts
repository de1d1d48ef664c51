import type { Line } from '../../prose/prose';

const TYPED_TAG =
  /^\s*@(?:(?:phpstan|psalm)-type \w+(?: =)?|(?:phpstan-|psalm-)?(?:param|return|var|property[\w-]{0,6})) +/;
/** A plain name is left, since nothing tells it from the first word of a description. */
const COMPOUND_TYPE = /^(?:[?\\(]|[\w\\'-]{1,80}[<{(|[])/;

/** Blanks PHPDoc's types, such as `array{0: string, 1: int}`, which may go on for several lines. */
export function withoutPhpTypes(lines: Line[]): Line[] {
  let depth = 0;
  return lines.map((line) => {
    const { text } = line;
    if (/^\s*@/.test(text)) depth = 0;
    const start = depth ? 0 : TYPED_TAG.exec(text)?.[0].length;
    if (start === undefined || (!depth && !COMPOUND_TYPE.test(text.slice(start)))) return line;
    let end = start;
    // A callable's result follows a colon and a space.
    for (; end < text.length && (depth || !/\s/.test(text[end]) || text[end - 1] === ':'); end++) {
      if ('<{(['.includes(text[end])) depth++;
      else if (depth && '>})]'.includes(text[end]) && text[end - 1] !== '=') depth--;
    }
    return { ...line, text: text.slice(0, start).padEnd(end) + text.slice(end) };
  });
}
