// The regex sources that the rows are made of.
import { oneOf, oneWordOf, raw } from '../patterns';
import type { LineRules, Syntax } from './row';

/** What is not closed runs to the end of the file, so that nothing is scanned twice. */
export const between = (open: string, close: string): string => `${open}[^]*?(?:${close}|(?![^]))`;
export const quoted = (quote: string): string => raw`${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}`;
export const multiline = (quote: string): string => raw`${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}?`;
/** A string in which a backslash means nothing, and a quote is written twice. */
export const doubling = (quote: string): string => raw`${quote}[^${quote}\n]*(?:${quote}{2}[^${quote}\n]*)*${quote}`;
/** A string whose `${...}` may hold strings. */
export const interpolated = (quote: string): string =>
  raw`${quote}(?:[^${quote}\\$\n]|\\.|\$\{[^{}\n]{0,200}\}|\$(?!\{)){0,2000}${quote}`;
export const heredoc = (open: string, tag = '[A-Z_][A-Z_0-9]*'): string => raw`${open}["'\\]?(?<heredoc>${tag})\b["']?`;
/** A marker that counts only as the first thing on its line. */
export const leading = (marker: string): string => raw`${marker}(?<=^[ \t]{0,80}${marker})`;

export const HASH = '#.*';
export const HASH_WORD = raw`(?<!\S)#.*`;
export const DASHES = '--.*';
export const STARS = between(raw`/\*`, raw`\*/`);
export const SLASHES = ['//.*', STARS];

export const ESCAPE = raw`\\.`;
export const DOUBLE = quoted('"');
export const QUOTES = [DOUBLE, quoted("'"), ESCAPE];
export const LONG_QUOTES = [multiline('"'), multiline("'"), ESCAPE];
export const CHARACTER = raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;
export const TRIPLE_DOUBLE = between('"""', '"{3,5}');
export const TRIPLES = [TRIPLE_DOUBLE, between("'''", "'{3,5}")];
export const BACKTICKS = '`[^`\n]*`';
/** A string whose `#{...}` may hold strings. */
export const HASH_INTERPOLATED = raw`"(?:[^"\\#\n]|\\[^]|#\{[^{}]{0,200}\}|#(?!\{)){0,2000}"`;

const BEFORE_OPERAND = raw`(?:^|[=(,:;!&|?{}[~>]|\b(?:return|case|typeof|if|unless|when|split|grep))[ \t]{0,40}`;
const CHARACTER_CLASS = raw`\[(?:[^\]\\\n]|\\.){0,400}\]`;
/** A slash starts a regex where an operand is due. Elsewhere it divides. */
export const REGEX = raw`/(?<=${BEFORE_OPERAND}/)(?:[^/\\[\n]|\\.|${CHARACTER_CLASS}){1,2000}/`;
/** The text of Perl's `q(...)` or Elixir's `~s(...)`, between any pair of delimiters. */
export const DELIMITED = oneOf(
  raw`\((?:[^()]|\([^()]*\)){0,2000}\)`,
  raw`\{(?:[^{}]|\{[^{}]*\}){0,2000}\}`,
  raw`\[[^[\]]*\]`,
  raw`(?<fence>[/|!#"'])(?:\\[^]|(?!\k<fence>)[^\\]){0,2000}\k<fence>`,
);

/** These two suit most languages with no oddities. */
export const LIKE_C: Syntax = { comments: SLASHES, literals: [DOUBLE, CHARACTER, ESCAPE] };
export const LIKE_SHELL: Syntax = { comments: [HASH_WORD], literals: QUOTES };

export const C_SYNTAX: Syntax = {
  joinsAdjacent: true,
  comments: SLASHES,
  literals: [between(raw`R"(?<tag>[^\s()\\"]{0,16})\(`, raw`\)\k<tag>"`), ...LIKE_C.literals, '#include *<[^<>\n]*>'],
};
export const JVM_SYNTAX: Syntax = {
  comments: SLASHES,
  literals: [TRIPLE_DOUBLE, interpolated('"'), ...LIKE_C.literals],
};

export const NAME = raw`[\w$\u00c0-\uffff]+`;
export const DOTTED = raw`[\w$.:\u00c0-\uffff]*[\w$?!\u00c0-\uffff]`;
export const DASHED = raw`[\w-]+`;
export const MODIFIERS = raw`(?:(?:@[\w.:]+(?:\([^()]*\))?|[a-z]+(?:\([a-z ]+\)|\[\w+\])?) ){0,6}?`;
/** A name after one of these keywords, and after any modifiers before them. */
export const after = (keywords: string, name = NAME): string => `${MODIFIERS}(?:${keywords}) +(${name})`;
const STATEMENT_WORD = oneWordOf(
  'return else if for while switch catch case new throw await yield do goto assert delete',
);
export const NO_STATEMENT = raw`(?!${STATEMENT_WORD}\b)`;
const TYPE = raw`(?!: )[\w:.?[\]]+(?:<[^()]*>\??)?`;
/** `Result<int> load(`: a type, then a name. */
export const TYPED_FUNCTION = raw`${NO_STATEMENT}(?:${TYPE}[ *&]+){1,6}(${DOTTED})(?:<[\w, ]+>)? ?\(`;

export const C_LINES: LineRules = {
  namespace: [raw`namespace (${NAME})`],
  type: [raw`(?:\w+ ){0,3}(?:struct|class|enum|union|record|interface) (${NAME})(?: ?[:{<]| \w+ [A-Z]|\s*$)`],
  function: [TYPED_FUNCTION],
  value: [raw`# *define (\w+)`],
  nameBelow: /\w[\w *]{1,80}(?:\([\d, ]{1,20}\))?\n[A-Za-z_]\w{0,100}\(/y,
};
