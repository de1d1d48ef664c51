import type { Passage } from '../../../protocol/passage';
import { wordSet } from '../../../text/patterns';
import type { Prose } from '../../prose/prose';
import { packProse } from '../../prose/split';
import { wordingOf } from '../messages/wording';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { passageOf } from '../passageOf';
import { isValueWorthFinding, isSettingKey } from './values';
import { linesOfDeclaration, signatureOf, writtenName } from './signature';
import { isInTest, isTestFile } from './tests';

/** The declarations that are results by themselves. The names of all others find the one around them. */
export function symbolsOf(file: OutlinedFile, tests: Set<Scope>): Set<Scope> {
  // Of overloads, and of a definition and its forward declaration, the longest stands for all.
  const byPath = new Map<string, Scope>();
  for (const scope of file.scopes.all) {
    if (!(tests.has(scope) ? scope.name : isSymbol(file, scope, tests))) continue;
    const path = scope.path.join('\n') + variantOf(file, scope);
    const rival = byPath.get(path);
    if (!rival || lengthOf(scope) > lengthOf(rival)) byPath.set(path, scope);
  }
  return new Set(byPath.values());
}

/** What tells a declaration from others of its name that are no overloads of it, but do something else. */
function variantOf(file: OutlinedFile, scope: Scope): string {
  const { isDirective, kind } = scope.declaration;
  const isNamedByParameters =
    kind === 'function' &&
    (file.language === 'objective-c' ||
      (/^e(?:lixir|rlang)$/.test(file.language) && scope.name!.parts[0].startsWith('handle_')));
  return isDirective || isNamedByParameters ? signatureOf(file, scope).text : '';
}

export function symbolPassage(file: OutlinedFile, scope: Scope, isTest: boolean): Passage | undefined {
  const prose = isTest ? testTitleOf(file, scope) : signatureOf(file, scope);
  if (!prose?.text) return undefined;
  const passage = passageOf('symbol', file.language, scope.ownPath, prose, linesOfDeclaration(file.source, scope));
  if (scope.declaration.kind !== 'test') passage.declares = passage.title;
  if (isTest) passage.testTitle = true;
  return passage;
}

/** A test's parameters are the same in every test, and are left out. */
function testTitleOf({ source }: OutlinedFile, scope: Scope): Prose | undefined {
  const { label } = scope.declaration;
  const name = label ?? writtenName(source, scope);
  return name && packProse([label ? wordingOf(source, [label]) : source.proseOf(name)])[0];
}

function lengthOf({ declaration }: Scope): number {
  return declaration.end - declaration.start;
}

function isSymbol(file: OutlinedFile, scope: Scope, tests: Set<Scope>): boolean {
  const { content, grammar } = file.row;
  const { kind, label, isDirective } = scope.declaration;
  if (content === 'data') return isSettingKey(file, scope);
  if (kind === 'namespace' || scope.isLocal || (content === 'styles' && kind !== 'function')) return false;
  if (!scope.name || isInTest(scope, tests)) return false;
  if (isTestFile(file, tests))
    return scope.isFunction && !scope.inFunction && !SETS_TESTS_UP.test(scope.name.parts.at(-1)!);
  if (file.language === 'vue' && VUE_OPTIONS.has(scope.name.parts[0])) return false;
  if (label || isDirective) return true;
  // A skeleton has only some of the bodies.
  if (isInBody(scope) && grammar && !grammar.comments) return false;
  if (kind === 'type') return isDefinedType(file, scope);
  return scope.isFunction ? isFunctionWorthFinding(file, scope) : isValueWorthFinding(file, scope);
}

const SETS_TESTS_UP = /^_*(?:set_?up|tear_?down|before|after)/i;
const VUE_OPTIONS = wordSet('components computed emits methods mixins props watch get set handler');

function isInBody(scope: Scope | undefined): boolean {
  return scope !== undefined && (scope.inFunction || isInBody(scope.parent));
}

/** C's grammar has the same node for `struct job *next` and for the definition of `job`. */
function isDefinedType({ source, row }: OutlinedFile, { declaration: { start, end } }: Scope): boolean {
  return !row.grammar?.hasMacros || /^(?:typedef|using)|\{/.test(source.text.slice(start, Math.min(end, start + 400)));
}

/** Names that a language or its library dictates. They say nothing that the type's own name does not. */
const DICTATED_NAMES = wordSet(`constructor init initialize deinit __construct toString ToString to_s equals Equals
  hashCode GetHashCode compareTo clone fmt eq hash drop deref deref_mut String Error Len Less Swap Dispose`);
const ACCESSOR_NAME = /^(?:[gs]et|is)[A-Z_]/;
/** It returns a field, or stores its argument in one. */
const ACCESSOR_BODY = /\)[^{}]{0,40}\{\s*(?:return |[\w$.>-]+ = )[\w$.>-]+;?\s*\}$/;
const LONGEST_ACCESSOR = 200;
const THREE_WORDS = /[a-z][A-Z_].*[a-z][A-Z_]/;
/** In characters. A shorter function inside another is a detail of it, unless its name says much. */
const SHORTEST_INNER_FUNCTION = 160;

function isFunctionWorthFinding({ source }: OutlinedFile, scope: Scope): boolean {
  const { parts } = scope.name!;
  const name = parts.at(-1)!;
  if (!/\p{L}/u.test(name) || /^[.%$]\W?[A-Z(]/.test(name)) return false;
  if (scope.inFunction) return lengthOf(scope) >= SHORTEST_INNER_FUNCTION || THREE_WORDS.test(name);
  const isMethod = parts.length > 1 || scope.parent !== undefined;
  if (!isMethod) return true;
  if (DICTATED_NAMES.has(name) || /^__\w+__$/.test(name)) return lengthOf(scope) > 4 * LONGEST_ACCESSOR;
  const { start, end } = scope.declaration;
  return !(
    ACCESSOR_NAME.test(name) &&
    end - start < LONGEST_ACCESSOR &&
    ACCESSOR_BODY.test(source.text.slice(start, end))
  );
}
