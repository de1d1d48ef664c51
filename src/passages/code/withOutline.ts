import { readComponent } from './component';
import { GRAMMARS } from './grammars';
import { lex } from './lexer';
import { lineOutline } from './lineOutline';
import { mergeOutlines, type Declaration, type Outline } from './outline';
import { parseOutline } from './treeSitter';

/** Hands `use` the best outline that the file allows. Its names can be read only until `use` returns. */
export async function withOutline<T>(text: string, language: string, use: (outline: Outline) => T): Promise<T> {
  if (language === 'vue' || language === 'svelte') {
    const { script, rest } = readComponent(text);
    const scriptLanguage = /\slang=["'][jt]sx["']/.test(text) ? 'typescriptreact' : 'typescript';
    return withOutline(script, scriptLanguage, (outline) => use(mergeOutlines(outline, rest)));
  }
  const grammar = GRAMMARS[language];
  if (grammar && !grammar.markers.test(text)) return use({ comments: [], declarations: [], attributes: [] });
  const parsed = grammar && suitsParser(text) ? await parseOutline(grammar, text) : undefined;
  if (!parsed) return use(lineOutline(text, language));
  try {
    const { outline, hasErrors } = parsed;
    // These grammars take the rest of a `#define` line as one token, comments and all.
    if (language === 'c' || language === 'cpp') outline.comments = lex(text, language).comments;
    return use(hasErrors ? mergeOutlines(outline, { declarations: missedBy(outline, text, language) }) : outline);
  } finally {
    parsed.free();
  }
}

/** A syntax tree takes up to 200 times the size of its text, and WebAssembly never gives memory back. */
const LONGEST_PARSED = 600_000;
/** Minified code and tables of data: much to parse, and no names worth having. */
const LONGEST_AVERAGE_LINE = 1000;

function suitsParser(text: string): boolean {
  if (text.length > LONGEST_PARSED) return false;
  let lines = 20;
  for (let at = text.indexOf('\n'); at >= 0 && lines * LONGEST_AVERAGE_LINE < text.length; lines++) {
    at = text.indexOf('\n', at + 1);
  }
  return lines * LONGEST_AVERAGE_LINE >= text.length;
}

/** After a syntax error the parser can miss functions and types that their first lines still show. */
function missedBy({ declarations }: Outline, text: string, language: string): Declaration[] {
  let next = 0;
  return lineOutline(text, language).declarations.filter((guess) => {
    if (guess.kind === 'value') return false;
    // A declaration's node may start some lines up, at an annotation or a return type.
    while (next < declarations.length && declarations[next].start < guess.start) next++;
    const name = guess.names().at(-1);
    return ![declarations[next - 1], declarations[next]].some((found) => found?.names().at(-1) === name);
  });
}
