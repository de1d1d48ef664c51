import { anyOf, sequence } from '../patterns';
import { forEachMatch, isPlaceholder, looksRandom, MASK, type CredentialSpan } from './values';

/** The credentials that can be told by their own form, or by that of the text around them. */
export function findShapedCredentials(text: string): CredentialSpan[] {
  const spans: CredentialSpan[] = [];
  const hasHint = ANY_HINT.test(text);
  for (const [hint, shape] of hasHint ? IN_PLACE : []) {
    if (!text.includes(hint)) continue;
    forEachMatch(shape, text, ({ 0: whole, 1: value, index }) => {
      const isStandIn = isPlaceholder(value) || /^(?:pass(?:word|wd)?|pwd?)$/i.test(value);
      if (!isStandIn) spans.push({ start: index + whole.length - value.length, end: index + whole.length });
    });
  }
  forEachLongRun(text, (run, index) => {
    forEachMatch(ISSUED_TOKEN, run, ({ 0: token, index: at }) => {
      if (!/x{6}|X{6}/.test(token)) spans.push({ start: index + at, end: index + at + token.length });
    });
    if (run.length < SHORTEST_KEY || !/\d/.test(run)) return;
    forEachMatch(KEY_SIZED, run, ({ 0: found, index: at }) => {
      // The letter after a backslash is part of an escape.
      const key = text[index + at - 1] === '\\' ? found.slice(1) : found;
      const start = index + at + found.length - key.length;
      if (isUnnamedKey(key) && !isInAddress(text, start)) spans.push({ start, end: start + key.length });
    });
  });
  if (hasHint && text.includes(MASK))
    forEachMatch(BLANKED, text, ({ 0: run, index }) => spans.push({ start: index, end: index + run.length }));
  if (hasHint && text.includes(PRIVATE_KEY)) addPrivateKeys(text, spans);
  return spans;
}

/** Each ends in the credential, which is its only group. A text without the hint is not searched. */
const IN_PLACE: [hint: string, shape: RegExp][] = [
  ['://', /:\/\/[^\s:/@"']{0,100}:([^\s/"']{1,200})(?=@[\w[${])/g],
  ['@tcp(', /\w:([^\s/"':]{1,200})(?=@tcp\()/g],
  ['Bearer ', /Bearer (?=[\w+/.~-]{0,200}(?:\d|[a-z][A-Z]{2}))([\w+/=.~-]{8,2000})/g],
  ['Basic ', /Basic (?=[\w+/]{0,200}(?:[\d=]|[a-z][A-Z]{2}))([\w+/]{10,2000}={0,2})/g],
  ['hooks', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,200})/g],
  ['curl ', /curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,60}:([^\s"']{3,200})/g],
  [" '", /(?:IDENTIFIED BY|PASSWORD|identified by|with password) '([^\s']{3,200})(?=')/g],
];
const PRIVATE_KEY = 'PRIVATE KEY';
/** Most texts are short, and one search of them is quicker than nine. */
const ANY_HINT = new RegExp([...IN_PLACE.map(([hint]) => hint.replace('(', '\\(')), MASK, PRIVATE_KEY].join('|'));

/** Every token below lies within a run of this many of these characters. Such runs are rare enough to look at closely. */
const SHORTEST_RUN = 20;
const IN_RUN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/=.-]/.test(String.fromCharCode(code))));

/** Looks at every twentieth character and around it, which is five times as fast as a regex. */
function forEachLongRun(text: string, visit: (run: string, start: number) => void): void {
  for (let end = SHORTEST_RUN - 1; end < text.length; end += SHORTEST_RUN) {
    if (!isInRun(text, end)) continue;
    let start = end;
    while (start > 0 && isInRun(text, start - 1)) start--;
    while (isInRun(text, end)) end++;
    if (end - start >= SHORTEST_RUN) visit(text.slice(start, end), start);
  }
}

function isInRun(text: string, at: number): boolean {
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code < IN_RUN.length && IN_RUN[code] === 1;
}

const ISSUED_TOKEN = sequence(
  [
    /(?<![A-Za-z\d])/,
    anyOf([
      /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
      /(?:gh[pousr]|github_pat|npm|hf|dop_v1|shpat|whsec|[sr]k_(?:live|test))_(?=\w{0,60}\d|\w{0,60}[a-z][A-Z])\w{16,255}/,
      /(?:sk|glpat|pypi|xox[abeprs]|xapp)-(?=[\w-]{0,60}[\dA-Z])[\w-]{16,255}/,
      /AIza[\w-]{30,40}|SG\.[\w-]{16,40}\.[\w-]{16,60}/,
      /eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{0,2000}/,
    ]),
  ],
  'g',
);
const SHORTEST_KEY = 32;
const KEY_SIZED = new RegExp(String.raw`(?<![\w+/-])[\w+/-]{${SHORTEST_KEY}}[\w+/-]*={0,2}`, 'g');
const BLANKED = /•{4,}/g;

/** Random, in both cases, and with few words. A hash in hexadecimal or in a lock file is public. */
function isUnnamedKey(key: string): boolean {
  const sample = key.slice(0, 200);
  if (!/\d/.test(sample) || /^sha\d+-/.test(sample) || !looksRandom(sample)) return false;
  const caseChanges = sample.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  const inWords = sample.match(/[A-Z]?[a-z]{3,}/g)?.join('').length ?? 0;
  return caseChanges * 10 >= sample.length && inWords < 0.65 * sample.length;
}

/** The id of a page or a playlist is random too, and a link needs it. */
function isInAddress(text: string, offset: number): boolean {
  return /:\/\/[^\s"'<>]*$/.test(text.slice(Math.max(0, offset - 200), offset + 2));
}

const PRIVATE_KEY_START = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** Line breaks, written or escaped, and the quotes or comment markers of the code that holds the key. */
const BETWEEN_LINES = /(?:\\[nr]|\\(?![nr])|[\s"'`,.#*>•]|(?<=\s)\+(?=\s)|\/\/ ){1,200}/;
const HEADER_FIELDS = /(?:[\w-]{1,20}: .{1,80}\n\s{0,80}){0,4}/;
const BASE64_LINE = /([A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]{2,15}(?=(?:\\[nr]|[^\w\\]){1,80}?(?:=\w{4}\s+)?-----END))/;
const KEY_LINE = sequence([BETWEEN_LINES, HEADER_FIELDS, BASE64_LINE], 'y');

function addPrivateKeys(text: string, spans: CredentialSpan[]): void {
  forEachMatch(PRIVATE_KEY_START, text, ({ 0: header, index }) => {
    KEY_LINE.lastIndex = index + header.length;
    for (let line = KEY_LINE.exec(text); line; line = KEY_LINE.exec(text)) {
      spans.push({ start: KEY_LINE.lastIndex - line[1].length, end: KEY_LINE.lastIndex });
    }
  });
}
