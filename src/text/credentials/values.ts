import { anyOf, wordSet } from '../patterns';

/** What stands in the place of a credential. */
export const MASK = '•••';

export interface CredentialSpan {
  start: number;
  end: number;
}

const VARIABLE = /^\$(?:[A-Za-z_][A-Za-z_.:]*|[A-Z_][A-Z_\d]*|\d)$|^%\w+%?$|^[*!&][A-Za-z_-]+$/;
const TEMPLATE = /^[$%@]?[{(<]|^\[.*\]$|\$\{|\{\{|#\{/;
const STAND_IN =
  /^(?:your|example|redacted|dummy)|change.?(?:me|this)|replace.?(?:me|this|with)|placeholder|[_-]here$/i;
const BLOTTED_OUT = /xxx|XXX|\*\*\*|\.\.\.|…|^•+$/;
const NAME_IN_CAPITALS = /^(?:[A-Z]+_)*(?:PASSWORD|SECRET|TOKEN|KEY)$/;
const PATH_OR_ADDRESS = /^(?:~|\.{1,2})\/|^(?:\/[a-z._-]+){2,}\/?$|^\w+:\/\/|\.(?:pem|key|crt|txt|json)$/;
const VERSION = /^[~^v]?\d+(?:\.\d+){1,3}$/;
const NO_CREDENTIAL = anyOf([VARIABLE, TEMPLATE, BLOTTED_OUT, NAME_IN_CAPITALS, PATH_OR_ADDRESS, VERSION]);
const TYPES_AND_SWITCHES =
  wordSet(`true false yes off null nil none undefined string str text bool boolean int number any
  bytes required optional include omit same-origin bearer basic`);

/** Whether a value only says where the credential comes from, what belongs there, or that there is none. */
export function isPlaceholder(value: string): boolean {
  return (
    value.length < 3 || TYPES_AND_SWITCHES.has(value.toLowerCase()) || STAND_IN.test(value) || NO_CREDENTIAL.test(value)
  );
}

/** In characters. The words and numbers of a name are longer than this on average. */
const LONGEST_RANDOM_RUN = 3.6;

/** Letters and digits that are mixed more than in a name. */
export function looksRandom(value: string): boolean {
  if (/[^\w+/=.~!@#$%^&*-]/.test(value)) return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = runs.filter((run) => /\d/.test(run)).length;
  const isHexadecimal = /^[\da-f-]{20,}$/i.test(value) && numbers < runs.length;
  return (
    isHexadecimal || (numbers >= 2 && numbers < runs.length && runs.join('').length / runs.length < LONGEST_RANDOM_RUN)
  );
}

/** Drawn from all printable signs, as WordPress's keys are. A pattern would have a backslash, or fewer kinds of sign. */
export function looksLikeNoise(value: string): boolean {
  if (value.length < 48 || /\\|[A-Za-z]{10}/.test(value) || !/\d/.test(value)) return false;
  return new Set(value.match(/[^\w\s]/g)).size >= 10;
}

/** `matchAll` would copy the pattern for each text, which takes longer than searching a short one. */
export function forEachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}
