// Data, schemas and style sheets, which the lexer reads.
import type { Span } from '../outline/outline';
import { oneWordOf, raw } from '../patterns';
import {
  after,
  BACKTICKS,
  between,
  DASHES,
  DOTTED,
  DOUBLE,
  ESCAPE,
  HASH,
  HASH_WORD,
  heredoc,
  interpolated,
  leading,
  multiline,
  QUOTES,
  SLASHES,
  STARS,
  TRIPLE_DOUBLE,
  TRIPLES,
} from './parts';
import type { LanguageRow } from './row';

const SQL_OBJECT = oneWordOf('table view function procedure index trigger type schema sequence policy');
const SQL_OPTIONS = '(?: concurrently)?(?: if(?: not)? exists)?';

const STYLE_LITERALS = [...QUOTES, raw`url\([^()"'\n]*\)`];
const styles = {
  syntax: { comments: SLASHES, literals: STYLE_LITERALS },
  lines: {
    function: [raw`@(?:mixin|function|keyframes) ([\w-]+)`],
    namespace: [raw`([^\s{};][^{};]{0,79}?)(?:\s*\{|(?<!: .*),\s*$)`],
    value: [raw`((?:--|[$@])[\w-]+) *:`],
    verbatim: true,
  },
  content: 'styles' as const,
};

/** Many tools allow comments in a file that is only named `.json`. */
const json = {
  syntax: { comments: SLASHES, literals: QUOTES },
  lines: { type: [raw`"([\w$@][^\s"]*)" *:`, raw`'?([\w$@][^\s"':]*)'? *:`], verbatim: true },
  content: 'data' as const,
};

/** A quote starts a string only where a value starts. */
const YAML_QUOTED = raw`(?=["'])(?<=(?:^|[:-] |[[{,])[ \t]{0,40})(?:${multiline('"')}|'[^']*(?:''[^']*)*'?)`;
const YAML_BLOCK_HEADER = raw`[:-] {1,9}[|>][-+\d]{0,2} {0,9}(?: #.{0,200})?`;
const YAML_BLOCK = raw`$(?<=${YAML_BLOCK_HEADER})\n+(?<tag> +)(?! ).*(?:\n+\k<tag>.*|\n+ +$)*`;
const SCRIPT_KEY =
  /^(?:run|\w*[sS]cripts?|commands?|cmds?|bash|sh|shell|pwsh|powershell|entrypoint|args|runcmd|test|install)$/;
const JAVASCRIPT_LINE = /^ *(?:\/\/|const |await )/m;

/** The block under a key such as `run`, or under an item of that key's list, is a script. */
function scriptInYaml(text: string, { start, end }: Span): string | undefined {
  if (text[start] !== '\n') return undefined;
  const above = text.slice(Math.max(0, start - 2000), start).split('\n');
  const indent = above.at(-1)!.search(/\S/);
  const keyLine = above.findLast((line) => line.search(/\S/) <= indent && /^ *(?:- +)?[\w.]+:(?: |$)/.test(line));
  if (!SCRIPT_KEY.test(/(\w+):/.exec(keyLine ?? '')?.[1] ?? '')) return undefined;
  return JAVASCRIPT_LINE.test(text.slice(start, end)) ? 'javascript' : 'shellscript';
}

export const CONFIGURATION: LanguageRow[] = [
  {
    id: 'yaml',
    extensions: '.yaml .yml .cff .eyaml',
    fileNames: '.clang-format .clang-tidy',
    syntax: { comments: [HASH_WORD], literals: [YAML_QUOTED, YAML_BLOCK], embeds: scriptInYaml },
    lines: {
      type: [raw`- +name: +["']?([^#"']*[^\s#"'])`, raw`(?:- +)?["']?([\w$][\w$./-]*)["']?:(?:\s|$)`],
      verbatim: true,
    },
    content: 'data',
  },
  {
    id: 'toml',
    extensions: '.toml',
    fileNames: 'pipfile',
    syntax: { comments: [HASH], literals: [...TRIPLES, DOUBLE, "'[^'\n]*'", ESCAPE] },
    lines: { section: [raw`\[+([\w."'-]+)\]+\s*(?:#|$)`], value: [raw`([\w.-]+) *=`], verbatim: true },
    content: 'data',
  },
  { id: 'json', extensions: '.json .babelrc .eslintrc .jshintrc .swcrc', ...json },
  {
    id: 'jsonc',
    extensions: '.jsonc .json5 .code-workspace',
    fileNames: 'tsconfig.json jsconfig.json devcontainer.json',
    ...json,
  },
  {
    id: 'xcconfig',
    extensions: '.xcconfig',
    syntax: { comments: ['//.*'], literals: [DOUBLE] },
    lines: { value: [raw`(\w+)(?:\[[^[\]]*\])* *=`] },
    content: 'data',
  },
  // catalogues/ reads the texts of these four.
  { id: 'po', extensions: '.po .pot', syntax: { literals: [] }, content: 'data' },
  { id: 'arb', extensions: '.arb', syntax: { literals: [] }, content: 'data' },
  { id: 'strings', extensions: '.strings', syntax: { comments: SLASHES, literals: [DOUBLE] }, content: 'data' },
  { id: 'fluent', extensions: '.ftl', syntax: { comments: ['^#+ .*'], literals: [] }, content: 'data' },
  {
    id: 'ignore',
    extensions: '.gitignore .dockerignore .npmignore .eslintignore .prettierignore .vscodeignore .gitattributes',
    fileNames: 'codeowners',
    syntax: { comments: [`${leading('#')}.*`], literals: [] },
    content: 'data',
  },
  {
    id: 'terraform',
    extensions: '.tf .tfvars .hcl .tofu',
    syntax: {
      comments: [HASH, ...SLASHES],
      literals: [interpolated('"'), DOUBLE, ESCAPE],
      heredoc: heredoc('<<-?', raw`\w+`),
      messagesFollow: /\berror_message *= *$/,
    },
    lines: {
      type: [raw`(?:resource|data) +"([\w-]+" +"[\w-]+)"`, raw`\w+ +"([\w-]+)" *\{`],
      namespace: [raw`(\w+) *\{`],
      value: [raw`([\w-]+) *=`],
      verbatim: true,
    },
  },
  {
    id: 'bicep',
    extensions: '.bicep .bicepparam',
    syntax: { comments: SLASHES, literals: [...TRIPLES, interpolated("'"), ...QUOTES] },
    lines: { type: [after('resource|module|type')], function: [after('func')], value: [after('param|var|output')] },
  },
  {
    id: 'jsonnet',
    extensions: '.jsonnet .libsonnet',
    syntax: { comments: [HASH, ...SLASHES], literals: [between(raw`\|\|\|`, raw`\|\|\|`), ...QUOTES] },
    lines: { function: [raw`(?:local )?(\w+)\(.*\)(?:::?| =)`], value: [after('local'), raw`(\w+)\+?::?`] },
  },
  {
    id: 'puppet',
    extensions: '.pp',
    syntax: { comments: [HASH, STARS], literals: QUOTES },
    lines: { type: [after('class|define', DOTTED)], function: [after('function', DOTTED)] },
  },
  {
    id: 'rego',
    extensions: '.rego',
    syntax: { comments: [HASH], literals: [DOUBLE, BACKTICKS] },
    lines: {
      function: [raw`(\w+)(?:[([].*[)\]])?(?: contains \w+)?(?: if)? \{`],
      value: [raw`(?:default )?(\w+) :?=`],
    },
  },
  {
    id: 'cue',
    extensions: '.cue',
    syntax: { comments: ['//.*'], literals: [...TRIPLES, ...QUOTES] },
    lines: { type: [raw`(#\w+):`], value: [raw`(\w+)[?!]?:`] },
  },
  {
    id: 'proto',
    extensions: '.proto',
    syntax: { comments: SLASHES, literals: QUOTES },
    lines: {
      type: [after('message|enum|service|oneof|extend')],
      function: [after('rpc')],
      value: [raw`(?!option |syntax|edition)(?:[\w.]+ +|map *<[^<>]*> *){0,2}(\w+) *= *-?\d`],
    },
  },
  {
    id: 'thrift',
    extensions: '.thrift',
    syntax: { comments: [HASH, ...SLASHES], literals: QUOTES },
    lines: {
      type: [after('struct|union|enum|service|exception')],
      function: [raw`(?:oneway )?[\w.<>,]+ (\w+) ?\(`],
      value: [raw`(?:\d+:|const) [^=]*?(\w+)(?: =|[,;]?\s*$)`],
    },
  },
  {
    id: 'graphql',
    extensions: '.graphql .graphqls .gql',
    syntax: {
      comments: [HASH, raw`(?=")(?<=^[ \t]{0,40})(?:${between('"""', '"""')}|${DOUBLE}(?=[ \t]*$))`],
      literals: [TRIPLE_DOUBLE, DOUBLE, ESCAPE],
    },
    lines: {
      type: [
        after('type|input|enum|interface|union|scalar|query|mutation|subscription|fragment|directive', raw`@?\w+`),
      ],
      function: [raw`(\w+) ?\(`],
      value: [raw`(\w+)(?: ?:|\s*$)`],
    },
  },
  {
    id: 'prisma',
    extensions: '.prisma',
    syntax: { comments: SLASHES, literals: [DOUBLE] },
    lines: { type: [raw`(?:model|enum|type|view|datasource|generator) +(\w+) *\{`], value: [raw`(\w+)(?: |$)`] },
  },
  {
    id: 'sql',
    extensions: '.sql .psql .pgsql .ddl .dsql',
    // A body in dollar quotes is code, with comments of its own.
    syntax: {
      comments: [DASHES, STARS, '^# .*'],
      literals: [raw`'\\'(?![\w'])`, multiline("'"), '"[^"\n]*"', BACKTICKS],
      messagesFollow: /\b(?:raise|raiserror|signal|throw|print|comment)\b[^;']*$/i,
    },
    lines: {
      type: [raw`(?:create|alter)(?: \w+){0,4}? ${SQL_OBJECT}${SQL_OPTIONS} +["\x60[]?([\w.]+)`],
      verbatim: true,
      ignoresCase: true,
    },
  },
  {
    id: 'jade',
    extensions: '.pug .jade',
    syntax: { line: leading('//') + '-?', literals: [] },
    lines: { function: [raw`mixin ([\w-]+)`] },
  },
  { id: 'css', extensions: '.css .pcss', ...styles, syntax: { comments: [STARS], literals: STYLE_LITERALS } },
  { id: 'scss', extensions: '.scss', ...styles },
  { id: 'sass', extensions: '.sass', ...styles },
  { id: 'less', extensions: '.less', ...styles },
  { id: 'stylus', extensions: '.styl', ...styles },
];
