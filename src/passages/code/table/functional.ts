// Functional languages, which the lexer reads.
import { raw } from '../patterns';
import { ELIXIR_DIRECTIVES } from './directives';
import {
  after,
  between,
  CHARACTER,
  DELIMITED,
  DOTTED,
  DOUBLE,
  ESCAPE,
  HASH,
  HASH_INTERPOLATED,
  multiline,
  QUOTES,
  STARS,
  TRIPLE_DOUBLE,
  TRIPLES,
} from './parts';
import type { LanguageRow } from './row';

const OPERATOR_SIGN = raw`[-!#$%&*+./<=>?@\\^|~:]`;
/** A quote after a letter is part of a name. */
const LONE_CHARACTER = raw`(?<!\w)${CHARACTER}`;

const haskell = {
  syntax: {
    comments: [`(?<!${OPERATOR_SIGN})--+(?!${OPERATOR_SIGN}).*`, between(raw`\{-(?!#)`, raw`-\}`)],
    nests: true,
    literals: [TRIPLE_DOUBLE, DOUBLE, LONE_CHARACTER, ESCAPE],
  },
  lines: {
    namespace: [raw`module +([A-Z][\w.']*)`],
    type: [raw`(?:data|newtype|type|class)(?: family| alias)? +(?:.*=> *)?([A-Z][\w.']*)`],
    function: [
      raw`(?:[{,] *)?([a-z_][\w']*) *:[: ]`,
      raw`(?!(?:let|where|import|instance|if|in)\b)([a-z_][\w']*)(?: [^=]*)? =(?: |$)`,
    ],
    verbatim: true,
  },
};

const ML_BLOCKS: [string, string][] = [
  ['(**', '*)'],
  ['(*', '*)'],
];
const ML_LITERALS = [TRIPLE_DOUBLE, multiline('"'), LONE_CHARACTER];
const ML_NAME = raw`[\w']+|\x60\x60[^\x60]+\x60\x60`;
const ML_LET = raw`(?:let|and|val|(?:static |abstract )?member|override)(?: (?:rec|inline|private|mutable))* (?:\w+\.)?`;
const ML_LINES = {
  namespace: [after('module(?: rec| type)?|namespace', DOTTED)],
  type: [raw`(?:type|exception) (?:private |'\w+ )?(\w+)`],
  function: [raw`${ML_LET}(${ML_NAME})(?= ?[(<:]| [\w~?])`],
  value: [`${ML_LET}(${ML_NAME})`],
};

const LISP_NAME = raw`[^\s()[\]"^]+`;
const METADATA = raw`(?:\^\S{1,40} ){0,3}`;
const LISP_HEAD = raw`(?:defn-?|ns|def(?:macro|un|multi|protocol)) ${METADATA}\S{1,80}`;
/** The string after a name, or after a name and its parameters. */
const LISP_DOCSTRING = raw`(?=")(?<=\(${LISP_HEAD}(?: \([^()]{0,200}\))?\s{1,40})${multiline('"')}`;
const lisp = {
  syntax: {
    comments: [LISP_DOCSTRING],
    line: ';+',
    blocks: [['#|', '|#']] as [string, string][],
    nests: true,
    docstrings: true,
    literals: [multiline('"'), ESCAPE],
  },
  lines: {
    namespace: [raw`\((?:ns|defpackage) (${LISP_NAME})`],
    type: [raw`\((?:def(?:record|type|protocol|class|struct)|struct) (${LISP_NAME})`],
    function: [
      raw`\((?:cl-)?def(?:n-?|un|macro|multi|method|generic|test) ${METADATA}(${LISP_NAME})`,
      raw`\(define[\w*-]* \((${LISP_NAME})`,
    ],
    value: [raw`\(def[\w-]* ${METADATA}(${LISP_NAME})`],
    verbatim: true,
  },
};

const NIX_NAME = raw`[A-Za-z_][\w.'-]*`;
const NIX_SCRIPT_KEY = /(?:Phase|Hook|[sS]cript|Commands?|\b(?:pre|post)[A-Z]\w+) = $/;

export const FUNCTIONAL: LanguageRow[] = [
  { id: 'haskell', extensions: '.hs', shebangs: 'runhaskell runghc stack', ...haskell },
  { id: 'elm', extensions: '.elm', ...haskell },
  { id: 'purescript', extensions: '.purs', ...haskell },
  {
    id: 'fsharp',
    extensions: '.fs .fsi .fsx .fsscript',
    syntax: {
      comments: ['//.*'],
      blocks: ML_BLOCKS,
      docMarkers: ['(**'],
      nests: true,
      literals: [raw`@"[^"]*"`, ...ML_LITERALS],
    },
    lines: ML_LINES,
  },
  {
    id: 'ocaml',
    extensions: '.ml .mli',
    shebangs: 'ocaml',
    syntax: {
      blocks: ML_BLOCKS,
      docMarkers: ['(**'],
      nests: true,
      literals: [between(raw`\{\|`, raw`\|\}`), ...ML_LITERALS],
    },
    lines: ML_LINES,
  },
  {
    id: 'elixir',
    extensions: '.ex .exs',
    shebangs: 'elixir',
    syntax: {
      comments: [HASH, raw`@(?:module|type)?doc +(?:~[sS])?(?:${between('"""', '"""')}|${DOUBLE})`],
      innerMarkers: ['@moduledoc'],
      literals: [
        ...TRIPLES,
        raw`~[a-zA-Z](?!"""|''')${DELIMITED}`,
        raw`(?<!\w)\?\\?.`,
        HASH_INTERPOLATED,
        multiline('"'),
        ...QUOTES,
      ],
    },
    lines: {
      type: [after('defmodule|defprotocol|defimpl', DOTTED)],
      function: [raw`(?:defp?|defmacrop?|defguardp?|defdelegate|@spec|@callback|@typep?|@opaque) +(\w+[?!]?)`],
      value: [raw`@(?!impl|doc|moduledoc|typedoc|deprecated|tag|moduletag|behaviour|derive)(\w+) `],
      verbatim: true,
    },
    directives: ELIXIR_DIRECTIVES,
  },
  {
    id: 'erlang',
    extensions: '.erl .hrl .escript .app.src',
    fileNames: 'rebar.config',
    shebangs: 'escript',
    syntax: {
      line: '%+',
      docMarkers: ['%%', '%%%'],
      literals: [raw`\$\\?.`, TRIPLE_DOUBLE, multiline('"'), ...QUOTES],
    },
    lines: {
      type: [raw`-(?:record\(|type |opaque )(\w+)`],
      function: [raw`-(?:spec|callback) (\w+)`, raw`(?!fun\b)([a-z]\w*)\(.*\)(?: when .*)? *->`],
      value: [raw`-define\((\w+)`],
    },
  },
  {
    id: 'gleam',
    extensions: '.gleam',
    syntax: { comments: ['//.*'], literals: [multiline('"')] },
    lines: { type: [after('type')], function: [after('fn')], value: [after('const')] },
  },
  { id: 'clojure', extensions: '.clj .cljs .cljc .cljx .edn .bb', shebangs: 'bb', ...lisp },
  { id: 'lisp', extensions: '.lisp .lsp .asd .el', fileNames: '.emacs', shebangs: 'sbcl', ...lisp },
  { id: 'scheme', extensions: '.scm .ss .sld .rkt', shebangs: 'guile racket', ...lisp },
  {
    id: 'nix',
    extensions: '.nix',
    syntax: {
      comments: [raw`(?<![\w.])#.*`, raw`(?<![\w.*])${STARS}`],
      literals: [between(raw`(?<!\w)''`, raw`(?<!')''(?!['$\\])`), multiline('"')],
      embeds: (text, { start }) =>
        NIX_SCRIPT_KEY.test(text.slice(Math.max(0, start - 40), start)) ? 'shellscript' : undefined,
    },
    lines: {
      function: [raw`(${NIX_NAME}) *= *(?:(?:lib\.)?mk\w*Option\b|\w+: |\{.*\}:|\w+:$)`],
      value: [`(${NIX_NAME}) *=(?!=)`],
      verbatim: true,
    },
  },
];
