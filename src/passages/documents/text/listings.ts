import { anyOf } from '../../../text/patterns';
import { sliceLine, type Line } from '../../prose/prose';

/** A text is a listing when this share of its lines are records. */
const LEAST_RECORD_SHARE = 0.7;
const COMMENT = /(?:^|\s)#+ (?=\S)/;

/** Of a text that lists packages, symbols, errors or data, keeps only the comments and any lines of prose. */
export function withoutListing(lines: Line[]): Line[] {
  const entries = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text) && !/^\s*#/.test(text));
  const records = new Set(entries.filter(({ text }) => isRecord(text.slice(0, 300).split(COMMENT)[0].trim())));
  if (!records.size || records.size < entries.length * LEAST_RECORD_SHARE) return lines;
  return lines.map((line) => {
    if (!records.has(line) && !/^\s*#/.test(line.text) && SENTENCE.test(line.text)) return line;
    const comment = COMMENT.exec(line.text);
    const remark = comment && sliceLine(line, comment.index + comment[0].length);
    return remark && !isRecord(remark.text.trim()) && !WRITTEN_BY_TOOL.test(remark.text)
      ? remark
      : { ...line, text: '' };
  });
}

const SENTENCE = /^\s*(?:[\p{L}'’,-]{1,40} ){3}/u;
/** pip-compile says which package needs each one. */
const WRITTEN_BY_TOOL = /^\s*(?:via\b|-[rc] )/;

const PLACE_IN_FILE = /^\S+\.\w{1,6}(?::\d+|\(\d+[,)]|: (?:error|warning|note)\b)/;
const LOG_ENTRY =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d|^\[?(?:DEBUG|INFO|WARN|ERROR|TRACE|PASS|FAIL)\b[\]\s]/;
const REQUIREMENT =
  /^[\w.-]+(?:\[[^\]]*\])? ?(?:[<>=!~]=|[<>] ?\d|@ \w+[:+]|; ?\w+_\w+)|^(?:-[rcef]|--[a-z-]+)[ =]\S+(?: \\)?$/;
const SIGNATURE = /^(?:[a-z~]+ ){0,4}[\w$~*]+(?:(?:\.|::)[\w$<>,`!?]+)+(?:\(.*\))?(?: -> | = |;$)|^pub (?:\w+ )+\w+::/;
const CHECKSUM = /^[\da-f]{32,}\s/;
const FIELDS = /^[^\t]+(?:\t[^\t]+){2}|^[^,]*(?:,[^\s,][^,]*){3}|^[^;]*(?:;[^\s;][^;]*){2}/;
const RECORD = anyOf([PLACE_IN_FILE, LOG_ENTRY, REQUIREMENT, SIGNATURE, CHECKSUM, FIELDS]);
const WORD = /^[("'“*_`]*\p{L}[\p{Ll}\p{M}'’-]*[)"'”*_`.,;:!?]*$|^\p{Lu}+[.,;:!?]?$/u;
const UNSPACED_SCRIPT = /[\u0e00-\u0e7f\u3040-\u9fff]{3}|[\p{Lo}\p{M}]{2} \p{Lo}/u;

function isRecord(line: string): boolean {
  if (RECORD.test(line)) return true;
  if (UNSPACED_SCRIPT.test(line)) return false;
  const tokens = line.split(/\s+/).filter((token) => /[\p{L}\p{N}]/u.test(token));
  const words = tokens.filter((token) => WORD.test(token)).length;
  if (tokens.length === 1) return !/^(?:[-*+•]|\d+[.)])\s|[.:?!]$/.test(line);
  return words * 3 <= tokens.length;
}
