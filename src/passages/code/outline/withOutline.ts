import { readComponent } from '../component';
import { GRAMMARS, type Grammar } from './grammars';
import { lex } from '../lexer';
import { lineOutline } from './lineOutline';
import { mergeOutlines, type CodeOutline, type Span } from './outline';
import { skeletonOf, type Skeleton } from './skeleton';
import { parseOutline, type ParsedOutline } from './treeSitter';

/** Hands `use` the best outline that the file allows. Its names can be read only until `use` returns. */
export async function withOutline<T>(text: string, language: string, use: (outline: CodeOutline) => T): Promise<T> {
  if (language === 'vue' || language === 'svelte') {
    const { script, rest } = readComponent(text);
    const scriptLanguage = /\slang=["'][jt]sx["']/.test(text) ? 'typescriptreact' : 'typescript';
    return withOutline(script, scriptLanguage, (outline) => use(mergeOutlines(outline, rest)));
  }
  const dialect = dialectOf(text, language);
  if (dialect) return withOutline(text, dialect, use);
  const grammar = GRAMMARS[language];
  if (grammar && !grammar.markers.test(text)) return use({ comments: [], declarations: [], attributes: [] });
  const lexed = grammar && !grammar.comments ? lex(text, language).comments : undefined;
  const parsed = grammar && (await parse(grammar, grammar.rewrite?.(text) ?? text, lexed));
  if (!parsed) return use(lineOutline(text, language));
  try {
    const { outline, hasErrors } = parsed;
    outline.comments = lexed ?? outline.comments;
    return use(hasErrors ? mergeOutlines(outline, missedBy(outline, lineOutline(text, language))) : outline);
  } finally {
    parsed.free();
  }
}

/** Another language's syntax, under this one's extension. Flow's types are close enough to TypeScript's. */
function dialectOf(text: string, language: string): string | undefined {
  if (language === 'cpp') return /^@(?:interface|protocol) \w/m.test(text) ? 'objective-c' : undefined;
  return language.startsWith('javascript') && /[*/] @flow\b/.test(text.slice(0, 2000)) ? 'typescriptreact' : undefined;
}

async function parse(grammar: Grammar, text: string, comments?: Span[]): Promise<ParsedOutline | undefined> {
  const whole: Skeleton = { text, toFile: (offset) => offset };
  const skeleton = grammar.cuts ? skeletonOf(text, grammar.cuts, comments) : whole;
  const parsed = suitsParser(skeleton.text) ? await parseOutline(grammar, skeleton) : undefined;
  // Cuts go by indentation, which can mislead. After an error, parse the whole file in case a cut caused it.
  const isDoubtful = parsed?.hasErrors && skeleton.text.length < text.length && !grammar.hasMacros;
  if (!isDoubtful || !suitsParser(text)) return parsed;
  parsed.free();
  return parseOutline(grammar, whole);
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

/** After a syntax error the parser can miss comments, and functions and types that their first lines still show. */
function missedBy({ comments, declarations }: CodeOutline, guessed: CodeOutline): Partial<CodeOutline> {
  let nextComment = 0;
  let next = 0;
  return {
    comments: guessed.comments.filter(({ start, end }) => {
      while (comments[nextComment]?.end <= start) nextComment++;
      return !(comments[nextComment]?.start < end);
    }),
    declarations: guessed.declarations.filter((guess) => {
      if (guess.kind === 'value') return false;
      // A declaration's node may start some lines up, at an annotation or a return type.
      while (next < declarations.length && declarations[next].start < guess.start) next++;
      const name = guess.names().at(-1);
      return ![declarations[next - 1], declarations[next]].some((found) => found?.names().at(-1) === name);
    }),
  };
}
