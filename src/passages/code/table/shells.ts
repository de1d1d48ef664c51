// Shells and build tools, which the lexer reads. Compiling tree-sitter's parser for bash takes Node 20 two seconds.
import { raw } from '../patterns';
import { DOCKER_DIRECTIVES } from './directives';
import {
  after,
  between,
  DASHED,
  DOUBLE,
  ESCAPE,
  HASH,
  heredoc,
  leading,
  LIKE_SHELL,
  multiline,
  QUOTES,
  TRIPLES,
} from './parts';
import type { LanguageRow } from './row';

const SUBSTITUTION = raw`\$(?:\((?:[^()]|\([^()]{0,400}\)){0,800}\)|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,200}\})`;
/** `<<` also shifts bits, within `((...))`. A backslash may put the word on the next line. */
const SHELL_HEREDOC = heredoc(raw`<<(?<!\(\(.{0,80})-?(?:[ \t]|\\\n){0,80}`, raw`[A-Za-z_][\w.-]*`);

export const SHELLS: LanguageRow[] = [
  {
    id: 'shellscript',
    bareWords: true,
    extensions: '.sh .bash .zsh .ksh .bats .csh .tcsh .ebuild .eclass .zsh-theme .sh.in',
    fileNames: `.bashrc .bash_profile .bash_aliases .bash_login .bash_logout .zshrc .zprofile .zshenv .zlogin .profile
      pkgbuild apkbuild`,
    shebangs: 'sh bash zsh ksh dash ash bats csh tcsh',
    syntax: {
      comments: [raw`(?<![^\s;])#.*`],
      literals: [
        // Quotes start afresh inside `$(...)` and `${...}`.
        raw`"(?:[^"\\$]|\\[^]|${SUBSTITUTION}|\$(?![({])){0,4000}"`,
        multiline('"'),
        raw`\$${multiline("'")}`,
        "'[^']*'?",
        ESCAPE,
        raw`\$\{[^{}\n]{0,200}\}|\(\([^()\n]*\)\)|<<<`,
      ],
      heredoc: SHELL_HEREDOC,
    },
    lines: {
      function: [raw`function +([\w:.-]+)`, raw`([\w:.-]+) *\(\)`],
      value: [raw`(?:(?:export|readonly|local|declare)(?: -\w+)? +)?(\w+)=`],
      verbatim: true,
    },
  },
  {
    id: 'fish',
    bareWords: true,
    extensions: '.fish',
    shebangs: 'fish',
    syntax: LIKE_SHELL,
    lines: { function: [after('function', DASHED)], value: [raw`set(?: -\w+)* (\w+)`] },
  },
  {
    id: 'nushell',
    extensions: '.nu',
    shebangs: 'nu',
    syntax: LIKE_SHELL,
    lines: { function: [after('def(?: --\\w+)?', `${DASHED}|"[^"]+"`)], value: [after('const|let')] },
  },
  {
    id: 'powershell',
    extensions: '.ps1 .psm1 .psd1',
    shebangs: 'pwsh powershell',
    syntax: {
      comments: [between('<#', '#>'), raw`(?<![\w$/-])#.*`],
      literals: [between(raw`@(?<tag>["'])[ \t]*$`, raw`^\k<tag>@`), '"[^"`]*(?:`[^][^"`]*)*"?', "'[^']*'?", '`.'],
    },
    lines: {
      type: [after('class|enum')],
      function: [after('function|filter', DASHED)],
      value: [raw`(?:\[\S+\] ?)(\$\w+)`],
      ignoresCase: true,
    },
  },
  {
    id: 'bat',
    bareWords: true,
    extensions: '.bat .cmd',
    syntax: { line: raw`(?<=^[ \t]{0,80}|& ?)(?:@?[Rr][Ee][Mm]\b|::+)`, literals: ['"[^"\n]*"'] },
    lines: { section: [raw`:(\w[\w.-]*)`], value: [raw`@?set (?:/\w )?"?(\w+)=`], verbatim: true, ignoresCase: true },
  },
  {
    id: 'makefile',
    bareWords: true,
    extensions: '.mk .mak',
    fileNames: 'makefile gnumakefile makefile.am makefile.in ocamlmakefile kbuild',
    shebangs: 'make',
    syntax: { comments: [raw`#(?<=(?:^|[\s@])#).*`], literals: QUOTES },
    lines: {
      function: [raw`\.PHONY: *(\S+)\s*$`, raw`([\w%$][\w%$()./-]*)[^:="']*::?(?![=/:])`, raw`define +(\S+)`],
      value: [raw`(?:export +)?([\w.-]+) *[:?+!]*=`],
      verbatim: true,
    },
  },
  {
    id: 'just',
    extensions: '.just',
    fileNames: 'justfile .justfile',
    syntax: LIKE_SHELL,
    lines: { function: [raw`@?([\w-]+)(?: [^:]*)?:(?![=/])`], value: [raw`(?:export )?([\w-]+) *:=`] },
  },
  {
    id: 'cmake',
    bareWords: true,
    extensions: '.cmake .cmake.in',
    fileNames: 'cmakelists.txt',
    syntax: {
      comments: [between(raw`#\[(?<level>={0,9})\[`, raw`\]\k<level>\]`), HASH],
      literals: [between(raw`\[(?<tag>={0,9})\[`, raw`\]\k<tag>\]`), multiline('"'), ESCAPE],
    },
    lines: {
      function: [raw`(?:function|macro) *\( *([\w-]+)`],
      value: [raw`(?:option|set|project|add_library|add_executable|add_custom_target) *\( *([\w.-]+)`],
      verbatim: true,
      ignoresCase: true,
    },
  },
  {
    id: 'meson',
    fileNames: 'meson.build meson.options meson_options.txt',
    syntax: { comments: [HASH], literals: [...TRIPLES, ...QUOTES] },
    lines: { value: [raw`option\( *'([\w-]+)`, raw`(\w+) = `] },
  },
  {
    id: 'm4',
    bareWords: true,
    extensions: '.m4 .ac',
    syntax: { ...LIKE_SHELL, line: raw`\bdnl\b`, literals: [DOUBLE] },
    lines: { function: [raw`(?:AC_DEFUN|m4_define|define)\(\[?(\w+)`] },
  },
  {
    id: 'dockerfile',
    bareWords: true,
    extensions: '.dockerfile .containerfile',
    fileNames: 'dockerfile containerfile',
    syntax: { comments: [`${leading('#')}.*`, raw`(?<=\s)# .*`], literals: QUOTES },
    lines: {
      section: [raw`FROM .* AS +(\S+)`, 'FROM ()'],
      value: [raw`(?:ARG|ENV) +(\w+)`],
      verbatim: true,
      ignoresCase: true,
    },
    directives: DOCKER_DIRECTIVES,
  },
];
