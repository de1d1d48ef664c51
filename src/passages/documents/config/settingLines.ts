import { readsAsProse } from '../../code/comments/codeLike';
import { sliceLine, type Line } from '../../prose/prose';

/** What one line of a configuration file is. A setting or section may be commented out, as most are in a sample. */
export type SettingLine =
  | { kind: 'blank' | 'close' | 'continued'; line: Line }
  | { kind: 'comment'; line: Line }
  | { kind: 'section' | 'open'; line: Line; name: string }
  | { kind: 'setting'; line: Line; name: string; isAssigned: boolean; remark?: Line };

const MARKER = /^\s*(?:#+|;+|\/\/+)/;
/** Java's properties also take `!`. */
const PROPERTIES_MARKER = /^\s*(?:#+|!+)/;
const SECTION = /^\[+(?<name>[^[\]]{1,120})\]+\s*(?:$|[#;])/;
const ASSIGNMENT = /^(?:export +|set +)?(?<name>[\p{L}_$][\p{L}\w.$/@*[\]-]{0,120}) *(?:[:+?]?=|:(?= |$))/u;
const DIRECTIVE = /^(?<name>[A-Za-z_][\w.-]{0,80})(?:[ \t]|;?$)/;
const OPENS = /^(?<name>[^{}#]{0,120}?[^{}#=\s]) *\{$|^<(?<tag>[A-Za-z][^<>]{0,120})>$/;
const PLAINLY_SET = /^(?=\w+[_.-]\w)\w+(?:[.-]\w+)* (?:[\d/<"]\S*|yes|no|on|off)$/;
const REMARK = /(?<=\s)(?:#+|;)\s+(?=\S)/g;

/** Sorts the lines of INI, dotenv, Java's properties, and the files of servers such as nginx, sshd and Redis. */
export function settingLinesOf(lines: readonly Line[], isJavaProperties: boolean): SettingLine[] {
  const marker = isJavaProperties ? PROPERTIES_MARKER : MARKER;
  const live = lines.map(({ text }) => text.trim()).filter((text) => /^\w/.test(text));
  const assigned = live.filter((text) => ASSIGNMENT.test(text)).length;
  const hasDirectives = assigned * 2 < live.length || !lines.some(({ text }) => text.includes('='));
  const sorted: SettingLine[] = [];
  let margin = Infinity;
  let openQuote = '';
  for (const whole of lines) {
    const line = trimmed(whole);
    const before = sorted.at(-1);
    const comment = marker.exec(line.text);
    const isInValue = before?.kind === 'setting' || before?.kind === 'continued';
    if (openQuote && line.text && !/^[A-Z_]+=./.test(line.text)) {
      sorted.push({ kind: 'continued', line });
      if (line.text.includes(openQuote)) openQuote = '';
      continue;
    }
    openQuote = '';
    if (!line.text) sorted.push({ kind: 'blank', line });
    else if (comment) sorted.push(commentedLine(sliceLine(line, comment[0].length), before, hasDirectives));
    else if (isInValue && (before.line.text.endsWith('\\') || line.column > margin))
      sorted.push({ kind: 'continued', line });
    else {
      const parsed = liveLine(line, !isJavaProperties) ?? { kind: 'continued', line };
      sorted.push(parsed);
      // In INI, the lines of a long value are indented.
      margin = parsed.kind === 'setting' && parsed.isAssigned && !/[{[]$/.test(line.text) ? line.column : Infinity;
      openQuote = /^\w+=(["'])(?:(?!\1).)*$/.exec(line.text.slice(0, 2000))?.[1] ?? '';
    }
  }
  return sorted;
}

function trimmed(line: Line): Line {
  const start = Math.max(0, line.text.search(/\S/));
  return sliceLine(line, start, Math.max(start, line.text.trimEnd().length));
}

function liveLine(whole: Line, takesRemark: boolean): SettingLine | undefined {
  const section = SECTION.exec(whole.text)?.groups!.name;
  if (section) return { kind: 'section', line: whole, name: section };
  const remark = takesRemark ? remarkOf(whole.text) : undefined;
  const line = remark ? trimmed(sliceLine(whole, 0, remark.index)) : whole;
  if (/^(?:\}[;,]?|<\/\w+>)$/.test(line.text)) return { kind: 'close', line };
  const opens = OPENS.exec(line.text)?.groups;
  if (opens) return { kind: 'open', line, name: opens.name ?? opens.tag };
  const assignment = ASSIGNMENT.exec(line.text);
  const name = (assignment ?? DIRECTIVE.exec(line.text))?.groups!.name;
  if (!name) return undefined;
  const isAssigned = assignment !== null;
  return {
    kind: 'setting',
    line,
    name,
    isAssigned,
    remark: remark && sliceLine(whole, remark.index + remark[0].length),
  };
}

/** The marker of a comment after a value, outside quotes. */
function remarkOf(text: string): RegExpExecArray | undefined {
  const unquoted = text.slice(0, 2000).replace(/"[^"]*"|(?<!\w)'[^']*'/g, (quoted) => 'x'.repeat(quoted.length));
  return unquoted.matchAll(REMARK).next().value ?? undefined;
}

function commentedLine(inside: Line, before: SettingLine | undefined, hasDirectives: boolean): SettingLine {
  const comment: SettingLine = { kind: 'comment', line: inside };
  const parsed = liveLine(trimmed(inside), true);
  if (parsed?.kind === 'section') return /^\S+(?: "[^"]*")?$/.test(parsed.name) ? parsed : comment;
  if (parsed?.kind !== 'setting') return comment;
  const { text } = parsed.line;
  const isTight = parsed.line.column === inside.column;
  if (parsed.isAssigned && /^[^=:]*[:+?]?=/.test(text)) {
    // `0 = off` and `fast = skips the checks` explain a setting's values.
    const explains = / = /.test(text) && !isTight && !/[_.]/.test(parsed.name) && /= \S+ \p{L}+/u.test(text);
    return explains ? comment : parsed;
  }
  const startsAfresh = before?.kind !== 'comment' || !/[\p{L}\p{N},]\s*$/u.test(before.line.text.slice(-10));
  const isShort = text.split(/\s+/, 7).length < 7 && !readsAsProse(text) && !/[.:!?]$/.test(text);
  const isNamedAsSetting =
    /^[a-z]|\w[_.-]\w|[a-z][A-Z]/.test(parsed.name) || (isTight && !/^\S+ \p{L}+ \p{L}/u.test(text));
  return hasDirectives &&
    !parsed.isAssigned &&
    isShort &&
    isNamedAsSetting &&
    (isTight || startsAfresh || PLAINLY_SET.test(text))
    ? parsed
    : comment;
}
