// Compiled languages that the lexer reads.
import { raw } from '../patterns';
import { GRADLE_DIRECTIVES } from './directives';
import {
  after,
  BACKTICKS,
  between,
  C_LINES,
  C_SYNTAX,
  CHARACTER,
  DASHES,
  DOTTED,
  DOUBLE,
  doubling,
  ESCAPE,
  HASH,
  HASH_INTERPOLATED,
  heredoc,
  interpolated,
  JVM_SYNTAX,
  leading,
  LIKE_C,
  MODIFIERS,
  NAME,
  NO_STATEMENT,
  QUOTES,
  SLASHES,
  TRIPLE_DOUBLE,
  TRIPLES,
  TYPED_FUNCTION,
} from './parts';
import type { LanguageRow } from './row';

const OBJECTIVE_C_LINE =
  /^[ \t]{0,40}(?:#\s?(?:import|include|define|pragma|if)|@(?:interface|implementation|import)\b|\/[/*])/m;
const MATLAB_LINE = /^[ \t]{0,40}(?:%|function\b|classdef\b|end\b)|; +%/m;

const KOTLIN_RECEIVER = raw`(?:[\w.]+(?:<[^()]*>)?\??\.)?`;
const SWIFT_STRING = raw`"(?:[^"\\\n]|\\\((?:[^()\n]|\([^()\n]*\)){0,200}\)|\\[^(]){0,2000}"`;

export const COMPILED: LanguageRow[] = [
  {
    id: 'kotlin',
    extensions: '.kt .kts',
    shebangs: 'kotlin',
    syntax: { ...JVM_SYNTAX, literals: [...JVM_SYNTAX.literals, BACKTICKS], nests: true },
    lines: {
      type: [after('class|interface|object|typealias')],
      function: [
        raw`${MODIFIERS}fun +(?:<[^()]*?> )?${KOTLIN_RECEIVER}(${NAME}|\x60[^\x60]+\x60)`,
        raw`${MODIFIERS}(constructor|init) ?[({]`,
      ],
      value: [after('val|var'), raw`([A-Z][A-Z_\d]+)(?:[(,;]|\s*$)`],
      continuation: /^(?:@Inject\b|(?:\w+ )?constructor\b)/,
    },
    directives: GRADLE_DIRECTIVES,
  },
  {
    id: 'swift',
    extensions: '.swift',
    shebangs: 'swift',
    syntax: {
      comments: SLASHES,
      nests: true,
      literals: [between('(?<!#)(?<tag>#{1,9})["/]', raw`["/]\k<tag>`), TRIPLE_DOUBLE, SWIFT_STRING, DOUBLE, ESCAPE],
    },
    lines: {
      namespace: [after('extension')],
      type: [`(?!.*\\bimport )${after('class(?! (?:func|var))|struct|enum|protocol|actor|typealias')}`],
      function: [after('func'), raw`${MODIFIERS}(init|deinit|subscript)\b`, raw`${MODIFIERS}var (${NAME}): [^=]+\{$`],
      value: [after('let|var|case')],
    },
  },
  {
    id: 'scala',
    extensions: '.scala .sc .sbt',
    shebangs: 'scala scala-cli',
    syntax: { ...JVM_SYNTAX, nests: true },
    lines: { type: [after('class|object|trait|enum|type')], function: [after('def')], value: [after('val|var|given')] },
  },
  {
    id: 'dart',
    extensions: '.dart',
    shebangs: 'dart',
    syntax: {
      comments: SLASHES,
      nests: true,
      literals: [
        ...TRIPLES,
        raw`\br(?:"(?!"")[^"\n]*"|'(?!'')[^'\n]*')`,
        interpolated('"'),
        interpolated("'"),
        ...QUOTES,
      ],
    },
    lines: {
      type: [after('class|mixin(?! class)|enum|extension|typedef')],
      function: [
        raw`(?:\S+ ){0,3}get (${NAME})`,
        TYPED_FUNCTION,
        raw`([A-Z][\w.]*)\((?=[{[]|.*this\.|[\w<>?]+ \w+[,)])`,
      ],
      value: [raw`${NO_STATEMENT}(?:[\w?]+(?:<[^()]*>\??)? ){1,4}(${NAME})(?:;| =)`],
    },
  },
  {
    id: 'objective-c',
    extensions: '.m .mm',
    lookalike: (text) => (MATLAB_LINE.test(text) && !OBJECTIVE_C_LINE.test(text) ? 'matlab' : undefined),
    syntax: C_SYNTAX,
    lines: {
      ...C_LINES,
      section: [raw`(?:[A-Z_]+(?:\([^@]*\))? ){0,3}@(?:interface|implementation|protocol(?! [\w, ]+;)) (\w+)`],
      function: [raw`[-+] ?\((?:[^()]|\([^()]*\))*\) ?(\w+)`, TYPED_FUNCTION],
      value: [raw`# *define (\w+)`, raw`@property\b.*?(\w+)(?: [A-Z_]+(?:\(.*\))?)?;`],
    },
  },
  {
    id: 'zig',
    extensions: '.zig .zon',
    syntax: { comments: ['//.*'], innerMarkers: ['//!'], literals: [raw`\\\\.*`, DOUBLE, CHARACTER] },
    lines: {
      type: [raw`${after('const')} = (?:\w+ )?(?:struct|enum|union|error|opaque)\b`],
      function: [after('fn')],
      value: [after('const|var'), raw`(${NAME})(?:: |,$| = \d+,$)`],
    },
  },
  {
    id: 'd',
    extensions: '.d .di',
    shebangs: 'rdmd',
    syntax: {
      ...LIKE_C,
      blocks: [
        ['/++', '+/'],
        ['/+', '+/'],
      ],
      docMarkers: ['/++'],
      literals: [...LIKE_C.literals, BACKTICKS],
    },
    lines: C_LINES,
  },
  {
    id: 'nim',
    extensions: '.nim .nims .nimble',
    syntax: {
      comments: [HASH],
      blocks: [['#[', ']#']],
      helpFollows: true,
      nests: true,
      literals: [TRIPLE_DOUBLE, DOUBLE, CHARACTER],
    },
    lines: {
      type: [raw`(?:type +)?(\w+)\*?(?:\[.*\])? = (?:ref |distinct )?(?:object|enum|tuple)`],
      function: [after('proc|func|method|iterator|template|macro')],
      value: [after('const|let|var')],
    },
  },
  {
    id: 'crystal',
    extensions: '.cr',
    shebangs: 'crystal',
    syntax: { comments: [HASH], literals: [HASH_INTERPOLATED, ...LIKE_C.literals], heredoc: heredoc('<<-') },
    lines: {
      type: [after('class|module|struct|enum', DOTTED)],
      function: [after('def|macro', DOTTED)],
      value: [raw`([A-Z]\w+) = `],
    },
  },
  {
    id: 'haxe',
    extensions: '.hx',
    syntax: { comments: SLASHES, literals: QUOTES },
    lines: {
      type: [after('class|interface|enum|typedef')],
      function: [after('function')],
      value: [after('var|final')],
    },
  },
  { id: 'yacc', extensions: '.y .yy', syntax: LIKE_C, lines: C_LINES },
  {
    id: 'odin',
    extensions: '.odin',
    syntax: { ...LIKE_C, nests: true, literals: [...LIKE_C.literals, BACKTICKS] },
    lines: { type: [raw`(\w+) :: (?:struct|enum|union)`], function: [raw`(\w+) :: proc`], value: [raw`(\w+) ::`] },
  },
  { id: 'apex', extensions: '.apex .trigger', syntax: { comments: SLASHES, literals: QUOTES }, lines: C_LINES },
  { id: 'vala', extensions: '.vala .vapi', syntax: JVM_SYNTAX, lines: C_LINES },
  {
    id: 'solidity',
    extensions: '.sol',
    syntax: { comments: SLASHES, literals: QUOTES },
    lines: {
      type: [after('contract|interface|library|struct|enum')],
      function: [after('function|modifier|event|error')],
      value: [raw`\S.* (?:public|private|internal|constant|immutable) (\w+)(?:;| =)`],
    },
  },
  {
    id: 'vb',
    extensions: '.vb .vbs .bas .vba .brs',
    syntax: { line: raw`'+|${leading('(?:REM|[Rr]em)')}\b`, docMarkers: ["'''"], literals: [doubling('"')] },
    lines: {
      namespace: [after('namespace', DOTTED)],
      type: [`(?!end )${after('class|module|structure|interface|enum')}`],
      function: [`(?!end |exit )${after('sub|function|property')}`],
      value: [after('const')],
      ignoresCase: true,
    },
  },
  {
    id: 'pascal',
    extensions: '.pas .dpr .lpr',
    syntax: {
      comments: ['//.*'],
      blocks: [
        ['{', '}'],
        ['(*', '*)'],
      ],
      literals: [doubling("'")],
    },
    lines: {
      type: [raw`(\w+) = (?:packed )?(?:class|record|interface)\b`],
      function: [after('procedure|function|constructor|destructor', DOTTED)],
      ignoresCase: true,
    },
  },
  {
    id: 'ada',
    extensions: '.adb .ads',
    syntax: { comments: [DASHES], literals: [doubling('"'), "'.'"] },
    lines: {
      namespace: [after('package(?: body)?', DOTTED)],
      type: [after('type|subtype')],
      function: [after('procedure|function|entry')],
      value: [raw`(\w+) *: *constant\b`],
      ignoresCase: true,
    },
  },
  {
    id: 'fortran',
    extensions: '.f90 .f95 .f03 .f08 .f .for .f77',
    // In the old fixed form, a C or a star in the first column.
    syntax: {
      line: raw`![!<>]?|^[Cc*](?=\s+[^\s=(])`,
      docMarkers: ['!>', '!<'],
      literals: [doubling('"'), doubling("'")],
    },
    lines: {
      type: [raw`(?:module(?! procedure)|program) (\w+)`, raw`type(?:,.*)? *:: *(\w+)`],
      function: [`(?!end )${after('subroutine|function')}`],
      value: [raw`\w.*\bparameter\b.*:: *(\w+)`],
      ignoresCase: true,
    },
  },
  {
    id: 'cobol',
    extensions: '.cob .cbl .cpy',
    syntax: { line: raw`\*>|\*(?<=^(?:[ \d]{6})?\*)`, literals: [doubling('"'), doubling("'")] },
    lines: { section: [raw`(?!END-|EXIT|GOBACK)([A-Z\d][A-Z\d-]+)(?: SECTION)?\.\s*$`], verbatim: true },
  },
];
