import type { LineRange, Passage } from '../../../protocol/passage';
import { withoutTranslations } from '../catalogues/translations';
import type { Span } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { oneOf, raw } from '../patterns';
import type { SourceText } from '../sourceText';
import { linesOfDeclaration } from '../symbols/signature';
import { isInTest, isTestFile } from '../symbols/tests';
import { audienceAfter, holdsProgram, readsAsLanguage } from './language';
import { passagesOfMessage, type MessagePassages } from './passages';
import { stepNamesOf } from './steps';
import { stringsOf, type JoinedString } from './strings';
import { wordingOf } from './wording';

/**
 * The strings that read as language. One that is all of a constant's value stands for that constant, and is entered in
 * `owners`. In a test, only the titles of its cases count: the rest is data, and what to say if it fails.
 */
export function messagePassages(
  file: OutlinedFile,
  tests: Set<Scope>,
  symbols: Set<Scope>,
  owners: Map<Scope, Passage>,
): MessagePassages {
  const { source, scopes, language } = file;
  if (language === 'yaml') return stepNamesOf(file, owners);
  const found: MessagePassages = { passages: [], spans: [] };
  const seen = new Set<string>();
  for (const string of file.row.content ? [] : stringsOf(file)) {
    if (!string.parts.some(({ start, end }) => MAY_BE_WORDS.test(source.text.slice(start, end)))) continue;
    const scope = scopes.around(string.start + 1);
    if (scope?.declaration.label?.start === string.parts[0].start) continue;
    const before = source.before(string.start, LONGEST_LEAD);
    const isCase = isInTest(scope, tests);
    if (isCase ? !(language === 'go' && CASE_TITLE.test(before)) : isTestFile(file, tests)) continue;
    if (file.row.syntax.messagesFollow?.test(before) === false) continue;
    if (language === 'nix' && source.text.startsWith("''", string.start) && !NIX_PROSE.test(before)) continue;
    const flag = flagBefore(source, string.start);
    const wording = wordingOf(source, string.parts);
    if (!readsAsLanguage(wording.text, isCase || flag || string.isMarkupText ? 'people' : audienceAfter(before)))
      continue;
    if (holdsProgram(source.text.slice(string.start, string.end))) continue;

    found.spans.push(string);
    const path = flag ? [...(scope?.path ?? []), flag] : pathOfMessage(scope);
    const key = `${path.at(-1)}\n${wording.text}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const isConstant = scope && symbols.has(scope) && !owners.has(scope) && isWholeValue(source, scope, string);
    const context = isConstant ? linesOfDeclaration(source, scope) : statementOf(source, string);
    const passages = passagesOfMessage(wording, language, path, context);
    if (isCase) for (const passage of passages) Object.assign(passage, { kind: 'symbol', testTitle: true });
    if (flag || isConstant) passages[0].declares = flag ?? scope!.name!.parts.at(-1);
    if (isConstant) owners.set(scope, passages[0]);
    for (const passage of passages) found.passages.push(passage);
  }
  found.passages = withoutTranslations(found.passages, ({ trail, title }) => [...trail, title]);
  return found;
}

/** A quick first test, which most strings fail. */
const MAY_BE_WORDS = /[^\s,] |\s\w|[\u0e00-\ud7af]/;
const LONGEST_LEAD = 80;
/** Any other indented string in Nix is a script or the content of a file. */
const NIX_PROSE = /(?:description|message|mdDoc|Option|throw|abort|warn|trace).*\s*$/i;
/** Go's tests list their cases in a table. */
const CASE_TITLE = /\b(?:name|desc|description|testName|scenario): *$/;

/** A key such as `label` says less than the name of the table that it is in. */
const KEY_OF_TEXT = /^(?:label|title|name|text|description|message|msg|help|error|placeholder|default)$/;

function pathOfMessage(scope: Scope | undefined): string[] {
  const path = scope?.path ?? [];
  return scope?.declaration.kind === 'value' && path.length > 1 && KEY_OF_TEXT.test(path.at(-1)!)
    ? path.slice(0, -1)
    : path;
}

const FLAG_CALL = oneOf(
  raw`\b(?:add_argument|add_option|addoption|[oO]ption|addOption|on|DEFINE_\w+|Arg::\w+)`,
  raw`\b(?:\w*[fF]lag(?:s|Set)?(?:\(\))?|fs|f)\.(?:String|Bool|U?[iI]nt|Float|Duration|Count|Var)\w*`,
);
/** A short flag may come before the long one, and Go passes a variable first. */
const FLAG_NAME = raw`\(\s*(?:[^"'\n]{1,80},\s*)?(?:["']-\w["'],\s*)?["'](?:-\w, ?)?(-{0,2}\w[\w.-]*)`;
/** The call is still open: every bracket since has been closed, and no other. */
const FURTHER_ARGUMENTS = raw`(?:[^()]|\([^()]*\))*(?:gettext\(|_\()?$`;
const FLAG = new RegExp(FLAG_CALL + FLAG_NAME + FURTHER_ARGUMENTS);
const LONGEST_FLAG_CALL = 300;

/** The command-line flag whose help starts at an offset. */
function flagBefore(source: SourceText, offset: number): string | undefined {
  const [call, name] = FLAG.exec(source.before(offset, LONGEST_FLAG_CALL)) ?? [];
  // An event's listener is added with `on` as well.
  return call && (name[0] === '-' || !/^(?:on|option)\b/i.test(call)) ? name : undefined;
}

function isWholeValue(source: SourceText, scope: Scope, string: JoinedString): boolean {
  const { kind, end } = scope.declaration;
  const isFirst =
    string.start - scope.name!.start < 2 * LONGEST_LEAD &&
    !/[[{]/.test(source.text.slice(scope.name!.start, string.start));
  return kind === 'value' && !scope.isFunction && isFirst && end - string.end < LONGEST_LEAD;
}

const CONDITION = /^\s*(?:\} ?)?(?:if|unless|elif|elsif|else|catch|except|rescue|case|when|guard)\b/;

/** The lines of a message, from the call that it is an argument of, and from the condition under which that runs. */
function statementOf(source: SourceText, string: Span): LineRange {
  const lines = source.linesOf(string);
  if (/[(,=+]\s*$/.test(source.headOf(lines.startLine - 1)) && /^\s*\w?["'`]/.test(source.headOf(lines.startLine)))
    lines.startLine--;
  const above = source.headOf(lines.startLine - 1);
  if (CONDITION.test(above) && above.search(/\S/) < source.headOf(lines.startLine).search(/\S/)) lines.startLine--;
  return lines;
}
