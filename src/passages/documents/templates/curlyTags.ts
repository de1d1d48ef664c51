import { anyOf, wordSet } from '../../../text/patterns';
import type { Rewrite } from '../markup/rewrite';
import { enclosed, endOf, stretchOf, type RewriteRule } from '../markup/rewriteRules';
import { shownStrings, writeStrings, writeValue } from './expressions';

// The syntax that Jinja, Django, Twig, Liquid, Nunjucks, Go, Handlebars, Vue and Angular share.

/** What the page around the tags offers. */
export interface TagHost {
  /** The values that the same file defines. Tags that assign a string add to them. */
  variables: Map<string, string>;
  /** What makes a title bold. */
  titleSign: string;
  /** Gets each comment, with its inside as the group `text`. */
  writeComment: RewriteRule['write'];
}

const COMMENTS = [
  enclosed(/\{%-?\s*comment\b[^%\n]{0,200}%\}/, /\{%-?\s*endcomment\s*-?%\}/),
  // `{#name}` is a heading's id, and `{#if}` is Svelte's.
  enclosed(/\{#(?![\w:.-]{1,80}[ \t]*\}|if |each )-?/, /-?#\}/),
  enclosed(/\{%-?\s*#/, /-?%\}/),
  enclosed(/\{\{-?\s*\/\*/, /\*\/\s*-?\}\}/),
  enclosed(/\{\{~?!?--/, /--~?\}\}/),
  enclosed(/\{\{!(?=\s)/, /\}\}/),
];
const VERBATIM = enclosed(/\{%-?\s*(?:raw|verbatim)\s*-?%\}/, /\{%-?\s*end(?:raw|verbatim)\s*-?%\}/);
const STATEMENT = enclosed(/\{%[-+~]?/, /[-+~]?%\}/);
export const EXPRESSION = enclosed(/\{\{(?!\{\{)\{?[-~]?/, /[-~]?\}\}\}?/);

/** Comments, statements, and the text that is kept from the template engine. */
export function statementRules(text: string, host: TagHost): RewriteRule[] {
  const paired = new Set(Array.from(text.matchAll(/\{%[-+~]?\s*(?:end_?|\/)(\w+)/g), ([, name]) => name));
  return [
    ...COMMENTS.map((pattern) => ({ pattern, write: host.writeComment })),
    { pattern: VERBATIM, inCode: true },
    { pattern: STATEMENT, write: (match, out) => writeStatement(match, out, paired, host) },
  ];
}

/** They start another version of the text, which must not run into the one before. */
const BRANCHES = wordSet('else elif elsif elseif when empty plural');
const SILENT = wordSet(`if unless for case block load extends import from set assign capture with macro do use include
  include_relative include_cached render section embed csrf_token break continue liquid layout raw toc`);
const ASSIGNMENT = /^\s*(?:assign|set) (\w+) ?= ?(["'])((?:(?!\2).){1,300})\2\s*$/;

function writeStatement(match: RegExpExecArray, out: Rewrite, paired: ReadonlySet<string>, host: TagHost): void {
  const code = match.groups!.text;
  const name = /[\w/]+/.exec(code)?.[0] ?? '';
  const assignment = ASSIGNMENT.exec(code);
  if (assignment) return void host.variables.set(assignment[1], assignment[3]);
  if (BRANCHES.has(name)) return out.put(isAloneOnLine(match) ? '' : ' ', match.index);
  if (/^trans(?:late)?$/.test(name) && /["']/.test(code)) return writeValue(stretchOf(match, 'text'), out, match.index);
  const takesText = !SILENT.has(name) || /^(?:include|render|embed)/.test(name);
  const strings = takesText ? shownStrings(stretchOf(match, 'text'), match.input) : [];
  const isSilent = SILENT.has(name) || paired.has(name) || /^(?:end|\/)/.test(name) || isAloneOnLine(match);
  if (strings.length) writeStrings(strings, out, host.titleSign);
  else if (!isSilent) writeValue(stretchOf(match, 'text'), out, match.index);
}

const GO_BRANCH = /^\s*else\b/;
const CONTROL = anyOf([
  /^\s*[#/>^]/,
  /^\s*(?:if|range|with|end|define|block|template|partial|return)\b/,
  /^\s*\$\w+ :?= /,
]);
/** The ways in which a page names a value of its own front matter. */
const OWN_VALUE = /^\s*(?:page\.(?:meta\.)?|\$?front[mM]atter\.|\.(?:Page\.)?Params\.)?([\w.-]+)\s*(?:\||$)/;

export function variableOf(code: string, variables: ReadonlyMap<string, string>): string | undefined {
  const name = OWN_VALUE.exec(code)?.[1] ?? '';
  return variables.get(name) ?? variables.get(`myst.substitutions.${name}`) ?? variables.get(`substitutions.${name}`);
}

export function writeExpression(match: RegExpExecArray, out: Rewrite, { variables }: TagHost): void {
  const code = match.groups!.text;
  const value = variableOf(code, variables);
  if (value !== undefined) out.substitute(value, match.index);
  else if (GO_BRANCH.test(code)) out.put(' ', match.index);
  else if (!CONTROL.test(code)) writeValue(stretchOf(match, 'text'), out, match.index);
}

export function isAloneOnLine(match: RegExpExecArray): boolean {
  const { input, index } = match;
  const end = endOf(match);
  return (
    /(?:^|\n)[ \t>]*$/.test(input.slice(Math.max(0, index - 60), index)) &&
    /^[ \t]*(?:\n|$)/.test(input.slice(end, end + 60))
  );
}
