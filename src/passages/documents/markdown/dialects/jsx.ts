import { anyOf, optional, sequence, upTo } from '../../../../text/patterns';
import { UNKNOWN_VALUE, type Rewrite } from '../../markup/rewrite';
import { enclosed, endOf, keepAll, stretchOf, type RewriteRule } from '../../markup/rewriteRules';
import { SPACING_TAGS } from '../markdownInline';
import { isAloneOnLine, variableOf, type TagHost } from '../../templates/curlyTags';
import { shownStrings, writeStrings } from '../../templates/expressions';

/** A JavaScript expression, whose braces may nest four deep. */
const BRACES = [2000, 4000, 20_000].reduce(
  (inner, most) => sequence([/\{/, upTo(most, anyOf([/[^{}]/, inner])), /\}/]),
  /\{[^{}]{0,2000}\}/,
);
const BLOCK_START = /(?<=^\n|\n[ \t]{0,40}\n|(?:---|-->|```mdx-code-block)[ \t]{0,40}\n|(?<![^]))/;
const IMPORT = /import (?:[{*'"]|\w+(?:,| from )|type )/;
const EXPORT = /export (?:const|let|var|default|function|async|class|[{*])/;
/** Up to a blank line after which the statement does not go on. */
const REST_OF_STATEMENT = /[^]*?(?=\n[ \t]*\n(?![ \t})\]])|\n```|$(?![^]))/;
const MODULE_CODE = sequence([/^/, BLOCK_START, anyOf([IMPORT, EXPORT]), REST_OF_STATEMENT]);
const PROPS = sequence([/\s/, upTo(2000, anyOf([/[^<>{}"']/, /"[^"]{0,2000}"/, /'[^']{0,1000}'/, BRACES]))]);
const tagNamed = (name: RegExp): RegExp => sequence([/<(?<closes>\/?)/, name, optional(PROPS), /\/?>/]);
const ANY_TAG = anyOf([/<\/?>/, tagNamed(/(?<name>[A-Za-z][\w.]*(?:-\w+)*)/)]);
const COMPONENT_TAG = tagNamed(/(?<name>[A-Z][a-z][\w.]*)/);

/** Docusaurus reads a `.md` file as MDX too, and these give that away. */
export const MDX_SIGNS = /^import [\w{},*\s]{1,300} from ['"]|^export const \w|\{\/\*/;

/** Takes the JavaScript out of MDX, and keeps the words that its components show. */
export function jsxRules(host: TagHost): RewriteRule[] {
  const tags = new TagWriter(host);
  return [
    { pattern: /\\[{}]/, write: keepAll },
    { pattern: MODULE_CODE, write: ({ 0: code }) => noteConstants(code, host.variables) },
    { pattern: enclosed(/\{\/\*/, /\*\/\}/), write: host.writeComment },
    { pattern: enclosed(/<!--/, /-->/), write: keepAll },
    { pattern: ANY_TAG, write: (match, out) => tags.write(match, out) },
    { pattern: BRACES, write: (match, out) => writeBraces(match, out, host) },
  ];
}

/** For the components of Vue and the like in plain Markdown, where `Promise<Batch>` and `<File name>` are text. */
export function componentRule(text: string, host: TagHost): RewriteRule {
  const closed = new Set(Array.from(text.matchAll(/<\/([A-Z][\w.]*)>/g), ([, name]) => name));
  const tags = new TagWriter(host);
  const isComponent = ({ 0: tag, groups }: RegExpExecArray): boolean => closed.has(groups!.name) || tag.endsWith('/>');
  return {
    pattern: COMPONENT_TAG,
    write: (match, out) => (isComponent(match) ? tags.write(match, out) : keepAll(match, out)),
  };
}

function noteConstants(code: string, variables: Map<string, string>): void {
  for (const [, name, , value] of code.matchAll(/^export const (\w+) = (["'`])((?:(?!\2)[^$\n]){1,300})\2/gm)) {
    variables.set(name, value);
  }
}

function writeBraces(match: RegExpExecArray, out: Rewrite, host: TagHost): void {
  const code = match[0].slice(1, -1);
  const value = variableOf(code, host.variables);
  if (value !== undefined) out.substitute(value, match.index);
  else if (/^(["'`])(?:(?!\1).)*\1$/.test(code)) out.keep(match.index + 2, endOf(match) - 2);
  else if (/^[\w$]+(?:\.[\w$]+)*$/.test(code) && !isAloneOnLine(match)) out.put(UNKNOWN_VALUE, match.index);
}

/** Tags that give structure which the Markdown reader knows. */
const KEPT_TAG =
  /^(?:details|summary|h[1-6]|d[ltd]|table|t[rdh]|[uo]l|li|br|a|b|strong|code|kbd|pre|script|style|svg)$/;
/** The prop that says which parameter or field a component such as `<ParamField>` describes. */
const FIELD_NAME = /\s(?:name|body|path|query|header|param|field|property)=\{?(["'])(?<text>[^"'\n]{1,100})\1/d;
const FIELD_COMPONENT = /(?:Field|Param(?:eter)?|Prop(?:erty)?|Option|Attribute|Argument|Setting|Flag)s?$/;

class TagWriter {
  /** The components that were opened as definitions, innermost last. */
  private readonly fields: string[] = [];

  constructor(private readonly host: TagHost) {}

  write(match: RegExpExecArray, out: Rewrite): void {
    const { name = '', closes } = match.groups!;
    const [tag, start, end] = [match[0], match.index, endOf(match)];
    if (KEPT_TAG.test(name)) return tag.includes('{') ? out.put(`<${closes}${name}>`, start) : keepAll(match, out);
    if (closes && name === this.fields.at(-1)) {
      this.fields.pop();
      return out.put('\n\n</dd></dl>\n\n', start);
    }
    const strings = /^[A-Z]/.test(name) ? shownStrings([start, end], match.input) : [];
    const field = FIELD_COMPONENT.test(name) && FIELD_NAME.exec(tag);
    if (field) {
      const [from, to] = stretchOf(field, 'text');
      out.put('\n\n<dl><dt>', start);
      out.keep(start + from, start + to);
      out.put('</dt><dd>\n\n', start + to);
    }
    writeStrings(strings, out, this.host.titleSign);
    if (strings.length) out.put(isAloneOnLine(match) ? '\n' : ' ', end - 1);
    else if (SPACING_TAGS.has(name) || match.input[end] === '<') out.put(' ', end - 1);
    if (field && tag.endsWith('/>')) out.put('\n\n</dd></dl>\n\n', end - 1);
    else if (field) this.fields.push(name);
  }
}
