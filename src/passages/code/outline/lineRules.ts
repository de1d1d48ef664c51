import { anyWord, raw } from '../patterns';

/** How a line that declares something starts. Each regex source has the name as its only group. */
export interface LineRules {
  /** Reaches to the next section, however its lines are indented. */
  section?: string[];
  type?: string[];
  function?: string[];
  value?: string[];
  /** A name keeps its dots and spaces. */
  verbatim?: boolean;
}

const NAME = raw`[\w$\u00c0-\uffff]+`;
const DOTTED = raw`[\w$.:\u00c0-\uffff]*[\w$?!\u00c0-\uffff]`;
const MODIFIERS = raw`(?:(?:@[\w.:]+(?:\([^()]*\))?|[a-z]+(?:\([a-z ]+\)|\[\w+\])?) ){0,6}?`;
const after = (keywords: string, name = NAME): string => `${MODIFIERS}(?:${keywords}) +(${name})`;
const NO_STATEMENT = raw`(?!${anyWord('return else if for while switch catch case new throw await yield do goto assert delete')}\b)`;
/** `Result<int> load(`: a type, then a name. */
const TYPED_FUNCTION = raw`${NO_STATEMENT}(?:[\w:.?[\]]+(?:<[^()]*>\??)?[ *&]+){1,6}(${DOTTED})(?:<[\w, ]+>)? ?\(`;
const METHOD = raw`${NO_STATEMENT}(?:[a-z]+ ){0,4}(${NAME})\??(?:<[^()]*>)? ?\([^()]*\)(?::.*[{;]| ?\{)\s*$`;

const c: LineRules = {
  type: [raw`(?:\w+ ){0,3}(?:struct|class|enum|union|namespace|record|interface) (${NAME})(?: ?[:{<]| \w+ [A-Z]|\s*$)`],
  function: [TYPED_FUNCTION],
  value: [raw`# *define (\w+)`],
};
const javascript: LineRules = {
  type: [after('class|interface|enum|namespace|type')],
  function: [after(raw`function\*?`), METHOD],
  value: [after('const|let|var'), raw`(?:readonly )?(${NAME})\??: `],
};
const python: LineRules = { type: [after('class')], function: [after('def')], value: [raw`(\w+) = `] };
const SQL_OBJECT = anyWord('table view function procedure index trigger type schema sequence policy');
const css: LineRules = {
  type: [raw`@(?:mixin|function|keyframes) ([\w-]+)`, raw`([^\s{};][^{};]{0,79}?)(?:\s*\{|(?<!: .*),\s*$)`],
  value: [raw`((?:--|[$@])[\w-]+) *:`],
  verbatim: true,
};

/** By language id. */
export const LINE_RULES: Record<string, LineRules | undefined> = {
  c,
  cpp: c,
  java: c,
  csharp: c,
  javascript,
  javascriptreact: javascript,
  typescript: javascript,
  typescriptreact: javascript,
  python,
  starlark: python,
  go: {
    type: [after('type|package')],
    function: [raw`func (?:\([^()]*\) )?(${NAME})`],
    value: [after('var|const')],
  },
  rust: { type: [after('struct|enum|trait|mod|type')], function: [after('fn')], value: [after('const|static')] },
  ruby: { type: [after('class|module', DOTTED)], function: [after('def', DOTTED)] },
  php: { type: [after('class|interface|trait|enum')], function: [after('function')] },
  shellscript: {
    function: [raw`function +([\w:.-]+)`, raw`([\w:.-]+) *\(\)`],
    value: [raw`(?:(?:export|readonly|local|declare)(?: -\w+)? +)?(\w+)=`],
    verbatim: true,
  },
  'objective-c': {
    ...c,
    section: [raw`@(?:interface|implementation|protocol) (\w+)`],
    function: [raw`[-+] ?\([^()]*\) ?(\w+)`, TYPED_FUNCTION],
  },
  proto: {
    type: [after('message|enum|service|oneof|extend')],
    value: [after('rpc'), raw`(?!option |syntax|edition)(?:[\w.]+ +|map *<[^<>]*> *){0,2}(\w+) *= *-?\d`],
  },
  kotlin: {
    type: [after('class|interface|object|typealias')],
    function: [
      raw`${MODIFIERS}fun +(?:<[^()]*?> )?(?:[\w.]+(?:<[^()]*>)?\??\.)?(${NAME}|\`[^\`]+\`)`,
      raw`${MODIFIERS}(constructor|init) ?[({]`,
    ],
    value: [after('val|var'), raw`([A-Z][A-Z_\d]+)(?:[(,;]|\s*$)`],
  },
  swift: {
    type: [after('class(?! (?:func|var))|struct|enum|protocol|extension|actor|typealias')],
    function: [after('func'), raw`${MODIFIERS}(init|deinit|subscript)\b`],
    value: [after('let|var|case')],
  },
  scala: { type: [after('class|object|trait|enum|type')], function: [after('def')], value: [after('val|var|given')] },
  dart: {
    type: [after('class|mixin(?! class)|enum|extension|typedef')],
    function: [raw`(?:\S+ ){0,3}get (${NAME})`, TYPED_FUNCTION, raw`([A-Z][\w.]*)\((?=[{[]|.*this\.)`],
    value: [raw`${NO_STATEMENT}(?:[\w?]+(?:<[^()]*>\??)? ){1,4}(${NAME})(?:;| =)`],
  },
  groovy: {
    type: [after('class|interface|trait|enum')],
    function: [
      raw`(?:tasks\.\w+|stage|task) ?\(['"]([^'"]+)`,
      after('task'),
      TYPED_FUNCTION,
      raw`${NO_STATEMENT}(?!try|finally)([\w.]+) \{`,
    ],
    value: [after('def')],
  },
  lua: {
    function: [after('function', DOTTED), raw`(?:local )?(${DOTTED}) *= *function\b`],
    value: [raw`(?:local )?(${DOTTED}) *=(?!=)`],
  },
  r: {
    function: [raw`([\w.]+) *(?:<-|=) *(?:function|\\) ?\(`],
    value: [raw`([\w.]+) *<-`],
    verbatim: true,
  },
  perl: { function: [after('sub')], value: [after('package', DOTTED), raw`(?:my|our) ([$@%]\w+)`], verbatim: true },
  haskell: {
    type: [raw`(?:data|newtype|type|class|module)(?: family)? +(?:.*=> *)?([A-Z][\w.']*)`],
    function: [
      raw`(?:[{,] *)?([a-z_][\w']*) *::`,
      raw`(?!(?:let|where|import|instance|if|in)\b)([a-z_][\w']*)(?: [^=]*)? =(?: |$)`,
    ],
    verbatim: true,
  },
  elixir: {
    type: [after('defmodule|defprotocol|defimpl', DOTTED)],
    function: [
      raw`(?:defp?|defmacrop?|defguardp?|defdelegate|@spec|@callback|@typep?|@opaque) +(\w+[?!]?)`,
      raw`(?:test|describe) "([^"]+)"`,
    ],
    value: [raw`@(?!impl|doc|moduledoc|typedoc|deprecated)(\w+) `],
    verbatim: true,
  },
  sql: {
    function: [
      raw`(?:create|alter)(?: \w+){0,4}? ${SQL_OBJECT}(?: concurrently)?(?: if(?: not)? exists)? +["\`[]?([\w.]+)`,
    ],
    verbatim: true,
  },
  css,
  scss: css,
  less: css,
  yaml: {
    type: [raw`- +name: +["']?([^#"']*[^\s#"'])`, raw`(?:- +)?["']?([\w$][\w$./-]*)["']?:(?:\s|$)`],
    verbatim: true,
  },
  jsonc: { type: [raw`["']?([\w$@][^\s"':]*)["']? *:`], verbatim: true },
  toml: { section: [raw`\[+([\w."'-]+)\]+\s*(?:#|$)`], value: [raw`([\w.-]+) *=`], verbatim: true },
  graphql: {
    type: [after('type|input|enum|interface|union|scalar|query|mutation|subscription|fragment|directive', raw`@?\w+`)],
    value: [raw`(\w+)(?: ?[(:]|\s*$)`],
  },
  terraform: {
    type: [raw`(?:resource|data) +"([\w-]+" +"[\w-]+)"`, raw`\w+ +"([\w-]+)" *\{`, raw`(\w+) *\{`],
    value: [raw`([\w-]+) *=`],
    verbatim: true,
  },
  cmake: {
    function: [raw`(?:function|macro) *\( *([\w-]+)`],
    value: [raw`(?:option|set|project|add_library|add_executable|add_custom_target) *\( *([\w.-]+)`],
    verbatim: true,
  },
  dockerfile: { section: [raw`FROM .* AS +(\S+)`, 'FROM ()'], value: [raw`(?:ARG|ENV) +(\w+)`], verbatim: true },
  makefile: {
    function: [raw`\.PHONY: *(\S+)\s*$`, raw`([\w%$][\w%$()./-]*)[^:="']*::?(?![=/:])`, raw`define +(\S+)`],
    value: [raw`(?:export +)?([\w.-]+) *[:?+!]*=`],
    verbatim: true,
  },
  powershell: {
    type: [after('class|enum')],
    function: [after('function|filter', raw`[\w-]+`)],
    value: [raw`(?:\[\S+\] ?)(\$\w+)`],
  },
};

export const IGNORES_CASE = new Set(['sql', 'cmake', 'dockerfile', 'powershell']);
