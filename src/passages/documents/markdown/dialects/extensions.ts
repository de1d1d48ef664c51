import { anyOf, optional, sequence, upTo } from '../../../../text/patterns';
import type { Rewrite } from '../../markup/rewrite';
import { enclosed, endOf, keepAll, keepText, stretchOf, wrapText, type RewriteRule } from '../../markup/rewriteRules';
import { isProseRole } from '../../rst/directives';

// What site generators add to Markdown. Each is so unlike prose that it is read in any Markdown file.

const LINE_START = /^[ \t>]{0,40}/;
const LINE_END = /[ \t]*$/;
/** Leaves a quote's marker, so that the quote goes on. */
const line = (pattern: RegExp): RewriteRule => ({
  pattern: sequence([new RegExp(`(?<text>${LINE_START.source})`), pattern, LINE_END]),
});

const ROLE = /\{(?<role>[a-z][\w:+.-]{0,40})\}`(?<text>[^`]{1,500})`/;
const MYST: RewriteRule[] = [
  { pattern: ROLE, write: writeRole },
  line(/\([\w:./ -]{1,200}\)=/),
  line(/\+\+\+(?: \{.*\})?|\^\^\^/),
  { pattern: /<(?:project|path|inv):#?(?<text>[^\s<>]{1,300})>/ },
];
/** Elsewhere a line may well start with a percent sign. */
export const MYST_COMMENT = /^[ \t]{0,40}%(?!%)(?<text>.*)/;

function writeRole(match: RegExpExecArray, out: Rewrite): void {
  const { role, text } = match.groups!;
  const [start, end] = stretchOf(match, 'text');
  const target = /(?<=\S)\s?<[^<>]+>$/.exec(text)?.[0].length ?? 0;
  if (/^(?:octicon|fa[bsr]?|material-\w+|cite(?::\w+)?|index|glue(?::\w+)?)$/.test(role)) return;
  const sign = target || isProseRole(role) ? '' : '`';
  if (/^(?:pep|rfc)$/.test(role) && !target) {
    out.keep(...stretchOf(match, 'role'));
    out.put(' ', start - 1);
  }
  out.put(sign, start - 1);
  out.keep(start + (/^[~!]/.test(text) ? 1 : 0), end - target);
  out.put(sign, end);
}

const ATTRIBUTE = anyOf([/[.#][\w:.-]+/, /[\w-]+=(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'|[^\s"'{}]+)/]);
const ATTRIBUTES = sequence([/\{ ?/, ATTRIBUTE, upTo(20, sequence([/ +/, anyOf([ATTRIBUTE, /[\w-]+/])])), / ?\}/]);
/** Of Kramdown, Python-Markdown, Pandoc and markdown-it: after a link, span or heading, or on a line of their own. */
const ATTRIBUTE_LISTS: RewriteRule[] = [
  { pattern: enclosed(/\{::comment\}/, /\{:\/(?:comment)?\}/), write: () => {} },
  { pattern: /^[ \t]{0,8}(?:[*-]|1\.) .{0,100}\n[ \t]*\{: ?toc ?\}/ },
  // The line goes with it, since a blank one would end the list or table that it stands in.
  { pattern: sequence([LINE_START, /\{:[^{}\n]{0,300}\}[ \t]*\n(?=[ \t]*[|*-] )/]) },
  { pattern: /\{:(?=[ .#:/]|[\w-]+[=}:])[^{}\n]{0,300}\}/ },
  { pattern: sequence([/(?<!!)\[(?<text>[^[\]\n]{1,300})\]/, ATTRIBUTES]) },
  { pattern: sequence([/(?<=[)\]*_`:+])/, ATTRIBUTES]) },
  { pattern: sequence([/(?<![^\s])/, ATTRIBUTES, /(?=[ \t]*(?:#+[ \t]*)?$| \|)/]) },
  { pattern: / \{-\}[ \t]*$/ },
];

/** An icon or an emoji. */
const ICON = /(?<![\w:/]):(?:[a-z][a-z\d_-]{0,60}|[+-]1):(?![\w`:/])|:(?:material|fontawesome|octicons)-[\w-]{1,60}:/;
/** Python-Markdown and Kramdown take an address with spaces for a link, and CommonMark does not. */
const SPACED_ADDRESS = /\]\(https?:\/\/[^\s()]{1,500} [^()"'\n]{1,500}\)/;
const MKDOCS: RewriteRule[] = [
  { pattern: SPACED_ADDRESS, write: ({ 0: link, index }, out) => out.put(link.replace(/[ <>]/g, encodeURI), index) },
  { pattern: enclosed(/^[ \t]*-+8<-+[ \t]*\n(?=[ \t]*\S)/, /^[ \t]*-+8<-+[ \t]*$/), write: () => {} },
  line(/-+8<-+.*|\{![^{}\n]{1,300}!\}|\{\* [^{}\n]{1,300} \*\}/),
  { pattern: /(?<=\S)\[\^[\w-]{1,40}\](?![:(])/ },
  // An abbreviation's definition, whose words are worth finding.
  { pattern: /^\*\[(?<text>[^\]\n]{1,80})\](?=:)/ },
  { pattern: sequence([ICON, optional(ATTRIBUTES), / ?/]), write: writeIcon },
  { pattern: /(?<![\w+])\+\+(?<text>[a-z][\w-]{0,20}(?:\+[\w"-]{1,20}){0,4})\+\+(?![\w+])/, write: wrapText('`') },
  { pattern: /\{(?:--[^{}]{1,2000}--|>>[^{}]{1,2000}<<)\}/ },
  { pattern: /\{(?:\+\+|==|~~[^{}~]{0,1000}~>)(?<text>[^{}]{1,2000}?)(?:\+\+|==|~~)\}/ },
  { pattern: /(?<![\w=^])(?<sign>==|\^\^)(?<text>[^\s=^](?:[^=^\n]{0,300}[^\s=^])?)\k<sign>(?![\w=^])/ },
];

/** In a table of features, a tick or a cross is the answer. */
function writeIcon({ 0: icon, index }: RegExpExecArray, out: Rewrite): void {
  if (/check/.test(icon)) out.put('✓ ', index);
  else if (/^:(?:x|material-close|\w*cross_mark):/.test(icon)) out.put('✗ ', index);
}

/** Kramdown and Python-Markdown go on with Markdown right after these tags, where CommonMark waits for a blank line. */
const MARKDOWN_IN_HTML: RewriteRule = {
  pattern:
    /<\w+ [^<>\n]{0,300}\bmarkdown(?:=["']?\w+["']?)?(?: [^<>\n]{0,300})?>[ \t]*$|^<\/\w+>[ \t]*(?=\n(?:```|~~~|#+ ))/,
  write(match, out) {
    keepAll(match, out);
    out.put('\n', endOf(match) - 1);
  },
};

/** A formula on lines of its own is read as code. */
const FORMULAS: RewriteRule[] = [
  { pattern: /^\$\$(?<text>[^$]{1,5000})\$\$(?: \([\w:-]+\))?[ \t]*$/, write: wrapText('~~~~\n', '\n~~~~') },
  {
    pattern: enclosed(/^\\begin\{(?:equation|align|gather|multline)\*?\}/, /^\\end\{\w+\*?\}/),
    write: wrapText('~~~~', '~~~~'),
  },
];

/** Sites keep the targets of `[text][label]` in a shared file. In a plain README, the brackets would show. */
export function sharedLinkRule(text: string): RewriteRule {
  const defined = new Set(Array.from(text.matchAll(/\[([^[\]\n]{1,200})\]:/g), ([, label]) => label.toLowerCase()));
  return {
    pattern: /(?<![\w\]\\!)])\[(?<text>[^[\]]{1,200})\]\[(?<label>(?:[\p{L}#][^[\]\n]{1,200})?)\](?![[(])/u,
    write(match, out) {
      const { text: shown, label } = match.groups!;
      if (!defined.has((label || shown).toLowerCase())) return keepText(match, out);
      out.keep(match.index, match.index + 1);
      return match.index + 1;
    },
  };
}

const VITEPRESS: RewriteRule[] = [line(/<<< [@./]\S*.*|\[\[_?(?:toc|TOC)_?\]\]|@\[(?:code|toc).*/)];

/** `[[ -f x ]]` and `[[1, 2]]` are code, and `[[1]](…)` is a link. */
const WIKI_TARGET = /(?<!\[)\[\[(?![\s\d,.]{1,300}\]\])(?=[^\s"'])/;
const OBSIDIAN: RewriteRule[] = [
  { pattern: /!\[\[[^[\]\n]{1,300}\.\w{2,4}(?:[|#][^[\]\n]{0,300})?\]\]|!(?=\[\[[^[\]\n]{1,300}\]\](?![([]))/ },
  { pattern: sequence([WIKI_TARGET, /[^[\]|\n]{1,300}\|(?<text>[^[\]\n]{1,300})\]\]/]) },
  { pattern: sequence([WIKI_TARGET, /(?<text>[^[\]|\n]{1,300})\]\](?![([])/]), write: writeWikiLink },
  { pattern: enclosed(/(?<!\S)%%(?=\s|\w+ )/, /%%/), write: () => {} },
  { pattern: /(?<=\S) \^[a-zA-Z\d][\w-]{3,40} *$|^\^[\w-]{1,40} *$/ },
];

/** Without its folder and the id of a block. */
function writeWikiLink(match: RegExpExecArray, out: Rewrite): void {
  const [start] = stretchOf(match, 'text');
  const [page, heading = ''] = match.groups!.text.split('#');
  out.keep(start + page.lastIndexOf('/') + 1, start + page.length);
  if (heading.startsWith('^')) return;
  if (page && heading) out.put(' > ', start + page.length);
  out.keep(start + page.length + 1, start + page.length + 1 + heading.length);
}

export const EXTENSION_RULES: RewriteRule[] = [
  ...MYST,
  ...ATTRIBUTE_LISTS,
  ...MKDOCS,
  ...VITEPRESS,
  ...OBSIDIAN,
  MARKDOWN_IN_HTML,
  ...FORMULAS,
];

/** Matches any text in which one of the rules can. Most pages have none, and are spared the search for each. */
export const EXTENSION_SIGNS = anyOf([
  SPACED_ADDRESS,
  /[{%^]|\)=|\+\+|8<|\*\[|<<<|\[[[!]|@\[|\]\[|\$\$|[^=]==[^=\s]/,
  /:[\w+-]{1,80}:|<(?:project|path|inv):|markdown[^<>\n]{0,300}>|>[ \t]{0,9}\n[`~#]/,
]);
