import { anyOf, sequence } from '../../../text/patterns';
import { UNKNOWN_VALUE, type Rewrite } from '../markup/rewrite';
import type { Stretch } from '../markup/rewriteRules';

const STRING = /"(?<double>(?:[^"\\]|\\.){1,2000})"|'(?<single>(?:[^'\\\n]|\\.){1,2000})'/;
/** A string that is the expression, or the first argument of its call: `_("Save all")`, `link_to "Sign in", path`. */
const LEADING_STRING = sequence([/^[\s=~-]*(?:[\w.$@:]+[\s([]+)?/, STRING], 'd');
const WORDS = /^\p{Lu}\p{Ll}+[.:!?]?$|\p{L}{2}[,.:]? \p{L}|[\u3040-\u9fff]/u;
const CODE_SIGNS = /[{}<>=$#]|%[a-z(]/;

/** Writes what a page shows for an expression: the words that it translates or links, or else a gap. */
export function writeValue([start, end]: Stretch, out: Rewrite, offset: number): void {
  const groups = LEADING_STRING.exec(out.file.text.slice(start, end))?.indices?.groups;
  const [from, to] = (groups?.double ?? groups?.single ?? [0, 0]).map((at) => start + at);
  const string = out.file.text.slice(from, to);
  if (WORDS.test(string) && !CODE_SIGNS.test(string)) out.keep(from, to);
  else out.put(UNKNOWN_VALUE, offset);
}

const NAMED_STRING = sequence(
  [/(?:(?<![\w-])(?<name>[\w-]{1,40}) ?[=:] ?\{?)?/, anyOf([STRING, /`(?<ticks>[^`$]{1,2000})`/])],
  'dg',
);
const TITLE_NAME = /^(?:title|question|summary|label|head(?:er|ing|line)|tabName)$/;
const TEXT_NAME = /^(?:text|content|description|caption|subtitle|message|answer|children|excerpt|details|note|tip)$/;
const HIDDEN_NAME = /^(?:class(?:Name|es)?|style|alt|href|src|code|d|sizes|allow|rel|aria-\w+|.*[cC]lass)$/;
const SENTENCE = /^\p{Lu}[\p{L}'’]*(?:,? [\p{L}'’-]+){3}/u;

/** A string among the parameters of a shortcode, an include or a component. */
export interface ShownString {
  stretch: Stretch;
  isTitle: boolean;
}

/** The strings among some parameters that the page shows, going by their names or else by their words. */
export function shownStrings([start, end]: Stretch, text: string): ShownString[] {
  return Array.from(text.slice(start, end).matchAll(NAMED_STRING)).flatMap(({ groups = {}, indices }) => {
    const { name = '', double, single, ticks } = groups;
    const value = double ?? single ?? ticks;
    const isTitle = TITLE_NAME.test(name);
    const isShown = isTitle || TEXT_NAME.test(name) || (!HIDDEN_NAME.test(name) && SENTENCE.test(value));
    const [from, to] = indices!.groups!.double ?? indices!.groups!.single ?? indices!.groups!.ticks;
    return isShown && value.trim() && !/\{[{%]/.test(value) ? [{ stretch: [start + from, start + to], isTitle }] : [];
  });
}

/** In Markdown, a title is set in bold, which is also how a FAQ may set its questions. */
export function writeStrings(strings: readonly ShownString[], out: Rewrite, titleSign: string): void {
  strings.forEach(({ stretch, isTitle }, at) => {
    const [start, end] = stretch;
    const value = out.file.text.slice(start, end);
    const sign = isTitle && value === value.trim() ? titleSign : '';
    out.put((at ? ' ' : '') + sign, start);
    let cursor = start;
    for (const { 0: gap, index } of value.matchAll(/\n\s*|\\(?=["'])/g)) {
      out.keep(cursor, start + index);
      out.put(gap === '\\' ? '' : ' ', start + index);
      cursor = start + index + gap.length;
    }
    out.keep(cursor, end);
    out.put(sign, end);
  });
}
