import type { Literal } from '../lexer';
import { matchAt, oneOf, oneWordOf, raw } from '../patterns';
import { mergeSpans, type Declaration, type Span } from './outline';

/**
 * The blocks that a string names, in any language: tests, and the handlers of routes, events and commands. Each starts
 * with its line. Their ends are left to `lineOutline`.
 */
export function labelledBlocks(text: string, literals: Literal[]): Declaration[] {
  const blocks: Declaration[] = [];
  for (const { start, end } of literals) {
    if (end - start > LONGEST_LABEL || end - start < 3 || !'"\'`'.includes(text[start])) continue;
    // Most strings follow a comma or an operator, and no call ends in one.
    if (start > 1 && text[start - 1] === ' ' && ',:=+'.includes(text[start - 2])) continue;
    const call = callBefore(text, start);
    const kind = call && kindOf(call.text, text, end);
    if (!kind) continue;
    const label = { start: start + 1, end: end - 1 };
    blocks.push(blockOf(text, kind, call.start, label));
  }
  // The routes that a test sets up say less than its title.
  const tests = blocks.filter(({ kind }) => kind === 'test');
  if (!text.includes('TEST')) return tests.length ? tests : blocks;
  const named = Array.from(text.matchAll(GOOGLE_TEST), ({ 0: head, 1: name, index }) =>
    blockOf(text, 'test', index, { start: index + head.length - name.length, end: index + head.length }),
  );
  return tests.length || named.length ? mergeSpans(tests, named) : blocks;
}

function blockOf(text: string, kind: Declaration['kind'], start: number, label: Span): Declaration {
  const parts = [
    text
      .slice(label.start, label.end)
      .replace(/\\(?=["'`])/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return { kind, start, end: label.end + 1, label, name: () => (parts[0] ? { parts, start } : undefined) };
}

const LONGEST_LABEL = 300;
const LONGEST_CALL = 100;
const GOOGLE_TEST = /^(?:TYPED_)?TEST(?:_[FP])?\(\w{1,100},\s{0,40}(\w{1,200})(?=\))/gm;

/** What stands before a string on its line, or the line before if that ends in the bracket that the string follows. */
function callBefore(text: string, offset: number): { text: string; start: number } | undefined {
  const from = Math.max(0, offset - LONGEST_CALL);
  const before = text.slice(from, offset);
  const trimmed = before.trimEnd();
  const lineStart = (trimmed.endsWith('(') ? trimmed : before).lastIndexOf('\n') + 1;
  if (!lineStart && from) return undefined;
  const call = before.slice(lineStart).trimStart();
  return { text: call, start: offset - call.length };
}

const TEST_WORD = oneOf(
  raw`[fx]?(?:it|test|describe|context)`,
  oneWordOf(`suite specify scenario feature should property subtest group testWidgets test_that testCase testing
    It Describe Context Specify When Convey Scenario @test @testset TEST_CASE SECTION SCENARIO`),
);
const VARIANTS = raw`(?:\.(?:each\(.*\)|skipIf\(.*\)|only|skip|todo|serial|concurrent|failing|describe|step|each))*`;
const OWNER = raw`(?:await |\()?(?:(?:t|s|b|Deno|RSpec|QUnit|tap)\.)?`;
const TEST_CALL = new RegExp(raw`^(?:${OWNER}${TEST_WORD}${VARIANTS}|[tsb]\.Run|def)(?: ?\(\s*| )$`);
/** A test has a body. Its title is followed by more arguments, or by what opens a block. */
const AFTER_TITLE = /\s*,|\)? ?(?:do\b|\{|begin\b|=>|\$|\(\)|\n\s*[({])|\)(?=\n\s*\{)/y;
/** ScalaTest and Kotest start the line with the title. */
const AFTER_BARE_TITLE = / (?:(?:should|must|can) "[^"\n]{1,200}" )?(?:(?:in|should|when|-) )?\{\n/y;
const SCALA_SUBJECT = /^(?:it|they) (?:should|must|can) $/;

const HANDLER_WORD = oneWordOf('get post put patch delete all route on handle handler command task HandleFunc Handle');
const HANDLER_CALL = new RegExp(
  raw`^(?:[\w$.]{0,60}\.)?(?:${HANDLER_WORD}|registerCommand|Map[A-Z]\w+)(?:\(\s*| )$`,
  'i',
);
const OPENS_CALLBACK = /.{0,200}?(?:=> ?\{|\bfunc(?:tion)?\b.{0,200}\{|\bdo(?: \|.{0,80}\|)?)\n|\) \{\n/y;

function kindOf(call: string, text: string, end: number): Declaration['kind'] | undefined {
  if (!call || SCALA_SUBJECT.test(call)) return matchAt(AFTER_BARE_TITLE, text, end) ? 'test' : undefined;
  if (TEST_CALL.test(call)) return matchAt(AFTER_TITLE, text, end) ? 'test' : undefined;
  return HANDLER_CALL.test(call) && matchAt(OPENS_CALLBACK, text, end) ? 'function' : undefined;
}
