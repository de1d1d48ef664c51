import type { LexedFile } from '../lexer';
import { matchAt } from '../patterns';
import type { LineRules } from '../table/row';
import { splitName } from './names';
import { SpanCursor, type CodeOutline, type Declaration, type DeclaredName, type Span } from './outline';

/**
 * An outline without a parser: a line's first words tell what it declares, and indentation how far that reaches.
 * `labelled` are declarations that are known already. They get their ends here.
 */
export function lineOutline(
  text: string,
  lexed: LexedFile,
  rules: LineRules = {},
  labelled: Declaration[] = [],
): Pick<CodeOutline, 'declarations' | 'attributes'> {
  const declarations: Declaration[] = [];
  const attributes: Span[] = [];
  const patterns = patternsOf(rules);
  if (!patterns.length && !labelled.length) return { declarations, attributes };
  const known = new Map(labelled.map((declaration) => [declaration.start, declaration]));
  const open: { declaration: Declaration; depth: number }[] = [];
  let lastEnd = 0;
  const closeFrom = (depth: number): void => {
    while (open.length && open[open.length - 1].depth >= depth) open.pop()!.declaration.end = lastEnd;
  };

  let headEnd = 0;
  forEachCodeLine(text, lexed, (start, end, indent) => {
    // The name may be on the line below the type, and both lines are then read as one.
    const below = indent === 0 && rules.nameBelow ? matchAt(rules.nameBelow, text, start) : '';
    const isSecondLine = start < headEnd;
    if (below) headEnd = start + below.length;
    const line = below
      ? below.replace(/ \w+\(.*\)(?=\n)|\n/g, (part) => ' '.repeat(part.length))
      : text.slice(start, Math.min(end, start + LONGEST_HEAD));
    const above = open.at(-1);
    const continuesHead =
      above?.declaration.kind === 'type' && above.depth === indent && rules.continuation?.test(line);
    if (indent !== undefined && !continuesHead && !isSecondLine) {
      const found = known.has(start) ? undefined : declaredBy(line, patterns);
      const declaration = known.get(start) ?? (found && declarationOf(found, { start, end }, rules));
      const depth = found?.kind === 'section' ? SECTION_DEPTH : found && rules.unindented ? UNINDENTED_DEPTH : indent;
      closeFrom(!declaration && CONTINUES.test(line) ? depth + 1 : depth);
      if (declaration) {
        declarations.push(declaration);
        open.push({ declaration, depth });
      } else if (ATTRIBUTE.test(line)) {
        attributes.push({ start, end });
      }
    }
    lastEnd = end;
  });
  closeFrom(SECTION_DEPTH);
  return { declarations, attributes };
}

/** Below any indentation, so that only another of their kind closes them. */
const [SECTION_DEPTH, UNINDENTED_DEPTH] = [-2, -1];
/** A name stands within this many characters of the start of its line. */
const LONGEST_HEAD = 200;
/** A line that belongs to the declaration above it, though it is indented no deeper. */
const CONTINUES = /^(?:[{})\]]|(?:end\w*|begin|as|declare)\b|\$\$)/i;
const ATTRIBUTE = /^(?:@\w|#?\[<?[A-Za-z]|<[A-Z]\w*[(>]|\{-#|\.PHONY|[A-Z][A-Z_]+(?:\(.*\))?$)/;

const FILLED_LINE = /\S.*/g;

/** Visits the lines that hold code, each from its first character. One that starts inside a string has no indentation. */
function forEachCodeLine(
  text: string,
  lexed: LexedFile,
  visit: (start: number, end: number, indent?: number) => void,
): void {
  const comments = new SpanCursor(lexed.comments);
  const literals = new SpanCursor(lexed.longLiterals);
  FILLED_LINE.lastIndex = 0;
  for (let line = FILLED_LINE.exec(text), end = 0; line; line = FILLED_LINE.exec(text)) {
    const start = line.index;
    let lineStart = start;
    while (lineStart > end && text[lineStart - 1] !== '\n') lineStart--;
    end = FILLED_LINE.lastIndex;
    if (literals.holds(start)) visit(start, end);
    else if (!comments.holds(start)) visit(start, end, start - lineStart);
  }
}

/** In the order in which they are tried. */
const RULE_KINDS = ['section', 'type', 'function', 'namespace', 'value'] as const;
type RuleKind = (typeof RULE_KINDS)[number];

interface Rule {
  kind: RuleKind;
  pattern: RegExp;
}

interface MatchedRule {
  kind: RuleKind;
  match: RegExpExecArray;
}

const compiled = new WeakMap<LineRules, Rule[]>();

function patternsOf(rules: LineRules): Rule[] {
  if (!compiled.has(rules)) {
    const compile = (kind: RuleKind): RegExp =>
      new RegExp(`^(?:${rules[kind]!.join('|')})`, rules.ignoresCase ? 'i' : '');
    compiled.set(
      rules,
      RULE_KINDS.filter((kind) => rules[kind]).map((kind) => ({ kind, pattern: compile(kind) })),
    );
  }
  return compiled.get(rules)!;
}

function declaredBy(line: string, patterns: Rule[]): MatchedRule | undefined {
  for (const { kind, pattern } of patterns) {
    const match = pattern.exec(line);
    if (match) return { kind, match };
  }
  return undefined;
}

function declarationOf({ kind, match }: MatchedRule, { start, end }: Span, rules: LineRules): Declaration {
  const name = (): DeclaredName | undefined => {
    const written = match.slice(1).join('');
    // Terraform names a resource with two strings.
    const parts = rules.verbatim ? [written.replace(/" +"/, '.')].filter(Boolean) : splitName(written);
    return parts.length ? { parts, start: start + offsetOfName(match[0], written) } : undefined;
  };
  return { start, end, kind: kind === 'section' ? 'type' : kind, name };
}

/** Where the name first stands as a whole word, with any quote before it. */
function offsetOfName(head: string, name: string): number {
  let at = head.indexOf(name);
  while (at >= 0 && /\w/.test((head[at - 1] ?? '') + (head[at + name.length] ?? ''))) at = head.indexOf(name, at + 1);
  return /["']/.test(head[at - 1] ?? '') ? at - 1 : Math.max(0, at);
}
