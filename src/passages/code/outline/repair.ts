import type { Grammar } from './grammars';
import { lastAtMost, mergeOutlines, mergeSpans, SpanCursor, type CodeOutline, type Declaration } from './outline';

/** After a syntax error the parser can miss comments and declarations that `guessed`, which goes by lines, still shows. */
export function repaired(parsed: CodeOutline, guessed: CodeOutline, text: string, grammar: Grammar): CodeOutline {
  endAtMargin(parsed.declarations, guessed.declarations, text);
  const { comments, declarations, markupTexts } = parsed;
  const taken = new SpanCursor(mergeSpans(comments, markupTexts));
  let next = 0;
  return mergeOutlines(parsed, {
    comments: guessed.comments.filter(({ start, end }) => !taken.overlaps(start, end)),
    declarations: guessed.declarations.filter((guess) => {
      // A value is too easily guessed wrong, except where the error is a macro's own syntax.
      if (guess.label || (guess.kind === 'value' && !grammar.macroCalls)) return false;
      // A declaration's node may start some lines up, at an annotation or a return type.
      while (next < declarations.length && declarations[next].start < guess.start) next++;
      return ![declarations[next - 1], declarations[next]].some((found) => nameOf(found) === nameOf(guess));
    }),
  });
}

function nameOf(declaration?: Declaration): string | undefined {
  return declaration?.name()?.parts.at(-1);
}

/** A function or a value that is never closed would swallow all later ones. */
function endAtMargin(parsed: Declaration[], guessed: Declaration[], text: string): void {
  const starts = guessed
    .filter(({ kind, start }) => kind !== 'value' && text[start - 1] === '\n')
    .map(({ start }) => start);
  for (const declaration of parsed) {
    const name =
      /function|value/.test(declaration.kind) && declaration.end > starts[0] ? declaration.name() : undefined;
    if (!name) continue;
    const at = lastAtMost(starts, name.start);
    declaration.end = Math.min(declaration.end, (starts[at] > name.start ? starts[at] : starts[at + 1]) ?? Infinity);
  }
}
