import { anyOf, sequence, wordSet } from '../../../text/patterns';
import type { Rewrite } from '../markup/rewrite';
import { bracketMatcher, enclosed, endOf, stretchOf, type RewriteRule, type Stretch } from '../markup/rewriteRules';
import type { TagHost } from './curlyTags';
import { writeValue } from './expressions';

/** A page that may hold the code of a programming language. */
export interface CodeHost extends TagHost {
  /** Gets each stretch of code, for the sake of its comments. */
  addCode(language: string, stretch: Stretch): void;
}

const VALUE: RewriteRule['write'] = (match, out) => writeValue(stretchOf(match, 'text'), out, match.index);

/** ERB, EJS, EEx and JSP. */
export function percentRules(host: CodeHost, language: string): RewriteRule[] {
  return [
    { pattern: enclosed(/<%!?--/, /--%>/), write: host.writeComment },
    { pattern: enclosed(/<%-?#/, /-?%>/), write: host.writeComment },
    { pattern: enclosed(language === 'javascript' ? /<%[=-]/ : /<%[=:]/, /-?%>/), write: writeOutput },
    { pattern: enclosed(/<%[-_@!]?/, /[-_]?%>/), write: (match) => host.addCode(language, stretchOf(match, 'text')) },
  ];
}

/** One that opens a block, as `form_with do |f|` does, has no text of its own. */
function writeOutput(match: RegExpExecArray, out: Rewrite): void {
  if (!/\bdo(?: \|[^|]*\|)?\s*$/.test(match.groups!.text.slice(-100))) VALUE!(match, out);
}

export function phpRules(host: CodeHost): RewriteRule[] {
  return [
    { pattern: enclosed(/<\?=/, /\?>/), write: VALUE },
    { pattern: enclosed(/<\?php\b/, /\?>|(?![^])/), write: (match) => host.addCode('php', stretchOf(match, 'text')) },
  ];
}

export function bladeRules(text: string, host: CodeHost): RewriteRule[] {
  const closerOf = bracketMatcher(text);
  return [
    { pattern: enclosed(/\{!!/, /!!\}/), write: VALUE },
    { pattern: enclosed(/@php\b(?! ?\()/, /@endphp/), write: (match) => host.addCode('php', stretchOf(match, 'text')) },
    {
      pattern: /(?<![\w@])@(?<name>[a-z]\w*)(?![\w.]\w)(?<bracket> ?\()?/,
      write(match, out) {
        const end = (match.groups!.bracket && closerOf(endOf(match) - 1)) || endOf(match);
        if (/^(?:lang|choice)$/.test(match.groups!.name)) writeValue([match.index, end], out, match.index);
        else out.put(' ', match.index);
        return end;
      },
    },
  ];
}

const CONTROL_WORDS =
  /if|else if|else|for|foreach|while|switch|case|default|empty|try|catch|finally|lock|using|defer|placeholder|loading|error/;
export const ANGULAR_SIGNS = /^[ \t]*@(?:if|for|switch|defer) ?[({]/m;

/** The blocks of Razor and Angular, such as `@if (late) { … } else { … }`, whose bodies are markup. */
export function controlFlowRules(text: string): RewriteRule[] {
  const closerOf = bracketMatcher(text);
  return [
    {
      pattern: sequence([/(?<![\w@])@|(?<=\}\s{0,80})(?=else|catch|finally)/, CONTROL_WORDS, /\b\s{0,80}(?=[({])/]),
      write: (match) => (text[endOf(match)] === '(' ? closerOf(endOf(match)) : undefined),
    },
    { pattern: /@let \w+ =[^;]{0,500};/ },
    { pattern: /\{(?![{%#])|\}/, write: (match, out) => out.put(' ', match.index) },
  ];
}

/** Angular's messages with plurals: `{count, plural, =0 {no pots} other {some pots}}`. */
export const PLURAL_SIGNS = /\{[\w.()?! ]{1,80}, ?(?:plural|select),/;
export const PLURAL_RULES: RewriteRule[] = [
  { pattern: PLURAL_SIGNS },
  { pattern: /(?<=[,}]\s{1,40})(?:=\d+|\w+) ?(?=\{(?!\{[^{]))/ },
];

const RAZOR_DIRECTIVES = wordSet(`page model using inject inherits implements layout namespace attribute typeparam
  rendermode addTagHelper removeTagHelper preservewhitespace`);
/** A line of C# between the braces of a block. */
const STATEMENT = anyOf([
  /^[ \t]*(?:var |await |return\b|break;|continue;|case .*:$|default:$)[^<\n]*$/,
  /^[ \t]*[\w.[\]]+(?: \w+)? ?[-+]?[=(][^<\n]*;[ \t]*$/,
]);

export function razorRules(text: string, host: CodeHost): RewriteRule[] {
  const closerOf = bracketMatcher(text);
  const writeExpression = (match: RegExpExecArray, out: Rewrite): number => {
    const member = /\??\.[A-Za-z_]\w*/y;
    let end = endOf(match);
    for (;;) {
      member.lastIndex = end;
      const next = member.test(text) ? member.lastIndex : '(['.includes(text[end] ?? ' ') && closerOf(end);
      if (!next) break;
      end = next;
    }
    writeValue([match.index + 1, end], out, match.index);
    return end;
  };
  return [
    { pattern: enclosed(/@\*/, /\*@/), write: host.writeComment },
    { pattern: /@(?<text>@)|@:|<\/?text>/ },
    { pattern: new RegExp(`^[ \\t]*@(?:${[...RAZOR_DIRECTIVES].join('|')})\\b(?! ?[(.]).*|@section \\w+`) },
    {
      pattern: /@(?:code|functions)?\s{0,40}(?=\{)/,
      write(match) {
        const end = closerOf(endOf(match));
        if (end) host.addCode('csharp', [endOf(match) + 1, end - 1]);
        return end;
      },
    },
    { pattern: /^[ \t]*\/\/(?<text>.*)/, write: host.writeComment },
    { pattern: STATEMENT },
    ...controlFlowRules(text),
    // `@onclick=` is an attribute.
    { pattern: /(?<!\w)@(?![\w:-]{1,60}=["'])(?:(?:await )?[A-Za-z_]\w*|(?=\())/, write: writeExpression },
  ];
}

/** Smarty, RainTPL and Latte, whose tags have single braces. */
export const SMARTY_SIGNS = /\{\/(?:if|loop|foreach|block)\}|\{include[ =]/;

export function smartyRules(host: TagHost): RewriteRule[] {
  return [
    { pattern: enclosed(/\{\*/, /\*\}/), write: host.writeComment },
    { pattern: /\{(?<text>[$'"_][^{}\n]{1,1000}|function=[^{}\n]{1,1000})\}/, write: VALUE },
    { pattern: /\{\/?[a-z]+(?:[ =][^{}\n]{0,500})?\}/, write: (match, out) => out.put(' ', match.index) },
  ];
}

export const THYMELEAF_RULE: RewriteRule = { pattern: /\[[[(](?<text>[$#*@]\{[^[\]\n]{1,500}\})[\])]\]/, write: VALUE };

/** FreeMarker, and the expressions that JSP shares with it. */
export function dollarRules(host: TagHost): RewriteRule[] {
  return [
    { pattern: enclosed(/<#--/, /-->/), write: host.writeComment },
    { pattern: /<\/?[#@][\w.]+(?:[^<>()]|\([^()]{0,500}\)){0,1000}>/ },
    { pattern: /\$\{(?<text>[^{}]{1,500})\}/, write: VALUE },
  ];
}
