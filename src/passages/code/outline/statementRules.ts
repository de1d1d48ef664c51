import { oneOf, oneWordOf, raw } from '../patterns';

/** How to tell a language's statements by their layout. The sticky patterns are tried at a line's first character. */
export interface StatementRules {
  /** What a line opens, going by the line and by the first line of its statement. Statements follow only these two. */
  opens(line: string, head: string): 'function' | 'block' | undefined;
  /** Sticky. The line goes on with the statement above it, though it is indented alike. */
  continues: RegExp;
  /** Sticky. The line may start a statement that can be left out. */
  starts: RegExp;
  /** The last character of a line that may end a statement. */
  ends: RegExp;
  /** Global. What the parser must see: comments, and all that may declare more than a local. */
  needed: RegExp;
  /** Sticky. What such a line documents depends on the locals above it, so they stay. */
  docstring?: RegExp;
  /** The shortest statement. */
  standIn: string;
}

const CONTROL = raw`(?:if|else|for|while|do|try|catch|finally|switch)\b`;
const CONTROL_HEAD = new RegExp(`^${CONTROL}`);
const OPENS_BODY = /(?:=>|\)(?:: [^{}=]{0,200}[\w>\]])?) ?\{$/;
/** Any arrow but that of a callback, which has no name. */
const NAMED_ARROW = raw`=>(?<![(,]\s{0,80}(?:async )?(?:\([^()]{0,200}\)|\w{1,60}) =>)`;
const METHOD_BODY = raw`\)(?::.{0,200})? ?\{(?<!^[ \t}]{0,80}${CONTROL}.{0,200})`;
const DECLARES = oneWordOf('function class interface enum useCallback debounce throttle');

export const SCRIPT_STATEMENTS: StatementRules = {
  opens(line, head) {
    if (!line.endsWith('{') || /\bclass\b|^(?:export |declare )?type /.test(head)) return undefined;
    if (CONTROL_HEAD.test(head)) return /(?:\)|else|do|try|catch|finally) ?\{$/.test(line) ? 'block' : undefined;
    return OPENS_BODY.test(line) ? 'function' : undefined;
  },
  continues: /[^\w$/@#]|(?:else|catch|finally)\b/y,
  // With a colon it is a member of a type, or a label. What follows a doc comment gives that its title.
  starts: /(?!readonly |case |while )[\w$]{1,100}(?![\w$]|\??:)(?<!\*\/\s{0,200}\w{1,100})/y,
  ends: /[\w$;)\]}'"`.]/,
  needed: new RegExp(oneOf(raw`/[/*>]|\*/|<[/!]|\b${DECLARES}\b|\btype \w`, NAMED_ARROW, METHOD_BODY), 'gm'),
  standIn: ';',
};

export const PYTHON_STATEMENTS: StatementRules = {
  opens(line, head) {
    if (!line.endsWith(':')) return undefined;
    if (/^(?:async )?def /.test(head)) return 'function';
    return /^(?:if|for|while|with|try|async)\b/.test(head) ? 'block' : undefined;
  },
  continues: /[)\]}]|(?:else|elif|except|finally)\b/y,
  starts: /(?![rRuU]["'])\w/y,
  ends: /[^\\:]/,
  needed: /#|\b(?:def|class) |(?<![,([{])\n\s{0,200}[rRuU]?["']|=\s{0,200}function\b/g,
  docstring: /[rRuU]?["']/y,
  standIn: '0',
};
