// Finds passwords, keys and tokens, by the name that they are given and by their shape.
import { anyOf, named, optional, sequence, wordSet } from './patterns';

/** What stands in the place of a credential. */
export const MASK = '•••';

export interface CredentialOptions {
  /** The text is in a language that quotes its strings, so that in `password = given` no password is written. */
  quotesStrings?: boolean;
}

export interface CredentialSpan {
  start: number;
  end: number;
}

/** Numbers and placeholders stay, as in `max_tokens = 4096` and `password: ${DB_PASSWORD}`. So do line breaks. */
export function maskCredentials(text: string, options?: CredentialOptions): string {
  return replaceSpans(text, findCredentials(text, options), () => MASK);
}

/** As `maskCredentials`, but every other character stays at its offset. Masking the result gives the usual mask. */
export function blankCredentials(text: string, options?: CredentialOptions): string {
  return replaceSpans(text, findCredentials(text, options), (length) => MASK[0].repeat(length));
}

/** In order and apart. None holds a line break. */
export function findCredentials(text: string, { quotesStrings = false }: CredentialOptions = {}): CredentialSpan[] {
  const spans: CredentialSpan[] = [];
  addNamedValues(text, quotesStrings, spans);
  addShapes(text, spans);
  if (text.includes('PRIVATE KEY')) addPrivateKeys(text, spans);
  const apart: CredentialSpan[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else apart.push(span);
  }
  return apart;
}

function replaceSpans(text: string, spans: CredentialSpan[], replacement: (length: number) => string): string {
  let result = '';
  let copied = 0;
  for (const { start, end } of spans) {
    result += text.slice(copied, start) + replacement(end - start);
    copied = end;
  }
  return result + text.slice(copied);
}

function matchesOf(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

// By name

/** The last word of a credential's name. `token_url` and `passwordLabel` name something else. */
const NAME_END =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|key(?:_base)?|credentials?|salt|auth)\d?(?![a-z\d_-])/gi;
const NAME_START = /[\w.-]{0,60}$/;
const KIND_OF_KEY =
  /(?:api|access|secret|private|priv|signing|encryption|crypt|auth|master|licen[cs]e|client|app|account|session|hmac|jwt|aes|shared|service|admin)[_.-]?key/i;
/** Parsers and language models have tokens too, and tests pass. */
const SURE_NAME = anyOf([/pass(?:word|wd|phrase|code)\d?$|secret\d?$/, /[_.-](?:pass|pwd?)$/, KIND_OF_KEY], 'i');
const KIND_OF_TOKEN =
  /(?:api|access|auth|refresh|bearer|bot|secret|session|admin|github|gitlab|slack|npm|oauth)[_.-]?token$/i;

const TYPE_ANNOTATION = /(?:: ?&?[\w.<>[\]' ]{1,30}?| string|\[\w*\])(?= ?=)/;
const ASSIGNS = /[ \t]{0,40}(?::=|=>|[:?]?=|===?|!==?|:|<-)[ \t]{0,40}/;
/** `setPassword("…")`, `getenv("PASSWORD", "…")`, `<password>…`, `key="password" value="…"`, `--password …`. */
const OTHER_LEAD =
  /\((?=["'])|(?<=["']), ?(?=["'])|(?<=<[\w.:-]{1,60})>|(?<=["']) value=|(?<=(?:--|ENV |define )[\w-]{1,60}) +/;
/** `process.env.SECRET || "…"`, `${SECRET:-…}`. */
const FALLBACK = /[\])]? (?:\|\||\?\?|\?:|or) (?=["'])|(?<=\$\{\w{1,60}):-/;
const QUOTED_VALUE = /[a-z@]?\\?(?<quote>["'`])(?<quoted>(?:(?!\\?\k<quote>)[^\n]){1,2000})(?=\\?\k<quote>)/;
const BARE_VALUE = named('bare', /[^\s"'`<\\][^\s"'`<\\]{0,1999}/);
const VALUE = sequence(
  [
    optional(/\\?["'`]\]?|\*\*/),
    named('lead', anyOf([FALLBACK, sequence([optional(TYPE_ANNOTATION), ASSIGNS]), OTHER_LEAD])),
    anyOf([QUOTED_VALUE, BARE_VALUE]),
  ],
  'y',
);

function addNamedValues(text: string, quotesStrings: boolean, spans: CredentialSpan[]): void {
  matchesOf(NAME_END, text, ({ 0: ending, index }) => {
    VALUE.lastIndex = index + ending.length;
    const { lead, quoted, bare } = VALUE.exec(text)?.groups ?? {};
    if (!lead) return;
    const name = NAME_START.exec(text.slice(Math.max(0, index - 60), index))![0] + ending;
    const start = VALUE.lastIndex - (quoted ?? bare).length;
    const value = quoted ?? bare.replace(/(?:&\w+=.*|;\w.*=.*|[,;.)}\]*]{1,4})$/, '');
    if (isPlaceholder(value, name)) return;
    const isSure =
      (SURE_NAME.test(name) || KIND_OF_TOKEN.test(name) || /^[A-Z_]+_TOKEN$/.test(name)) && /[=:>-]/.test(lead);
    const isCredential = quoted
      ? isQuotedCredential(value, name, isSure)
      : isBareCredential(value, {
          name,
          isSure,
          lead,
          quotesStrings,
          after: text.slice(start + value.length, start + value.length + 3),
        });
    if (isCredential) spans.push({ start, end: start + value.length });
  });
}

const TEMPLATE =
  /^[$%{<[(~#@!&*/.-]?[{(<]|^\$[A-Za-z_][A-Za-z_.:]*\d?$|^\$\d$|^%\w+%?$|^[*!&]\w+$|^\[.*\]$|\$\{|\{\{|#\{/;
const STAND_IN =
  /your|example|change.?(?:me|this)|replace|placeholder|redacted|dummy|_here$|-here$|xxx|\*\*\*|\.\.\.|…|^•+$/i;
const NUMBER = /^[-+]?[\d_.,]+[a-z]{0,2}$/;
const PATH_OR_ADDRESS = /^(?:~|\.{0,2})\/[\w./-]*$|^\w+:\/\/|\.(?:pem|key|crt|txt|json)$/;
const NO_VALUES =
  wordSet(`true false yes no on off null nil none undefined string str text bool boolean int number any bytes
  required optional include omit same-origin bearer basic`);

function isPlaceholder(value: string, name: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  // A constant often holds the name of a field or of a variable.
  const repeatsName =
    letters(name).endsWith(letters(value)) ||
    (/^[A-Za-z_.-]*(?:password|secret|token|key)$/i.test(value) &&
      /^[A-Z_]+$|^[a-z]+(?:[_.-][a-z]+)+$/.test(value) &&
      letters(value).endsWith(letters(name).slice(-8)));
  return (
    value.length < 3 ||
    repeatsName ||
    NO_VALUES.has(value.toLowerCase()) ||
    [TEMPLATE, STAND_IN, PATH_OR_ADDRESS].some((pattern) => pattern.test(value))
  );
}

function isQuotedCredential(value: string, name: string, isSure: boolean): boolean {
  // With spaces it is a label or an error, unless it is a phrase to pass with.
  if (/\s/.test(value))
    return (
      isSure &&
      !/password|secret|token|key|^[A-Z][a-z]* |^\W|[^ -~]/i.test(value.replace(/^[a-z]/, 'é').slice(1)) &&
      /^[a-z]/.test(value)
    );
  if (isSure) return !/[^ -~]/.test(value) || /\d/.test(value);
  return looksRandom(value, /pass|pwd?$|secret/i.test(name) ? SHORTEST_PASSWORD : SHORTEST_KEY);
}

interface BareValueContext {
  name: string;
  isSure: boolean;
  /** What stands between the name and the value. */
  lead: string;
  /** The next few characters. */
  after: string;
  quotesStrings: boolean;
}

const EXPRESSION = /^[!&*]?[A-Za-z_$][\w$]*(?:[([]|(?:\??\.|->|::)[A-Za-z_$][\w$.]*(?:$|[([]))|^[([{]/;

function isBareCredential(value: string, { name, isSure, lead, after, quotesStrings }: BareValueContext): boolean {
  if (NUMBER.test(value) || EXPRESSION.test(value)) return false;
  if (quotesStrings && /^[!&*@:]?[\w$]+[?!]?$/.test(value)) return false;
  if (!isSure) return looksRandom(value, /pass|pwd?$|secret|token/i.test(name) ? SHORTEST_PASSWORD : SHORTEST_KEY);
  if (/[\d!@#%^+/]/.test(value)) return /[A-Za-z]/.test(value) && !/^[a-z]+\/[a-z]+$/.test(value);
  // A plain word is a value only in the form of a setting, and not in `password: the user's own` or `password = given`.
  const endsLine = /^(?:[ \t\r]*(?:\n|$)| +#|<)/.test(after);
  const namesVariable = /password|passwd|secret|token|key/i.test(value) && /[a-z][A-Z]|_/.test(value);
  return !quotesStrings && !namesVariable && (/^(?:=|:-|>)$/.test(lead) || endsLine);
}

const SHORTEST_PASSWORD = 8;
const SHORTEST_KEY = 16;

/** Letters and digits that are mixed more than in any name. */
function looksRandom(value: string, shortest: number): boolean {
  if (value.length < shortest || /[^\w+/=.~!@#$%^&*-]/.test(value)) return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = runs.filter((run) => /\d/.test(run)).length;
  return numbers >= 2 && numbers < runs.length && runs.join('').length / runs.length < 3.6;
}

// By shape

const ISSUED_TOKEN = anyOf([
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /(?:gh[pousr]|github_pat|npm|hf|dop_v1|shpat|whsec|[sr]k_(?:live|test))_\w{16,255}/,
  /(?:sk|glpat|pypi|xox[abeprs]|xapp)-(?=[\w-]{0,60}[\dA-Z])[\w-]{16,255}/,
  /AIza[\w-]{30,40}|SG\.[\w-]{16,40}\.[\w-]{16,60}/,
  /eyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{0,2000}/,
]);
/** Each ends in the credential, which is its only group. */
const SHAPES = [
  new RegExp(String.raw`\b(${ISSUED_TOKEN.source})`, 'g'),
  /:\/\/[^\s:/@"']{0,100}:([^\s/"']{1,200})(?=@[\w[${])/g,
  /\b(?:Bearer|Basic) (?=[\w+/.~-]{0,200}(?:[\d=]|[a-z][A-Z]{2}))([\w+/=.~-]{12,2000})/g,
  /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,200})/g,
  /(?:curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,60}:|IDENTIFIED BY '|PASSWORD ')([^\s"']{3,200})/g,
];
const LONG_RUN = /[\w+/=-]{32,}|•{4,}/g;

function addShapes(text: string, spans: CredentialSpan[]): void {
  for (const shape of SHAPES) {
    matchesOf(shape, text, ({ 0: whole, 1: value, index }) => {
      const end = index + whole.length;
      // A real token may hold any letters by chance.
      const isStandIn =
        shape === SHAPES[0] ? /x{6}/i.test(value) : isPlaceholder(value, 'password') || /^pass$/.test(value);
      if (!isStandIn) spans.push({ start: end - value.length, end });
    });
  }
  matchesOf(LONG_RUN, text, ({ 0: run, index }) => {
    const start = index + (/^[A-Za-z_-]+=(?=[^=])/.exec(run)?.[0].length ?? 0);
    const end = index + run.length;
    if (run[0] === MASK[0] || isUnnamedKey(text, start, end)) spans.push({ start, end });
  });
}

/** Random, in both cases. A hash in hexadecimal is public, and so is the id in an address. */
function isUnnamedKey(text: string, start: number, end: number): boolean {
  const run = text.slice(start, Math.min(end, start + 200));
  if (run.length < 32 || /^sha\d+-/.test(run) || !/[a-z]/.test(run) || !/[A-Z]/.test(run) || !looksRandom(run, 32))
    return false;
  const caseChanges = run.match(/[a-z][A-Z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  return caseChanges * 10 >= run.length && !/:\/\/[^\s"'?]*$/.test(text.slice(Math.max(0, start - 200), start + 2));
}

const PRIVATE_KEY_START = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** Between two lines of a key stand line breaks, written or escaped, and the quotes or markers of code. */
const KEY_LINE =
  /(?:\\[nr]|[\s"'`+,.#*>\\]|\/\/ ){1,80}(?:[\w-]{1,20}: .{0,80}\s{1,80}){0,4}([A-Za-z\d+/=]{16,}|[A-Za-z\d+/=]{2,}(?=(?:\\[nr]|\W){1,80}?-----END))/y;

function addPrivateKeys(text: string, spans: CredentialSpan[]): void {
  matchesOf(PRIVATE_KEY_START, text, ({ 0: header, index }) => {
    KEY_LINE.lastIndex = index + header.length;
    for (let line = KEY_LINE.exec(text); line; line = KEY_LINE.exec(text)) {
      spans.push({ start: KEY_LINE.lastIndex - line[1].length, end: KEY_LINE.lastIndex });
    }
  });
}
