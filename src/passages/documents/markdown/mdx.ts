import type { Document } from '../blocks';
import { readMarkdown } from './markdown';

/** Blanks out the JavaScript, so that every word stays in its place, and reads the rest as Markdown. */
export function readMdx(text: string): Document {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return readMarkdown(lines.join('\n').replace(CODE_OR_SCRIPT, replaceScript), true);
}

/** Braces may nest three deep. Repeats are bounded, so that one which never closes costs no scan to the end. */
const BRACES = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}\}){0,2000}\}){0,4000}\}`;
const CODE_OR_SCRIPT = new RegExp(
  [
    String.raw`(?<code>^[ \t>]*(?<fence>\x60{3,}(?!.*\x60)|~{3,})[^]*?(?:^[ \t>]*\k<fence>|$(?![^]))|(?<!\x60)(?<ticks>\x60{1,2})[^\x60\n].{0,500}?\k<ticks>|\\.)`,
    String.raw`(?<=^\n|\n\n|---\n|(?<![^]))(?:import (?:[{*'"]|\w+(?:,| from )|type )|export (?:const|let|var|default|function|async|class|[{*]))[^]*?(?=\n\n(?![ \t})\]])|$(?![^]))`,
    String.raw`\{/\*(?<comment>(?:(?!\{/\*)[^])*?)\*/\}`,
    String.raw`(?<tag></?(?<name>[A-Za-z][\w.]*)?(?:\s(?:[^<>{}"']|"[^"]{0,1000}"|'[^']{0,1000}'|${BRACES}){0,2000})?/?>)`,
    BRACES,
  ].join('|'),
  'gm',
);

/** Tags that give structure which the Markdown reader knows. */
const KEPT_TAG = /^(?:details|summary|h[1-6]|d[ltd]|table|t[rdh]|[uo]l|li|br|a|b|strong|code|kbd)$/;

function replaceScript(match: string, ...rest: unknown[]): string {
  const { code, comment, tag, name = '' } = rest.at(-1) as Record<string, string | undefined>;
  if (code !== undefined || (tag && !name && match.length > 3)) return match;
  if (comment?.includes('gloss-allow-duplicate')) return overwrite(match, '<!--gloss-allow-duplicate-->');
  if (!tag) return blank(match);
  if (KEPT_TAG.test(name)) return match.includes('{') ? overwrite(match, `<${name}>`) : match;

  // <Accordion title="…"> names its body as a <summary> does.
  const title = /\s(?:title|question|summary|label)="(?=[^"\n]+")/.exec(match);
  if (!title) return blank(match);
  const start = title.index + title[0].length;
  const end = match.indexOf('"', start);
  return `${blank(match.slice(0, start - 2))}**${match.slice(start, end)}${overwrite(match.slice(end), '**')}`;
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function overwrite(text: string, start: string): string {
  return start + blank(text).replace(new RegExp(`^ {0,${start.length}}`), '');
}
