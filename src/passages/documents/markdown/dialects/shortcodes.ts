import { UNKNOWN_VALUE, type Rewrite } from '../../markup/rewrite';
import {
  enclosed,
  endOf,
  keepAll,
  keepText,
  stretchOf,
  type RewriteRule,
  type Stretch,
} from '../../markup/rewriteRules';
import { EXPRESSION, isAloneOnLine, statementRules, variableOf, writeExpression } from '../../templates/curlyTags';
import type { TagHost } from '../../templates/curlyTags';
import { shownStrings, writeStrings } from '../../templates/expressions';
import { keepCode } from './codeSpans';

const SHORTCODE = enclosed(/\{\{[<%]-?/, /[>%]\}\}/);
/** How a Hugo page shows a shortcode without running it. */
const ESCAPED_SHORTCODE = /\{\{[<%]\/\*(?:(?!\{\{)[^])*?\*\/[>%]\}\}/;
const LIQUID_CODE = enclosed(
  /\{%-?\s*(?:highlight|codeblock)\b[^\n%]{0,200}%\}/,
  /\{%-?\s*end(?:highlight|codeblock)\s*-?%\}/,
);
/** A shortcode that holds code says so in its name, or names the code's language. */
const HOLDS_CODE = /^\s*[\w-]*(?:[cC]ode|highlight|mermaid|command|terminal)|\s(?:code)?lang(?:uage)?=/;
const HUGO_COMMENT = enclosed(/\{\{[<%]\s*comment\s*[>%]\}\}/, /\{\{[<%]\s*\/comment\s*[>%]\}\}/);
/** These name a site's own values, so they are template code even on a page that shows no other sign of it. */
const SITE_VALUE =
  /^\s*(?:(?:site|page|config|include|extra|variables|\$\w+)\.|\.[A-Z])|\|\s*(?:relative|absolute)_url/;

/** Hugo's shortcodes, and the tags of Liquid and Jinja. Elsewhere `{{ name }}` may be meant to be read. */
export function templateRules(text: string, host: TagHost, isTemplate: boolean): RewriteRule[] {
  const closers = closersOf(text);
  return [
    { pattern: /\\\{[{%]|\$\{\{/, write: keepAll },
    { pattern: ESCAPED_SHORTCODE, write: (match, out) => keepCode([match.index, endOf(match)], out), inCode: true },
    { pattern: LIQUID_CODE, write: (match, out) => writeCode(stretchOf(match, 'text'), out) },
    { pattern: HUGO_COMMENT, write: host.writeComment },
    { pattern: SHORTCODE, write: (match, out) => writeShortcode(match, out, closers, host) },
    ...statementRules(text, host),
    {
      pattern: EXPRESSION,
      write(match, out) {
        const code = match.groups!.text;
        const isCode = isTemplate || SITE_VALUE.test(code) || variableOf(code, host.variables) !== undefined;
        if (isCode) return writeExpression(match, out, host);
        // Either the page shows the name, or a value that the name describes.
        if (/^ [\w.]+ $/.test(code)) return keepText(match, out);
        out.keep(match.index, match.index + 2);
        return match.index + 2;
      },
    },
  ];
}

/** Longer than any fence in the code. */
const FENCE = '~'.repeat(9);

function writeCode([start, end]: Stretch, out: Rewrite): void {
  const code = out.file.text.slice(start, end);
  const isInline = !code.includes('\n');
  out.put(isInline ? '`' : /^[ \t]*\n/.test(code) ? FENCE : `${FENCE}\n`, start - 1);
  keepCode([start, end], out);
  out.put(isInline ? '`' : /\n[ \t]*$/.test(code.slice(-80)) ? FENCE : `\n${FENCE}`, end);
}

const SHORTCODE_PARTS = /^\s*(?<closes>\/?)\s*(?<name>[\w/-]*)\s*"?(?<argument>[\w.-]*)/;

/** For the offset of each shortcode that has a body, the tag that closes it. */
function closersOf(text: string): Map<number, Stretch> {
  const closers = new Map<number, Stretch>();
  const open = new Map<string, number[]>();
  for (const match of text.matchAll(new RegExp(SHORTCODE, 'g'))) {
    const { closes, name } = SHORTCODE_PARTS.exec(match.groups!.text)!.groups!;
    if (!open.has(name)) open.set(name, []);
    if (closes) closers.set(open.get(name)!.pop() ?? -1, [match.index, endOf(match)]);
    else if (!match.groups!.text.endsWith('/')) open.get(name)!.push(match.index);
  }
  return closers;
}

function writeShortcode(match: RegExpExecArray, out: Rewrite, closers: Map<number, Stretch>, host: TagHost): number {
  const { closes, name, argument } = SHORTCODE_PARTS.exec(match.groups!.text)!.groups!;
  const closer = closers.get(match.index);
  if (
    closer &&
    HOLDS_CODE.test(match.groups!.text) &&
    !/```|\{\{[<%] /.test(match.input.slice(endOf(match), closer[0]))
  ) {
    writeCode([endOf(match), closer[0]], out);
    return closer[1];
  }
  const value = /^(?:param|meta|var)$/.test(name) ? host.variables.get(argument) : undefined;
  const strings = shownStrings(stretchOf(match, 'text'), match.input);
  if (value !== undefined) out.substitute(value, match.index);
  else if (strings.length) writeStrings(strings, out, host.titleSign);
  else if (!closes && !closer && !isAloneOnLine(match)) out.put(UNKNOWN_VALUE, match.index);
  if (strings.length && closer) out.put(isAloneOnLine(match) ? '\n' : ' ', endOf(match) - 1);
  return endOf(match);
}
