import { bracketMatcher, endOf, keepAll, type RewriteRule } from '../markup/rewriteRules';
import { writeValue } from './expressions';

/** Phoenix's HEEx: Elixir between single braces, and the tags of components and slots, such as `<.link>`. */
export function heexRules(text: string): RewriteRule[] {
  const closerOf = bracketMatcher(text);
  return [
    {
      pattern: /(?<opening><\/?)[.:](?<name>[a-z][\w.]*)/,
      write: ({ groups, index }, out) => out.put(groups!.opening + (groups!.name === 'link' ? 'a' : 'div'), index),
    },
    {
      pattern: /(?<attribute>(?<=\w)=)?\{/,
      write(match, out) {
        const start = endOf(match);
        const end = closerOf(start - 1);
        if (!end) return keepAll(match, out);
        // A helper gets its words as an argument: `label(f, :fee, gettext("Session fee"))`.
        const translation = Math.max(0, text.slice(start, end).search(/gettext\(/));
        if (match.groups!.attribute) out.put('=""', match.index);
        else writeValue([start + translation, end - 1], out, match.index);
        return end;
      },
    },
  ];
}
