import { sliceLine, type Line } from '../../prose/prose';
import { lastAtMost } from '../outline/outline';
import type { OutlinedFile } from '../outlinedFile';
import { oneOf, oneWordOf, raw } from '../patterns';
import { indentOf, type CommentBlock } from './blocks';

/** A stretch of a comment, and the setting below it that is commented out. */
export interface ExplainedSetting {
  lines: Line[];
  name: string;
  code: Line[];
}

const REMARK = raw`\s*(?:#.*)?$`;
const SCALAR = raw`(?:"[^"]*"|'[^']*'|[-+]?\d[\w.:-]*|true|false)${REMARK}`;
const LABEL = oneWordOf(raw`notes? todo fixme examples? e\.g\. eg see ref source docs? defaults? usage warning`);
const YAML_KEY = raw`(?!${LABEL}:)([a-z_][\w.-]*|[A-Z\d]+_\w+)`;
const SETTINGS = new Map([
  ['toml', new RegExp(raw`^\s*([A-Za-z_][\w.-]*) *= *${oneOf(SCALAR, raw`[[{]|"{3}|'{3}`)}`)],
  ['yaml', new RegExp(raw`^\s*${YAML_KEY}:(?: +${oneOf(SCALAR, '[[{]', raw`\S*[^\s.]${REMARK}`)}|$)`)],
]);
const LONGEST_SETTING = 400;

/**
 * In a sample of TOML or YAML, most settings are commented out. Cuts a comment after each that has prose above it.
 * `rest` is what is left for the live key that `precedesKey` tells of.
 */
export function explainedSettings(
  { lines, isTrailing }: CommentBlock,
  language: string,
  precedesKey: () => boolean,
): { settings: ExplainedSetting[]; rest: Line[] } {
  const pattern = isTrailing ? undefined : SETTINGS.get(language);
  const settings: ExplainedSetting[] = [];
  if (!pattern) return { settings, rest: lines };
  const nameIn = ({ text }: Line): string | undefined => pattern.exec(text.slice(0, LONGEST_SETTING))?.[1];
  let start = 0;
  let lead = '';
  let inItem = false;
  for (let at = 0; at < lines.length; at++) {
    const name = nameIn(lines[at]);
    if (!name) {
      lead = lines[at].text.trim() || lead;
      inItem = /^\s*- [a-z]+: /.test(lines[at].text);
      continue;
    }
    const indent = indentOf(lines[at].text);
    const goesOn = (line: Line): boolean =>
      indentOf(line.text) > indent || /^\s*[\]}]/.test(line.text) || !!nameIn(line);
    let end = at + 1;
    while (end < lines.length && goesOn(lines[end])) end++;
    // A line of prose may be one word and a colon.
    const isWord = end === at + 1 && lines[at].text.endsWith(':');
    const isExample =
      end < lines.length ? lead.endsWith(':') && (lines[end].text !== '' || precedesKey()) : precedesKey();
    if (lead.includes(' ') && !isWord && !isExample && !inItem) {
      settings.push({ lines: lines.slice(start, at).map(withoutInnerMarker), name, code: lines.slice(at, end) });
      start = end;
      lead = '';
    }
    at = end - 1;
  }
  return { settings, rest: lines.slice(start) };
}

/** In a section that is commented out as a whole, prose has two markers. */
function withoutInnerMarker(line: Line): Line {
  return sliceLine(line, /^\s*#+(?= |$)/.exec(line.text)?.[0].length ?? 0);
}

const TABLE = /^(?:# ?)?\[\[?([\w.-]{1,120})\]\]?[ \t]*$/gm;

/** Finds the keys that lead to an offset. A table of TOML goes on past its last live key, and may be commented out. */
export function keysAround({ language, source, scopes }: OutlinedFile): (offset: number) => string[] {
  if (language !== 'toml') return (offset) => scopes.around(offset)?.path ?? [];
  const tables = [...source.text.matchAll(TABLE)];
  const starts = tables.map(({ index }) => index);
  return (offset) => (starts[0] < offset ? [tables[lastAtMost(starts, offset)][1]] : []);
}
