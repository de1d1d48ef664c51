import { anyOf, raw } from './patterns';

/** Just enough of a language to tell its comments from text that looks like one. Both hold regex sources. */
export interface Syntax {
  comments: string[];
  /** Strings and all else in which a comment marker means nothing. */
  literals: string[];
  /** Block comments may hold block comments. */
  nests?: boolean;
}

// What may span lines runs to the end of the file when it is not closed, so that nothing is scanned twice.
const END = '(?![^])';
const between = (open: string, close: string): string => `${open}[^]*?(?:${close}|${END})`;
const quoted = (quote: string): string => raw`${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}`;
const multiline = (quote: string): string => raw`${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}?`;
const heredoc = (open: string, tag = '[A-Z_][A-Z_0-9]*'): string =>
  between(raw`${open}["'\\]?(?<tag>${tag})\b`, raw`^[ \t]*\k<tag>\b`);

const HASH = '#.*';
const HASH_WORD = raw`(?<!\S)#.*`;
const DASHES = '--.*';
const STARS = between(raw`/\*`, raw`\*/`);
const SLASHES = ['//.*', STARS];

const ESCAPE = raw`\\.`;
const DOUBLE = quoted('"');
const QUOTES = [DOUBLE, quoted("'"), ESCAPE];
const LONG_QUOTES = [multiline('"'), multiline("'"), ESCAPE];
const CHARACTER = raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;
const TRIPLE_DOUBLE = between('"""', '"{3,5}');
const TRIPLES = [TRIPLE_DOUBLE, between("'''", "'{3,5}")];
/** A string whose `${...}` may hold strings. */
const interpolated = (quote: string): string =>
  raw`${quote}(?:[^${quote}\\$\n]|\\.|\$\{[^{}\n]{0,200}\}|\$(?!\{)){0,2000}${quote}`;
const BEFORE_OPERAND = raw`(?:^|[=(,:;!&|?{}[~>]|\b(?:return|case|typeof|if|unless|when|split|grep))[ \t]{0,40}`;
const CHARACTER_CLASS = raw`\[(?:[^\]\\\n]|\\.){0,400}\]`;
/** A slash starts a regex where an operand is due. Elsewhere it divides. */
const REGEX = raw`/(?<=${BEFORE_OPERAND}/)(?:[^/\\[\n]|\\.|${CHARACTER_CLASS}){1,2000}/`;
/** The text of Perl's `q(...)` or Elixir's `~s(...)`, between any pair of delimiters. */
const DELIMITED = anyOf(
  raw`\((?:[^()]|\([^()]*\)){0,2000}\)`,
  raw`\{(?:[^{}]|\{[^{}]*\}){0,2000}\}`,
  raw`\[[^[\]]*\]`,
  raw`(?<fence>[/|!#"'])(?:\\[^]|(?!\k<fence>)[^\\]){0,2000}\k<fence>`,
);
const SUBSTITUTION = raw`\$(?:\((?:[^()]|\([^()]{0,400}\)){0,800}\)|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,200}\})`;
const URL = raw`url\([^()"'\n]*\)`;

const c: Syntax = {
  comments: SLASHES,
  literals: [
    between(raw`R"(?<tag>[^\s()\\"]{0,16})\(`, raw`\)\k<tag>"`),
    DOUBLE,
    CHARACTER,
    ESCAPE,
    '#include *<[^<>\n]*>',
  ],
};
const javascript: Syntax = { comments: SLASHES, literals: [...QUOTES, multiline('`'), REGEX] };
const python: Syntax = {
  comments: [HASH, between(raw`"""(?<=^[ \t]{0,40}r?""")(?<![(,=\\]\s{1,40}r?""")`, '"""')],
  literals: [...TRIPLES, ...QUOTES],
};
const jvm: Syntax = { comments: SLASHES, literals: [TRIPLE_DOUBLE, interpolated('"'), DOUBLE, CHARACTER, ESCAPE] };
const scss: Syntax = { comments: SLASHES, literals: [...QUOTES, URL] };

/** By language id. The languages that tree-sitter reads are here for the files that it should not be given. */
export const SYNTAXES: Record<string, Syntax | undefined> = {
  c,
  cpp: c,
  'objective-c': c,
  javascript,
  javascriptreact: javascript,
  typescript: javascript,
  typescriptreact: javascript,
  python,
  starlark: python,
  go: { comments: SLASHES, literals: [...QUOTES, between('`', '`')] },
  rust: {
    comments: SLASHES,
    literals: [between(raw`\b[bc]?r(?<tag>#{0,9})"`, raw`"\k<tag>`), multiline('"'), CHARACTER],
    nests: true,
  },
  java: jvm,
  csharp: { comments: SLASHES, literals: [TRIPLE_DOUBLE, raw`@\$?"[^"]*(?:""[^"]*)*"?`, ...QUOTES] },
  ruby: { comments: [HASH, between('^=begin', '^=end')], literals: [...QUOTES, heredoc('<<[-~]?'), REGEX] },
  php: { comments: [...SLASHES, raw`#(?!\[).*`], literals: [...LONG_QUOTES, heredoc('<<<')] },
  shellscript: {
    comments: [raw`(?<![^\s;])#.*`],
    literals: [
      // Quotes start afresh inside `$(...)` and `${...}`.
      raw`"(?:[^"\\$]|\\[^]|${SUBSTITUTION}|\$(?![({])){0,4000}"`,
      multiline('"'),
      raw`\$${multiline("'")}`,
      "'[^']*'?",
      ESCAPE,
      raw`\$\{[^{}\n]{0,200}\}|\(\([^()\n]*\)\)|<<<`,
      heredoc(raw`<<(?<!\(\(.{0,80})-?[ \t]*`, raw`[A-Za-z_]\w*`),
    ],
  },
  proto: { comments: SLASHES, literals: QUOTES },
  jsonc: { comments: SLASHES, literals: QUOTES },
  kotlin: { ...jvm, literals: [...jvm.literals, '`[^`\n]*`'], nests: true },
  scala: { ...jvm, nests: true },
  swift: {
    comments: SLASHES,
    literals: [
      between('(?<!#)(?<tag>#{1,9})["/]', raw`["/]\k<tag>`),
      TRIPLE_DOUBLE,
      raw`"(?:[^"\\\n]|\\\((?:[^()\n]|\([^()\n]*\)){0,200}\)|\\[^(]){0,2000}"`,
      DOUBLE,
      ESCAPE,
    ],
    nests: true,
  },
  dart: {
    comments: SLASHES,
    literals: [
      ...TRIPLES,
      raw`\br(?:"(?!"")[^"\n]*"|'(?!'')[^'\n]*')`,
      interpolated('"'),
      interpolated("'"),
      ...QUOTES,
    ],
    nests: true,
  },
  groovy: { comments: SLASHES, literals: [...TRIPLES, interpolated('"'), ...QUOTES, REGEX] },
  lua: {
    comments: [between(raw`--\[(?<level>={0,9})\[`, raw`\]\k<level>\]`), DASHES],
    literals: [between(raw`\[(?<tag>={0,9})\[`, raw`\]\k<tag>\]`), ...QUOTES],
  },
  r: {
    comments: [HASH],
    literals: [between(raw`\b[rR]"(?<tag>-{0,9})[([{]`, raw`[)\]}]\k<tag>"`), ...LONG_QUOTES, '`[^`\n]*`'],
  },
  perl: {
    comments: [HASH, between('^=[a-z]', '^=cut')],
    literals: [
      raw`\$[#"']`,
      raw`(?<![\w$@%&>-])(?:s|tr|y)(?<mark>[/|!#])(?:(?:\\.|(?!\k<mark>)[^\\\n]){0,500}\k<mark>){2}`,
      raw`(?<![\w$@%&>-])(?:q[qwrx]?|m|s|tr)${DELIMITED}`,
      heredoc('<<~?'),
      REGEX,
      ...QUOTES,
    ],
  },
  haskell: {
    comments: [raw`(?<![-!#$%&*+./<=>?@\\^|~:])--+(?![-!#$%&*+./<=>?@\\^|~:]).*`, between(raw`\{-(?!#)`, raw`-\}`)],
    literals: [DOUBLE, raw`(?<!\w)${CHARACTER}`, ESCAPE],
    nests: true,
  },
  elixir: {
    comments: [HASH, raw`@(?:module|type)?doc +(?:~[sS])?(?:${between('"""', '"""')}|${DOUBLE})`],
    literals: [
      ...TRIPLES,
      raw`~[a-zA-Z](?!"""|''')${DELIMITED}`,
      raw`(?<!\w)\?\\?.`,
      raw`"(?:[^"\\#]|\\[^]|#\{[^{}]{0,200}\}|#(?!\{)){0,2000}"`,
      ...QUOTES,
    ],
  },
  // A body in dollar quotes is code, with comments of its own.
  sql: { comments: [DASHES, STARS, '^# .*'], literals: [raw`'\\'(?![\w'])`, multiline("'"), '"[^"\n]*"', '`[^`\n]*`'] },
  css: { comments: [STARS], literals: scss.literals },
  scss,
  less: scss,
  yaml: {
    comments: [HASH_WORD],
    // A quote starts a string only where a value starts.
    literals: [
      raw`(?=["'])(?<=(?:^|[:-] |[[{,])[ \t]{0,40})(?:${multiline('"')}|'[^']*(?:''[^']*)*'?)`,
      raw`$(?<=[:-] {1,9}[|>][-+\d]{0,2} {0,9}(?: #.{0,200})?)\n+(?<tag> +)(?! ).*(?:\n+\k<tag>.*|\n+ +$)*`,
    ],
  },
  toml: { comments: [HASH], literals: [...TRIPLES, DOUBLE, "'[^'\n]*'", ESCAPE] },
  graphql: {
    comments: [HASH, raw`(?=")(?<=^[ \t]{0,40})(?:${between('"""', '"""')}|${DOUBLE}(?=[ \t]*$))`],
    literals: [TRIPLE_DOUBLE, DOUBLE, ESCAPE],
  },
  terraform: { comments: [HASH, ...SLASHES], literals: [interpolated('"'), DOUBLE, ESCAPE, heredoc('<<-?', raw`\w+`)] },
  cmake: {
    comments: [between(raw`#\[(?<level>={0,9})\[`, raw`\]\k<level>\]`), HASH],
    literals: [between(raw`\[(?<tag>={0,9})\[`, raw`\]\k<tag>\]`), multiline('"'), ESCAPE],
  },
  dockerfile: { comments: [raw`#(?<=^[ \t]{0,40}#).*`, raw`(?<=\s)# .*`], literals: QUOTES },
  makefile: { comments: [raw`#(?<=(?:^|[\s@])#).*`], literals: QUOTES },
  powershell: {
    comments: [between('<#', '#>'), raw`(?<![\w$/-])#.*`],
    literals: [between(raw`@(?<tag>["'])[ \t]*$`, raw`^\k<tag>@`), '"[^"`]*(?:`[^][^"`]*)*"?', "'[^']*'?", '`.'],
  },
};
