import { readComponent } from '../component';
import { rowOf } from '../languages';
import { lex, type LexedFile } from '../lexer';
import { isTestPath } from '../symbols/tests';
import { directivesOf, withDirectives } from './directives';
import type { Grammar } from './grammars';
import { labelledBlocks } from './labelledBlocks';
import { lineOutline } from './lineOutline';
import { mergeOutlines, mergeSpans, SpanCursor, type CodeOutline, type Span } from './outline';
import { repaired } from './repair';
import { skeletonOf, type Skeleton } from './skeleton';
import { parseOutline, type ParsedOutline } from './treeSitter';

/** Hands `use` the best outline that the file allows. Its names can be read only until `use` returns. */
export async function withOutline<T>(
  { path, text, language, quick }: { path: string; text: string; language: string; quick?: boolean },
  use: (outline: CodeOutline) => T,
): Promise<T> {
  const component = readComponent(text, language);
  if (component) {
    const script = { path, text: component.script, language: component.language, quick };
    return withOutline(script, (outline) => use(mergeOutlines(outline, component.rest)));
  }
  // Flow's types are close enough to TypeScript's.
  const isFlow = language.startsWith('javascript') && /[*/] @flow\b/.test(text.slice(0, 2000));
  const { grammar, lines, content, directives } = rowOf(isFlow ? 'typescriptreact' : language);
  const lexed = lex(text, language);
  const labelled = content ? [] : labelledBlocks(text, lexed.literals);
  const stated = directivesOf(path, text, lexed, directives);
  const finish = (outline: CodeOutline): T =>
    use({ ...outline, declarations: withDirectives(outline.declarations, stated) });
  const guess = (): CodeOutline => mergeOutlines(lexed, lineOutline(text, lexed, lines, labelled));
  // What JavaScript's tests declare is no symbol, so their bodies need not be parsed.
  const isOnlyTests = isTestPath(path) && labelled.some(({ kind }) => kind === 'test');
  const cutsBodies = /script/.test(language) && (quick || isOnlyTests);
  // However quick the pass, only the parser can tell a comment from the text between two tags.
  const parsed = grammar && (grammar.comments || !quick) ? await parse(grammar, text, lexed, cutsBodies) : undefined;
  if (!grammar || !parsed) return finish(guess());
  try {
    const found = { ...parsed.outline, literals: lexed.literals };
    if (!grammar.comments) found.comments = lexed.comments;
    if (grammar.hasMacros && labelled.length) {
      // The parser takes `TEST_P(Suite, name) {` for a function.
      const starts = new Set(labelled.map(({ start }) => start));
      found.declarations = found.declarations.filter(({ start }) => !starts.has(start));
    }
    const outline = mergeOutlines(lineOutline(text, lexed, undefined, labelled), found);
    if (parsed.hasErrors) return finish(repaired(outline, guess(), text, grammar));
    if (!parsed.macroCalls.length) return finish(outline);
    const macroCalls = new SpanCursor(parsed.macroCalls);
    const declarations = guess().declarations.filter(({ start, label }) => !label && macroCalls.holds(start));
    return finish(mergeOutlines(outline, { declarations }));
  } finally {
    parsed.free();
  }
}

async function parse(
  grammar: Grammar,
  original: string,
  lexed: LexedFile,
  cutsBodies: boolean,
): Promise<ParsedOutline | undefined> {
  const { text, annotations } = withoutAnnotations(grammar.rewrite?.(original) ?? original, grammar, lexed);
  if (grammar.comments && !cutsBodies && !suitsParser(text)) return undefined;
  const whole: Skeleton = { text, toFile: (offset) => offset };
  const skeleton = skeletonOf(text, lexed, grammar, cutsBodies);
  let parsed = suitsParser(skeleton.text) ? await parseOutline(grammar, skeleton) : undefined;
  // Cuts go by indentation, which can mislead. After an error, parse the whole file in case a cut caused it.
  const doubtsCuts =
    parsed?.hasErrors && !grammar.hasMacros && (!grammar.statements || cutsBodies || parsed.errsAtCut());
  if (parsed && doubtsCuts && skeleton.text.length < text.length && suitsParser(text)) {
    parsed.free();
    parsed = await parseOutline(grammar, whole);
  }
  if (parsed) parsed.outline.attributes = mergeSpans(parsed.outline.attributes, annotations);
  return parsed;
}

function withoutAnnotations(text: string, grammar: Grammar, lexed: LexedFile): { text: string; annotations: Span[] } {
  const annotations: Span[] = [];
  if (!grammar.annotations) return { text, annotations };
  const comments = new SpanCursor(lexed.comments);
  const blanked = text.replace(grammar.annotations, (macro: string, start: number) => {
    if (comments.overlaps(start, start + macro.length)) return macro;
    annotations.push({ start, end: start + macro.length });
    return macro.replace(/./g, ' ');
  });
  return { text: blanked, annotations };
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
