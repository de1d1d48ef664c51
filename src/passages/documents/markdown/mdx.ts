import { anyOf, named, optional, sequence, upTo } from '../../../text/patterns';
import type { Document } from '../blocks';
import { readDialect } from './markdown';

/** Blanks out the JavaScript, so that every word stays in its place, and reads the rest as Markdown. */
export default function readMdx(text: string): Document {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return readDialect(lines.join('\n').replace(CODE_OR_SCRIPT, replaceScript), true);
}

/** A JavaScript expression, whose braces may nest three deep. */
const BRACES = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}\}){0,2000}\}){0,4000}\}/;
const FENCED_CODE = /^[ \t>]*(?<fence>`{3,}(?!.*`)|~{3,})[^]*?(?:^[ \t>]*\k<fence>|$(?![^]))/;
const INLINE_CODE = /(?<!`)(?<ticks>`{1,2})[^`\n].{0,500}?\k<ticks>/;
const ESCAPE = /\\./;
const BLOCK_START = /(?<=^\n|\n\n|---\n|(?<![^]))/;
const IMPORT = /import (?:[{*'"]|\w+(?:,| from )|type )/;
const EXPORT = /export (?:const|let|var|default|function|async|class|[{*])/;
/** Up to a blank line after which the statement does not go on. */
const REST_OF_STATEMENT = /[^]*?(?=\n\n(?![ \t})\]])|$(?![^]))/;
const COMMENT = /\{\/\*(?<comment>(?:(?!\{\/\*)[^])*?)\*\/\}/;
const PROPS = sequence([/\s/, upTo(2000, anyOf([/[^<>{}"']/, /"[^"]{0,1000}"/, /'[^']{0,1000}'/, BRACES]))]);
const TAG = sequence([/<\/?(?<name>[A-Za-z][\w.]*)?/, optional(PROPS), /\/?>/]);
const CODE_OR_SCRIPT = anyOf(
  [
    named('code', anyOf([FENCED_CODE, INLINE_CODE, ESCAPE])),
    sequence([BLOCK_START, anyOf([IMPORT, EXPORT]), REST_OF_STATEMENT]),
    COMMENT,
    named('tag', TAG),
    BRACES,
  ],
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
