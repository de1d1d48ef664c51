import { anyOf } from '../../../../text/patterns';
import { UNKNOWN_VALUE, type Rewrite } from '../../markup/rewrite';
import { enclosed, endOf, keepAll, type RewriteRule, type Stretch } from '../../markup/rewriteRules';

/** A span of code, or an escaped sign. What it holds is no markup. */
export const CODE_SPANS: RewriteRule[] = [
  { pattern: /\\[`[<\\]/, write: keepAll },
  { pattern: /(?<!`)(?<ticks>`{1,4})(?!`)(?:[^\n]|\n(?![ \t]*\n)){1,500}?(?<!`)\k<ticks>(?!`)/, write: writeCodeSpan },
  { pattern: enclosed(/<(?:pre|code)\b[^<>]{0,200}>/, /<\/(?:pre|code)>/), write: writeCodeSpan },
];

function writeCodeSpan(match: RegExpExecArray, out: Rewrite): void {
  // A lone tag is what the text is about.
  if (/^`+ ?\{%[^%]*%\} ?`+$/.test(match[0])) keepAll(match, out);
  else writeWithValues(match, out);
}

/** Hugo fills in these shortcodes even in code. */
export const VALUE_SHORTCODE = /\{\{[<%] ?(?:param|[\w-]{0,40}[vV]ersion)\b[^{}\n]{0,200}[>%]\}\}/g;

function writeWithValues(match: RegExpExecArray, out: Rewrite): void {
  let cursor = match.index;
  for (const { 0: shortcode, index } of match[0].includes('{{') ? match[0].matchAll(VALUE_SHORTCODE) : []) {
    keepCode([cursor, match.index + index], out);
    out.put(UNKNOWN_VALUE, match.index + index);
    cursor = match.index + index + shortcode.length;
  }
  keepCode([cursor, endOf(match)], out);
}

const LIQUID_ESCAPE = /\{%-?\s*(?:end)?raw\s*-?%\}/;
const HUGO_ESCAPE = /(?<=\{\{[<%])\/\*|\*\/(?=[>%]\}\})/;
const MKDOCS_LANGUAGE = /(?<=^`{1,4})#![\w+-]+ /;
const HIDDEN_IN_CODE = anyOf([LIQUID_ESCAPE, HUGO_ESCAPE, MKDOCS_LANGUAGE], 'g');

/** Keeps code as the page shows it. */
export function keepCode([start, end]: Stretch, out: Rewrite): void {
  let cursor = start;
  for (const { 0: hidden, index } of out.file.text.slice(start, end).matchAll(HIDDEN_IN_CODE)) {
    out.keep(cursor, start + index);
    cursor = start + index + hidden.length;
  }
  out.keep(cursor, end);
}
