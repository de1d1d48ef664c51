import { rowOf } from './languages';
import { lex } from './lexer';
import { lineOutline } from './outline/lineOutline';
import { emptyOutline, movedBy, type CodeOutline } from './outline/outline';
import { oneOf, raw } from './patterns';

/** A Vue, Svelte or Astro file, taken apart. */
export interface Component {
  /** The file with all but its scripts blanked out, so that offsets still hold. */
  script: string;
  language: string;
  /** The comments and the text of the template, and the comments of the styles. */
  rest: CodeOutline;
}

/** Astro's script stands between two lines of dashes. */
const FRONT_MATTER = raw`(?<dashes>^\s{0,200}---[ \t]*\n)(?<matter>[^]*?)(?:\n---|$)`;
const COMMENT = raw`<!--[^]*?(?:-->|$)|(?<=\{ ?)/\*[^]*?(?:\*/|$)`;
const ATTRIBUTES = raw`(?:\s(?:[^<>"']|"[^"]{0,300}"|'[^']{0,300}'){0,500})?`;
const SCRIPT_OR_STYLE = raw`(?<open><(?<tag>script|style)${ATTRIBUTES}(?<!\/)>)(?<body>[^]*?)(?:<\/\k<tag>\s*>|$)`;
const ATTRIBUTE_VALUE = raw`="[^"]{0,1000}"`;
/** It may hold expressions, but no comment. */
const TEXT = raw`(?<=(?<!=)>)(?<words>(?:[^<>{]|\{(?! ?/\*)){1,4000})(?=<|\{ ?/\*)`;
const PART = new RegExp(oneOf(FRONT_MATTER, `(?<comment>${COMMENT})`, SCRIPT_OR_STYLE, ATTRIBUTE_VALUE, TEXT), 'gi');
/** The name of an attribute whose value is code. */
const DIRECTIVE = /\s(?:[:@#]|v-)[\w:.[\]-]*$/;

/** Undefined for a language that has no components. */
export function readComponent(text: string, language: string): Component | undefined {
  if (!/^(?:vue|svelte|astro)$/.test(language)) return undefined;
  const rest = emptyOutline();
  let script = '';
  const addScript = (code: string, start: number): void => {
    script += `\n${' '.repeat(start - script.length - 1)}${code}`;
  };
  for (const { 0: part, index, groups } of text.matchAll(PART)) {
    const { dashes, matter, comment, open, tag, body, words } = groups!;
    const span = { start: index, end: index + part.length };
    if (dashes) addScript(matter, dashes.length);
    else if (comment) rest.comments.push(span);
    else if (words) rest.markupTexts.push(span);
    else if (tag?.toLowerCase() === 'script') addScript(body, index + open.length);
    else if (tag) addStyles(rest, body, /lang=/.test(open) ? 'scss' : 'css', index + open.length);
    else if (!DIRECTIVE.test(text.slice(Math.max(0, index - 60), index)))
      rest.literals.push({ ...span, start: index + 1 });
  }
  return { script, language: /\slang=["'][jt]sx["']/.test(text) ? 'typescriptreact' : 'typescript', rest };
}

/** Rules title the comments in them, and are no symbols. */
function addStyles(outline: CodeOutline, styles: string, language: string, start: number): void {
  const lexed = lex(styles, language);
  for (const comment of lexed.comments) outline.comments.push(movedBy(comment, start));
  for (const declaration of lineOutline(styles, lexed, rowOf(language).lines).declarations) {
    outline.declarations.push({ ...movedBy(declaration, start), kind: 'namespace' });
  }
}
