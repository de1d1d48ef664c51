import { anyOf, named, optional, sequence } from '../patterns';
import { forEachMatch, isPlaceholder, looksLikeNoise, looksRandom, type CredentialSpan } from './values';

/** The values that are given to a name such as `password`, `API_KEY` or `clientSecret`. */
export function findNamedCredentials(text: string, quotesStrings: boolean): CredentialSpan[] {
  const spans: CredentialSpan[] = [];
  forEachMatch(NAME_END, text, ({ 0: ending, index }) => {
    VALUE.lastIndex = index + ending.length;
    const { lead, quoted, bare } = VALUE.exec(text)?.groups ?? {};
    if (!lead) return;
    const lineBefore = text
      .slice(Math.max(0, index - LONGEST_LINE), index)
      .split('\n')
      .at(-1)!;

    const name = NAME_START.exec(lineBefore.slice(-LONGEST_NAME))![0] + ending;
    const start = VALUE.lastIndex - (quoted ?? bare).length;
    if (bare && quotesStrings && !endsInCommentOrString(lineBefore + text.slice(index, start))) return;
    const isInQuery = /[?&][\w.-]*$/.test(lineBefore);
    const value = quoted ?? (isInQuery ? bare.split('&')[0] : bare).replace(AFTER_BARE_VALUE, '');
    const end = start + value.length;
    if (isPlaceholder(value) || repeatsName(value, name)) return;
    // In a list of names, the next string is only another name.
    const isSure = isSureName(name) && (!lead.startsWith(',') || TAKES_VALUE.test(lineBefore));
    const isCredential = !isSure
      ? isRandomFor(value, name)
      : quoted
        ? isQuotedCredential(value)
        : isBareCredential(value, name, lead, text.slice(end, end + 3));
    if (isCredential || looksLikeNoise(value)) spans.push({ start, end });
  });
  return spans;
}

const LONGEST_LINE = 200;
const LONGEST_NAME = 60;
/** Under a name that is in doubt, a value must be this long and look random. */
const SHORTEST_PASSWORD = 8;
const SHORTEST_KEY = 16;

/** The last word of a credential's name. `token_url` and `passwordLabel` name something else. */
const NAME_END =
  /(?:pass(?:word|wd|phrase|code)?|pwd?|secret|token|key(?:_base)?|credentials?|salt|pepper|auth)\d?(?![\w-])/gi;
const NAME_START = /[\w.-]*$/;
const KIND_OF_KEY = anyOf([
  /api|access|secret|private|priv|signing|encryption|crypt|auth|master|licen[cs]e/,
  /client|app|account|hmac|jwt|aes|shared|service|admin/,
]);
const KIND_OF_TOKEN = /api|access|auth|refresh|bearer|bot|secret|session|admin|github|gitlab|slack|npm/;
const SURE_ENDING = anyOf(
  [
    /(?:pass(?:word|wd|phrase|code)|secret|[_.-](?:pass|pwd?|salt|pepper))\d?$/,
    sequence([KIND_OF_KEY, /[_.-]?key(?:_base)?$/]),
    sequence([KIND_OF_TOKEN, /[_.-]?token$/]),
  ],
  'i',
);
const SURE_IN_THIS_CASE = /^[A-Z\d_]+_TOKEN$|[a-z](?:Pass|Pwd)$|^Pwd$/;
/** A call that takes a setting's name and then its value, or its default. */
const TAKES_VALUE = sequence(
  [
    anyOf([
      /(?:env|get|fetch|(?<![a-z])set|define)\w{0,20} ?\( ?["']/,
      /(?:buildConfigField|resValue)[ (]["']\w{1,20}["'], ["']/,
      /\bset :/,
    ]),
    /[\w.-]*$/,
  ],
  'i',
);

/** Other names are in doubt: parsers have tokens too, maps have keys, and tests pass. */
function isSureName(name: string): boolean {
  return SURE_ENDING.test(name) || SURE_IN_THIS_CASE.test(name);
}

function isRandomFor(value: string, name: string): boolean {
  return value.length >= (/pass|pwd?$|token$/i.test(name) ? SHORTEST_PASSWORD : SHORTEST_KEY) && looksRandom(value);
}

const END_OF_NAME = /\\?["'`]\]?|\*\*/;
const TYPE_ANNOTATION = /(?:: ?&?[\w.<>[\]' ]{1,30}?| string|\[\w*\])(?= ?=)/;
const ASSIGNS = /[ \t]{0,40}(?::=|=>|===?|!==?|\??=|:(?!:)|<-)(?:\*\*)?[ \t]{0,40}/;
/** `process.env.SECRET || "…"` and `${SECRET:-…}`. */
const FALLS_BACK = /[\])]? (?:\|\||\?\?|\?:|or) (?=["'])|(?<=\$\{\w{1,60}):-/;
/** `setPassword("…")`, `getenv("PASSWORD", "…")` and `set :password, "…"`. Gradle quotes a string twice. */
const IS_PASSED =
  /(?<=(?:set|with)_?\w{1,20})\((?=["'])|(?<=["']|set :\w{1,60}), ?(?:default=)?(?:["'](?=\\?"[^\s,)]))?(?=\\?["'])/;
/** Gradle's `storePassword "…"` and Elixir's `@api_key "…"`. */
const STARTS_LINE = /(?<=(?:^|\n)[ \t]{0,40}@?\w{1,60}) {1,40}(?=["'])/;
/** `<password>…` and `key="password" value="…"`, and a Kubernetes variable's `value:` on the next line. */
const IN_MARKUP = /(?<=<[\w.:-]{1,60})>|(?<=["']) value=|(?<=name: ["']?\w{1,60}["']?)\r?\n {1,40}value: /;
/** `--password …`, a Dockerfile's `ENV`, and C's `#define`. */
const AFTER_SPACE = /(?<=(?:(?<![\w-])--|ENV |#define )[\w-]{1,60}) +(?![-(])/;
const LEAD = anyOf([FALLS_BACK, sequence([optional(TYPE_ANNOTATION), ASSIGNS]), IS_PASSED, IN_MARKUP, AFTER_SPACE, STARTS_LINE]);
/** Its quotes are escaped if it stands within a string. */
const QUOTED_VALUE = /[a-z@]?\\?(?<quote>["'`])(?<quoted>(?:(?!\\?\k<quote>)[^\n]){1,500})(?=\\?\k<quote>)/;
const BARE_VALUE = /(?<bare>[^\s"'`<\\=][^\s"'`<\\]{0,500})/;
const VALUE = sequence([optional(END_OF_NAME), named('lead', LEAD), anyOf([QUOTED_VALUE, BARE_VALUE])], 'y');
/** The next parameter of an address or a connection string, or the punctuation of the text around. */
const AFTER_BARE_VALUE = /[&,;][\w-]{1,40}=.*|;[A-Z][a-z]+$|[,;.)}\]*]{1,4}$/;

function endsInCommentOrString(line: string): boolean {
  return /(?:^|\s)(?:\/[/*]|#|--|\*\s)/.test(line) || (line.match(/["'`]/g)?.length ?? 0) % 2 === 1;
}

/** A constant often holds the name of a field, a route or a variable: `KEY_PASSWORD = "password"`. */
function repeatsName(value: string, name: string): boolean {
  const [valueLetters, nameLetters] = [value, name].map((text) => text.toLowerCase().replace(/[^a-z\d]/g, ''));
  return (
    nameLetters.endsWith(valueLetters) ||
    (/^[a-z_.#/-]+$/.test(value) && /[_.#/]/.test(value) && valueLetters.endsWith(nameLetters))
  );
}

/** With spaces, or in another script, it is mostly the label of a field or an error about it. */
function isQuotedCredential(value: string): boolean {
  if (/\s/.test(value))
    return /^[a-z]+(?: [a-z]+){2,}$/.test(value) && !/pass|secret|token|key|\b(?:is|the|not|to|for)\b/.test(value);
  return !/[^ -~]/.test(value) || /\d/.test(value);
}

const CALL_OR_MEMBER = /^[!&*]*[A-Za-z_$][\w$]*(?:!?[([]|(?:\??\.|->|::)[A-Za-z_$][A-Za-z_$.]*(?:$|[([]))|^&?[([{]/;

function isBareCredential(value: string, name: string, lead: string, after: string): boolean {
  if (/^[-+]?[\d_.,]+[a-z]{0,2}$/.test(value)) return /^\d{5,}$/.test(value) && /pass|pwd?$/i.test(name);
  if (CALL_OR_MEMBER.test(value)) return false;
  if (/[\d!@#%^+]/.test(value)) return /[A-Za-z]/.test(value);
  // A plain word is a value only in the form of a setting, and not in `password: the one that the user chose`.
  const endsLine = /^(?:[ \t\r]*(?:\n|$)| +#)/.test(after);
  const isVariable = /password|passwd|secret|token|key/i.test(value) && /[a-z][A-Z]|_/.test(value);
  return !isVariable && !/[^ -~]/.test(value) && (/^(?:=|:-|>)$/.test(lead) || endsLine);
}
