// Which constants, variables, fields and keys are results by themselves.
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { matchAt, oneOf, oneWordOf, raw } from '../patterns';

const SETTINGS_WORD = oneWordOf(
  'config configuration conf cfg settings? options? opts prefs preferences defaults flags',
);
const SETTINGS_NAME = new RegExp(`${SETTINGS_WORD}$|^(?:default|cli$|args$|env$)`, 'i');
const SETTINGS_FILE = new RegExp(
  oneOf(
    raw`${SETTINGS_WORD}(?:[._-][^/]*)?\.\w+$`,
    raw`(?:^|/)(?:values|application|\.?env)(?:[._-][^/]*)?$`,
    raw`\.(?:ini|cfg|conf|properties|xcconfig)(?:\.\w+)?$`,
    raw`(?:^|/)(?:config|conf|settings|defaults)/(?:environments/)?[^/]+$`,
  ),
  'i',
);
/** Other files of data, and the paths of their keys that say what a project runs and is built with. */
const STACK_KEYS: [file: RegExp, key: RegExp][] = [
  [/(?:^|\/)(?:package|composer)\.json$/, /^(?:scripts|engines) /],
  [
    /compose(?:[.-][\w.-]{1,60})?\.ya?ml$/,
    / (?:image|command|entrypoint|restart|user|ports|volumes|environment|test)$/,
  ],
  [/\.versions\.toml$/, /^(?:versions|libraries|plugins) /],
];
/** The keys of a setting's schema, which are no settings themselves. */
const DESCRIBES_SETTING = /^(?:type|default|description|example|required|internal)$/;
const CONSTANT_NAME = /^[$@_]*[A-Z][A-Z\d_]+$/;

export function isSettingsPath(path: string): boolean {
  return SETTINGS_FILE.test(path);
}

/** In a file of data, a key with a plain value, if the file holds settings or the key names an environment variable. */
export function isSettingKey({ path }: OutlinedFile, scope: Scope): boolean {
  const name = scope.hasChildren ? undefined : scope.name?.parts.at(-1);
  if (!name || name.includes(' ') || !/\p{L}{2}/u.test(name)) return false;
  if (STACK_KEYS.some(([file, key]) => file.test(path) && key.test(scope.path.join(' ')))) return true;
  return isSettingsPath(path) || (CONSTANT_NAME.test(name) && name.includes('_'));
}

const SETS = raw`[^=\n(]{0,120}?(?:=|<-) ?`;
const IS_SET = new RegExp(SETS, 'y');
const SET_TO_IMPORT = new RegExp(raw`${SETS}(?:await )?@?(?:require|import)\b`, 'y');
const SET_TO_LITERAL = new RegExp(raw`${SETS}(?:-?\d|["'\x60]|[Tt]rue\b|[Ff]alse\b)`, 'y');
/** What a field starts with is no setting if it is the nothing of its type. */
const SET_TO_NOTHING = new RegExp(raw`${SETS}(?:-?[01](?![\w.]| [*<])|""|''|[Ff]alse\b|[Tt]rue\b)`, 'y');
/** A field of a model says what is stored, and what its default is. */
const SET_TO_COLUMN = new RegExp(raw`${SETS}(?:models\.\w+|(?:\w+\.)?(?:Column|mapped_column))\(`, 'y');
const PROTOTYPE = /[\w:~]+ ?\((?![*"\d])/y;
const ELIXIR_ATTRIBUTE = /^(?:enforce_keys|primary_key|foreign_key_type|dialyzer|compile|external_resource)$/;
const CONSTANT_KEYWORD = /\b(?:const|constexpr|constant|static (?:final|readonly|let))\b/;

/** A value outside any function: a constant, a variable of the file that says enough, or a field that is a setting. */
export function isValueWorthFinding(file: OutlinedFile, scope: Scope): boolean {
  const { source, row } = file;
  const { parts, start } = scope.name!;
  const name = parts.at(-1)!;
  const follows = (sticky: RegExp): boolean => matchAt(sticky, source.text, start) !== '';
  if (!/\p{L}{2}/u.test(name) || /^__\w+__$|^serialVersionUID$|_H(?:PP)?_*$/.test(name) || follows(SET_TO_IMPORT))
    return false;
  const head = source.headOf(source.lineAt(start));
  // `const Stream = io.Stream` only imports a name.
  if (/= ?[\w.]+\.(\w+);?$/.exec(head)?.[1] === name) return false;
  // In C the definition is the result, and not each line that announces it.
  if (row.grammar?.hasMacros && !head.startsWith('#') && (follows(PROTOTYPE) || head.startsWith('extern')))
    return false;

  // A module's attributes are Elixir's constants.
  if (row.id === 'elixir') return !ELIXIR_ATTRIBUTE.test(name);

  const holder = holderOf(scope);
  if (!holder) {
    const { startLine, endLine } = source.linesOf(scope.declaration);
    return /[A-Z_.-]/.test(name) || endLine > startLine || follows(SET_TO_LITERAL);
  }
  if (isSetting(file, scope, holder)) return true;
  if (holder.declaration.kind === 'value' || isEnumeration(file, holder)) return false;
  // The number of a field in Protobuf only looks like a value.
  if (!follows(IS_SET) || row.id === 'proto') return false;
  const isConstant = CONSTANT_NAME.test(name) || CONSTANT_KEYWORD.test(head.split('=')[0]);
  return isConstant || follows(SET_TO_COLUMN) || (follows(SET_TO_LITERAL) && !follows(SET_TO_NOTHING));
}

/** The named type or value that it is a member of. */
function holderOf({ parent }: Scope): Scope | undefined {
  if (!parent) return undefined;
  const { kind } = parent.declaration;
  return kind === 'type' || (kind === 'value' && (parent.name || parent.parent)) ? parent : holderOf(parent);
}

function isSetting(file: OutlinedFile, scope: Scope, holder: Scope): boolean {
  if (scope.hasChildren || isEnumeration(file, holder)) return false;
  if (holder.declaration.kind === 'value' && DESCRIBES_SETTING.test(scope.name!.parts.at(-1)!)) return false;
  return holder.path.some((name) => SETTINGS_NAME.test(name)) || SETTINGS_FILE.test(file.path);
}

function isEnumeration({ source }: OutlinedFile, holder: Scope): boolean {
  return /\benum\b|\(\w*Enum\)/.test(source.headOf(source.lineAt(holder.name?.start ?? holder.declaration.start)));
}
