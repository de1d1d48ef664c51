import { anyOf } from '../../../../text/patterns';
import type { LinedText, Rewrite } from '../../markup/rewrite';
import { applyRules, type RewriteRule, type Stretch } from '../../markup/rewriteRules';
import type { TagHost } from '../../templates/curlyTags';
import type { FrontMatter } from '../frontMatter';
import { parseBlocks } from '../markdownBlocks';
import { CODE_SPANS, VALUE_SHORTCODE } from './codeSpans';
import { EXTENSION_RULES, EXTENSION_SIGNS, MYST_COMMENT, sharedLinkRule } from './extensions';
import { componentRule, jsxRules, MDX_SIGNS } from './jsx';
import { templateRules } from './shortcodes';

const COMPONENT_SIGNS = /<\/[A-Z][a-z]|<[A-Z][a-z][^<>]{0,500}\/>/;
const MYST_SIGNS = /^[ \t]{0,40}(?:`{3,}|:{3,})\{[a-z][\w:-]{3,40}\}|\{[a-z][\w:]{1,40}\}`|^\([\w-]{1,200}\)=$/m;
const BOX_SIGNS = /^(?:!!! |\?\?\?\+? |=== "|:::|\/\/\/ )|\]\[\w+\.\w/;
const TEMPLATE_SIGNS = /\{%|\{\{[<%]/;
const ANY_SIGNS = anyOf([EXTENSION_SIGNS, COMPONENT_SIGNS, /^import |^export const /], 'm');
const SIGNS_IN_CODE = anyOf([/raw ?-?%\}|[<%]\/\*|`#!|```mdx-code-block/, VALUE_SHORTCODE]);

/** Makes plain Markdown of a page that was written for a site generator. */
export function toPlainMarkdown(
  file: LinedText,
  frontMatter: FrontMatter | undefined,
  isNamedMdx: boolean,
): { rewrite: Rewrite; indentsProse: boolean } {
  const { text } = file;
  const start = frontMatter?.end ?? 0;
  const skipFrontMatter = start ? [{ pattern: /(?<![^])[^]/, write: () => start, inCode: true }] : [];
  const body = text.slice(start);
  const asItIs = (): { rewrite: Rewrite; indentsProse: boolean } => ({
    rewrite: applyRules(file, skipFrontMatter),
    indentsProse: false,
  });
  if (!isNamedMdx && !ANY_SIGNS.test(body)) return asItIs();

  let code = codeOf(file, start, isNamedMdx);
  const prose = outside(text, [[0, start], ...code]).replace(/`[^`\n]{1,500}`/g, '`');
  if (!isNamedMdx && !ANY_SIGNS.test(prose) && !SIGNS_IN_CODE.test(body)) return asItIs();
  const shows = (signs: RegExp): boolean => new RegExp(signs, 'm').test(prose);
  const isMdx = isNamedMdx || shows(MDX_SIGNS) || body.includes('```mdx-code-block');
  // People indent what a component holds.
  const indentsProse = isMdx || shows(/^<\/[A-Z][a-z]/);
  if (indentsProse && !isNamedMdx) code = codeOf(file, start, true);
  const host: TagHost = { variables: new Map(frontMatter?.variables), titleSign: '**', writeComment };
  const isMyst = MYST_SIGNS.test(body);
  const isTemplate = frontMatter !== undefined || isMyst || shows(TEMPLATE_SIGNS);
  const rules: RewriteRule[] = [
    ...skipFrontMatter,
    ...(isMyst ? [{ pattern: MYST_COMMENT, write: writeComment }] : []),
    ...CODE_SPANS,
    ...(!isMdx && /\{[{%#]/.test(body) ? templateRules(text, host, isTemplate) : []),
    ...EXTENSION_RULES,
    ...(isTemplate || isMdx || shows(BOX_SIGNS) ? [sharedLinkRule(text)] : []),
    ...(isMdx ? jsxRules(host) : shows(COMPONENT_SIGNS) ? [componentRule(text, host)] : []),
  ];
  return { rewrite: applyRules(file, rules, code), indentsProse };
}

/** The page does not show it, but it may speak to Gloss. */
function writeComment(match: RegExpExecArray, out: Rewrite): void {
  if (match[0].includes('gloss-allow-duplicate')) out.put('<!--gloss-allow-duplicate-->', match.index);
}

const FENCE = /^[^`~:]*[`~:]+ ?(?:\{[^{}]*\})?/;
const CODE_TOKEN = /^(?:fence|code_block|code_lines|rst_lines|option_lines)$/;

/** The blocks of code from an offset on, and the fences and options of directives. */
function codeOf(file: LinedText, start: number, indentsProse: boolean): Stretch[] {
  const firstLine = file.lineAt(start);
  return parseBlocks(file.text.slice(start), {}, indentsProse).flatMap(({ type, map }): Stretch[] => {
    if (!map) return [];
    const [from, to] = map.map((line) => file.startOf(firstLine + line));
    if (CODE_TOKEN.test(type)) return [[from, to]];
    // A directive's backticks open no span of code, but its title may hold any markup.
    return type === 'fence_line' ? [[from, from + (FENCE.exec(file.text.slice(from, to))?.[0].length ?? 0)]] : [];
  });
}

function outside(text: string, stretches: readonly Stretch[]): string {
  return stretches.map(([, end], at) => text.slice(end, stretches[at + 1]?.[0])).join('\n');
}
