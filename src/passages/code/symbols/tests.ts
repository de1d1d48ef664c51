import type { Passage } from '../../../protocol/passage';
import { lastAtMost } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { oneOf, raw } from '../patterns';

/** The tests of a file: the blocks that a title names, and the functions that are named or marked as tests. */
export function testsOf({ path, source, scopes }: OutlinedFile): Set<Scope> {
  const tests = new Set<Scope>();
  const holdsTests = isTestPath(path);
  const marksTests = TEST_MARK.test(source.text);
  for (const scope of scopes.all) {
    const { kind, start } = scope.declaration;
    if (kind === 'test') tests.add(scope);
    if (kind !== 'function' || scope.inFunction || !(holdsTests || marksTests) || !scope.name) continue;
    // The marks are part of the declaration in some grammars, and stand above it in others.
    const head = source.before(scope.name.start, scope.name.start - start + LONGEST_MARKS);
    const isMarked = marksTests && TEST_MARK.test(head.slice(head.search(LAST_BOUNDARY) + 1));
    if (isMarked || (holdsTests && TEST_NAME.test(scope.name.parts.at(-1)!))) tests.add(scope);
  }
  return tests;
}

export function isInTest(scope: Scope | undefined, tests: Set<Scope>): boolean {
  return scope !== undefined && tests.size > 0 && (tests.has(scope) || isInTest(scope.parent, tests));
}

/** Marks what stands in or on the tests that a file keeps beside its code. `passages` may be in any order. */
export function markTestCode({ path, source, scopes }: OutlinedFile, tests: Set<Scope>, passages: Passage[]): void {
  const hasModules = source.text.includes('#[cfg(test)]');
  if (!(tests.size || hasModules) || isTestPath(path)) return;
  const starts: number[] = [];
  const ends: number[] = [];
  for (const scope of scopes.all) {
    const { kind, start } = scope.declaration;
    // A block that a string names is too easily taken for a test.
    const isTest = kind === 'function' && tests.has(scope);
    if (!isTest && !(hasModules && ONLY_FOR_TESTS.test(source.before(start, LONGEST_MARKS)))) continue;
    const { startLine, endLine } = source.linesOf(scope.declaration);
    if (startLine <= (ends.at(-1) ?? 0)) continue;
    starts.push(startLine);
    ends.push(endLine);
  }
  for (const passage of passages) {
    const line = Math.max(passage.startLine, passage.context?.startLine ?? 0);
    const at = lastAtMost(starts, line);
    if (starts[at] <= line && line <= ends[at]) passage.inTest = true;
  }
}

const ONLY_FOR_TESTS = /#\[cfg\(test\)\]\s*(?:#\[.*\]\n\s*)*$/;

/** All else in such a file only sets its tests up. */
export function isTestFile({ path }: OutlinedFile, tests: Set<Scope>): boolean {
  return tests.size > 0 && isTestPath(path);
}

export function isTestPath(path: string): boolean {
  return TEST_PATH.test(path);
}

const TEST_PATH = /(?<![A-Za-z])(?:test|spec)s?(?![a-z])|(?:Test|Spec|TEST)s?(?![a-z])|\.t$/;
const LONGEST_MARKS = 200;
/** The end of the code before a declaration. */
const LAST_BOUNDARY = /(?:[{};]\n|\n\n)(?![^]*(?:[{};]\n|\n\n))/;
const TEST_NAME = /^(?:[Tt]est(?![a-z]|Main$|$)|(?:Benchmark|Fuzz)[A-Z_]|it_|should[A-Z_])|_test_?$| /;
const TEST_MARK = new RegExp(
  oneOf(
    raw`@(?:Parameterized|Repeated)?[Tt]est\b`,
    raw`#\[(?:\w+::)?(?:rs)?[Tt]est\b`,
    raw`\[<?(?:Fact|Theory|Test|TestCase|TestMethod)[\](>]`,
    raw`\(deftest `,
  ),
);
