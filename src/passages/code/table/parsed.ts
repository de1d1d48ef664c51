// The languages that tree-sitter parses.
import * as grammars from '../outline/grammars';
import { raw } from '../patterns';
import { GO_DIRECTIVES, PHP_DIRECTIVES, PYTHON_DIRECTIVES, RUBY_DIRECTIVES, SCRIPT_DIRECTIVES } from './directives';
import {
  after,
  between,
  C_LINES,
  C_SYNTAX,
  CHARACTER,
  DOTTED,
  HASH,
  HASH_INTERPOLATED,
  heredoc,
  JVM_SYNTAX,
  LONG_QUOTES,
  multiline,
  NAME,
  NO_STATEMENT,
  QUOTES,
  REGEX,
  SLASHES,
  TRIPLE_DOUBLE,
  TRIPLES,
} from './parts';
import type { LanguageRow } from './row';

const METHOD = raw`${NO_STATEMENT}(?:[a-z]+ ){0,4}(${NAME})\??(?:<[^()]*>)? ?\([^()]*\)(?::.*[{;]| ?\{)\s*$`;
const BRACED = raw`\{(?:[^{}]|\{[^{}]{0,400}\}){0,800}\}`;
/** Its `${...}` may hold templates. */
const TEMPLATE = raw`\x60(?:[^\x60\\$]|\\[^]|\$${BRACED}|\$(?!\{)){0,4000}\x60`;

const javascript = {
  syntax: { comments: SLASHES, literals: [...QUOTES, TEMPLATE, multiline('`'), REGEX] },
  lines: {
    type: [after('class|interface|enum|namespace|type')],
    function: [after(raw`function\*?`), METHOD],
    value: [after('const|let|var'), raw`(?:readonly )?(${NAME})\??: `],
  },
  grammar: grammars.javascript,
  directives: SCRIPT_DIRECTIVES,
};
const typescript = { ...javascript, grammar: { ...grammars.javascript, name: 'typescript' } };

const DOCSTRING = between(raw`"""(?<=^[ \t]{0,40}r?""")(?<![(,=\\]\s{1,40}r?""")`, '"""');
const python = {
  syntax: { comments: [HASH, DOCSTRING], docstrings: true, joinsAdjacent: true, literals: [...TRIPLES, ...QUOTES] },
  lines: { type: [after('class')], function: [after('def')], value: [raw`(\w+) = `] },
  grammar: grammars.python,
  directives: PYTHON_DIRECTIVES,
};

/** Its `{...}` may hold strings. */
const CSHARP_INTERPOLATED = raw`\$"(?!"")(?:[^"\\{\n]|\\.|\{\{|\{(?!\{)[^{}\n]{0,200}\}){0,2000}"`;

export const PARSED: LanguageRow[] = [
  { id: 'typescript', extensions: '.ts .mts .cts', shebangs: 'ts-node tsx deno bun', ...typescript },
  { id: 'typescriptreact', extensions: '.tsx', ...javascript, grammar: { ...grammars.javascript, name: 'tsx' } },
  {
    id: 'javascript',
    extensions: '.js .mjs .cjs .es6',
    fileNames: 'jakefile',
    shebangs: 'node nodejs zx',
    ...javascript,
  },
  { id: 'javascriptreact', extensions: '.jsx', ...javascript },
  // component.ts takes these three apart.
  { id: 'vue', extensions: '.vue', ...typescript },
  { id: 'svelte', extensions: '.svelte', ...typescript },
  { id: 'astro', extensions: '.astro', ...typescript },
  {
    id: 'python',
    extensions: '.py .pyi .pyw .pyx .pxd .gyp .gypi .rpy .ipy',
    fileNames: 'sconstruct sconscript snakefile',
    shebangs: 'python pypy uv',
    ...python,
  },
  { id: 'starlark', extensions: '.bzl .star .bazel', fileNames: 'build workspace tiltfile', ...python },
  {
    id: 'go',
    extensions: '.go',
    syntax: { comments: SLASHES, literals: [...QUOTES, between('`', '`')] },
    lines: {
      namespace: [after('package')],
      type: [after('type')],
      function: [raw`func (?:\([^()]*\) )?(${NAME})`],
      value: [after('var|const')],
    },
    grammar: grammars.go,
    directives: GO_DIRECTIVES,
  },
  {
    id: 'rust',
    extensions: '.rs',
    syntax: {
      comments: SLASHES,
      innerMarkers: ['//!', '/*!'],
      nests: true,
      literals: [between(raw`\b[bc]?r(?<tag>#{0,9})"`, raw`"\k<tag>`), multiline('"'), CHARACTER],
    },
    lines: {
      namespace: [after('mod')],
      type: [after('struct|enum|trait|type')],
      function: [after('fn')],
      value: [after('const|static(?: ref| mut)?'), raw`(?:pub )?([a-z_]\w*): `],
    },
    grammar: grammars.rust,
  },
  { id: 'java', extensions: '.java .jav', syntax: JVM_SYNTAX, lines: C_LINES, grammar: grammars.java },
  { id: 'c', extensions: '.c', syntax: C_SYNTAX, lines: C_LINES, grammar: grammars.c },
  {
    id: 'cpp',
    extensions: `.cpp .cc .cxx .c++ .h .hpp .hh .hxx .h++ .h.in .hpp.in .inl .ipp .tcc .tpp .txx .cppm .ccm .cxxm .ixx .ino
      .cu .cuh`,
    lookalike: (text) => (/^(?:[A-Z_]{1,60} )?@(?:interface|protocol) \w/m.test(text) ? 'objective-c' : undefined),
    syntax: C_SYNTAX,
    lines: C_LINES,
    grammar: { ...grammars.c, name: 'cpp' },
  },
  {
    id: 'csharp',
    extensions: '.cs .csx .cake',
    syntax: {
      comments: SLASHES,
      literals: [TRIPLE_DOUBLE, raw`@\$?"[^"]*(?:""[^"]*)*"?`, CSHARP_INTERPOLATED, ...QUOTES],
    },
    lines: C_LINES,
    grammar: grammars.csharp,
  },
  {
    id: 'ruby',
    extensions: '.rb .rake .gemspec .ru .rbi .podspec .jbuilder .thor',
    fileNames:
      'rakefile gemfile guardfile podfile vagrantfile brewfile fastfile capfile dangerfile berksfile appraisals',
    shebangs: 'ruby jruby',
    syntax: {
      comments: [HASH, between('^=begin', '^=end')],
      literals: [HASH_INTERPOLATED, ...QUOTES, REGEX],
      heredoc: heredoc('<<[-~]?'),
    },
    lines: { type: [after('class|module', DOTTED)], function: [after('def', DOTTED)] },
    grammar: grammars.ruby,
    directives: RUBY_DIRECTIVES,
  },
  {
    id: 'php',
    extensions: '.php .phtml .php4 .php5 .ctp',
    shebangs: 'php',
    syntax: {
      comments: [...SLASHES, raw`#(?!\[).*`],
      // The page around the code has apostrophes that open no string.
      literals: [between(raw`\?>`, raw`<\?`), ...LONG_QUOTES],
      heredoc: heredoc('<<<'),
    },
    lines: { type: [after('class|interface|trait|enum')], function: [after('function')] },
    grammar: grammars.php,
    directives: PHP_DIRECTIVES,
  },
];
