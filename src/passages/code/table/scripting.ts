// Scripting languages that the lexer reads.
import { raw } from '../patterns';
import { GRADLE_DIRECTIVES } from './directives';
import {
  after,
  BACKTICKS,
  between,
  CHARACTER,
  DASHES,
  DELIMITED,
  DOTTED,
  DOUBLE,
  doubling,
  ESCAPE,
  HASH,
  HASH_INTERPOLATED,
  heredoc,
  interpolated,
  leading,
  LIKE_SHELL,
  LONG_QUOTES,
  multiline,
  NO_STATEMENT,
  QUOTES,
  REGEX,
  SLASHES,
  TRIPLE_DOUBLE,
  TRIPLES,
  TYPED_FUNCTION,
} from './parts';
import type { LanguageRow } from './row';

/** A quote after an operand transposes it, in MATLAB and Julia. */
const NO_TRANSPOSE = raw`(?<![\w)\]}.'])`;
/** Jenkins' steps that run a script. */
const SHELL_STEP = /\b(?:sh|bash|pwsh|powershell)[ (]+(?:[^\n]*\bscript: *)?$/;

const PERL_OPERATOR = raw`(?<![\w$@%&>-])`;
const perlLiterals = [
  raw`\$[#"']`,
  raw`${PERL_OPERATOR}(?:s|tr|y)(?<mark>[/|!#])(?:(?:\\.|(?!\k<mark>)[^\\\n]){0,500}\k<mark>){2}`,
  raw`${PERL_OPERATOR}(?:q[qwrx]?|m|s|tr)${DELIMITED}`,
  REGEX,
  ...QUOTES,
];

export const SCRIPTING: LanguageRow[] = [
  {
    id: 'groovy',
    extensions: '.gradle .groovy .gvy .jenkinsfile .nf',
    fileNames: 'jenkinsfile',
    shebangs: 'groovy',
    syntax: {
      comments: SLASHES,
      literals: [...TRIPLES, interpolated('"'), ...QUOTES, REGEX],
      embeds: (text, { start }) =>
        SHELL_STEP.test(text.slice(Math.max(0, start - 120), start)) ? 'shellscript' : undefined,
    },
    lines: {
      type: [after('class|interface|trait|enum')],
      function: [raw`(?:tasks\.\w+|stage|task) ?\(['"]([^'"]+)`, after('task'), TYPED_FUNCTION],
      namespace: [raw`${NO_STATEMENT}(?!try|finally)([\w.]+) \{`],
      value: [after('def')],
    },
    directives: GRADLE_DIRECTIVES,
  },
  {
    id: 'lua',
    extensions: '.lua .luau .rockspec',
    shebangs: 'lua luajit',
    syntax: {
      comments: [between(raw`--\[(?<level>={0,9})\[`, raw`\]\k<level>\]`), DASHES],
      literals: [between(raw`\[(?<tag>={0,9})\[`, raw`\]\k<tag>\]`), ...QUOTES],
    },
    lines: {
      function: [after('function', DOTTED), raw`(?:local )?(${DOTTED}) *= *function\b`],
      value: [raw`(?:local )?(${DOTTED}) *=(?!=)`],
    },
  },
  {
    id: 'r',
    extensions: '.r',
    fileNames: '.rprofile',
    shebangs: 'Rscript',
    syntax: {
      comments: [HASH],
      literals: [between(raw`\b[rR]"(?<tag>-{0,9})[([{]`, raw`[)\]}]\k<tag>"`), ...LONG_QUOTES, BACKTICKS],
    },
    lines: { function: [raw`([\w.]+) *(?:<-|=) *(?:function|\\) ?\(`], value: [raw`([\w.]+) *<-`], verbatim: true },
  },
  {
    id: 'julia',
    extensions: '.jl',
    shebangs: 'julia',
    syntax: {
      // A string at the start of a line documents what follows.
      comments: [HASH, between(leading('"""'), '"""'), raw`^${DOUBLE}(?=\n\w)`],
      blocks: [['#=', '=#']],
      nests: true,
      literals: [TRIPLE_DOUBLE, multiline('"'), NO_TRANSPOSE + CHARACTER],
    },
    lines: {
      namespace: [after('module')],
      type: [after('struct|(?:abstract|primitive) type')],
      function: [after('function|macro', DOTTED), raw`([\w.]+!?)\(.*\)(?: where .*)? =(?!=)`],
      value: [after('const'), raw`(\w+)::`],
    },
  },
  {
    // Its extension is Objective-C's, whose row tells the two apart.
    id: 'matlab',
    shebangs: 'octave',
    syntax: {
      line: '%+',
      helpFollows: true,
      blocks: [['%{\n', '%}']],
      literals: [doubling('"'), NO_TRANSPOSE + doubling("'")],
    },
    lines: {
      section: [raw`classdef (?:\(.*?\) )?(\w+)`],
      function: [raw`function (?:[^=(]*= *)?([\w.]+)`],
      unindented: true,
    },
  },
  {
    id: 'perl',
    extensions: '.pl .pm .pod .t .psgi',
    shebangs: 'perl',
    // POD has no marker.
    syntax: {
      comments: [HASH, between('^=[a-z]', '^=cut')],
      innerMarkers: [''],
      literals: perlLiterals,
      heredoc: heredoc('<<~?'),
    },
    lines: { function: [after('sub')], value: [after('package', DOTTED), raw`(?:my|our) ([$@%]\w+)`], verbatim: true },
  },
  {
    id: 'raku',
    extensions: '.raku .rakumod .rakutest .p6 .pl6 .pm6 .nqp',
    shebangs: 'raku',
    syntax: { comments: [HASH, between('^=begin', '^=end')], literals: QUOTES },
    lines: {
      type: [after('class|role|grammar|module', DOTTED)],
      function: [after('sub|method|token|rule', raw`[\w-]+`)],
    },
  },
  {
    id: 'coffeescript',
    extensions: '.coffee .cson .iced',
    fileNames: 'cakefile',
    shebangs: 'coffee',
    syntax: {
      comments: [HASH],
      blocks: [
        ['###\n', '###'],
        ['###*', '###'],
      ],
      literals: [...TRIPLES, HASH_INTERPOLATED, ...QUOTES, REGEX],
    },
    lines: {
      type: [after('class', DOTTED)],
      function: [raw`@?(${DOTTED}) *[:=] *(?:\(.*\) *)?[-=]>`],
      value: [raw`(${DOTTED}) = `],
    },
  },
  {
    id: 'gdscript',
    extensions: '.gd',
    syntax: { comments: [HASH], literals: [...TRIPLES, ...QUOTES] },
    lines: { type: [after('class|class_name|enum')], function: [after('func|signal')], value: [after('const|var')] },
  },
  {
    id: 'qml',
    extensions: '.qml',
    syntax: { comments: SLASHES, literals: QUOTES },
    lines: {
      function: [after('function|signal')],
      namespace: [raw`([A-Z][\w.]*) \{`],
      value: [after(raw`property \S+`)],
    },
  },
  {
    id: 'tcl',
    extensions: '.tcl .tk .exp',
    shebangs: 'tclsh wish expect',
    syntax: { comments: [`${leading('#')}.*`, '#(?<=; ?#).*'], literals: [DOUBLE, ESCAPE] },
    lines: { function: [after('proc', DOTTED)], value: [raw`set (\w+)`] },
  },
  {
    id: 'viml',
    extensions: '.vim',
    fileNames: '.vimrc _vimrc vimrc .gvimrc',
    syntax: { line: raw`${leading('"')}|(?<=\s)"(?= [^"\n]*$)`, literals: [DOUBLE, doubling("'")] },
    lines: { function: [raw`(?:fu\w*|def)!? +(?:s:)?([\w#.]+)`], value: [raw`let (g:\w+)`], verbatim: true },
  },
  {
    id: 'awk',
    extensions: '.awk',
    shebangs: 'awk gawk mawk',
    syntax: { ...LIKE_SHELL, literals: [DOUBLE, REGEX, ESCAPE] },
    lines: { function: [after('function')] },
  },
];
