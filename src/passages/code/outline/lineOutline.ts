import { lex } from '../lexer';
import { IGNORES_CASE, LINE_RULES, type LineRules } from './lineRules';
import { splitName } from './names';
import type { Declaration, CodeOutline, Span } from './outline';

/** An outline without a parser: a line's first words tell what it declares, and indentation how far that reaches. */
export function lineOutline(text: string, language: string): CodeOutline {
  const { comments, opaque } = lex(text, language);
  const outline: CodeOutline = { comments, declarations: [], attributes: [] };
  const rules = LINE_RULES[language];
  if (!rules || !comments.length) return outline;
  const patterns = patternsOf(rules, IGNORES_CASE.has(language));
  const open: { declaration: Declaration; indent: number }[] = [];
  let lastEnd = 0;
  const closeFrom = (indent: number): void => {
    while (open.length && open[open.length - 1].indent >= indent) open.pop()!.declaration.end = lastEnd;
  };

  for (const { start, end, indent } of codeLines(text, opaque)) {
    const line = text.slice(start, Math.min(end, start + LONGEST_HEAD));
    const found = declaredBy(line, patterns);
    const depth = found?.kind === 'section' ? -1 : indent;
    closeFrom(!found && CONTINUES.test(line) ? depth + 1 : depth);
    if (found) {
      const names = (): string[] =>
        rules.verbatim ? [found.name.replace(/" +"/, '.')].filter(Boolean) : splitName(found.name);
      const declaration: Declaration = { start, end, kind: found.kind === 'section' ? 'type' : found.kind, names };
      outline.declarations.push(declaration);
      open.push({ declaration, indent: depth });
    } else if (ATTRIBUTE.test(line)) {
      outline.attributes.push({ start, end });
    }
    lastEnd = end;
  }
  closeFrom(-1);
  return outline;
}

/** A name stands within this many characters of the start of its line. */
const LONGEST_HEAD = 200;
/** A line that belongs to the declaration above it, though it is indented no deeper. */
const CONTINUES = /^(?:[{})\]]|(?:end\w*|begin|as|declare)\b|\$\$)/i;
const ATTRIBUTE = /^(?:@\w|#?\[[A-Za-z]|\{-#|\.PHONY)/;

/** The lines that hold code, each from its first character. */
function* codeLines(text: string, opaque: Span[]): Generator<Span & { indent: number }> {
  let next = 0;
  for (const { 0: line, index } of text.matchAll(/.+/g)) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    const start = index + indent;
    while (next < opaque.length && opaque[next].end <= start) next++;
    if (!(opaque[next]?.start <= start)) yield { start, end: index + line.length, indent };
  }
}

const KINDS = ['section', 'type', 'function', 'value'] as const;
type Kind = (typeof KINDS)[number];

const compiled = new Map<LineRules, [Kind, RegExp][]>();

function patternsOf(rules: LineRules, ignoresCase: boolean): [Kind, RegExp][] {
  if (!compiled.has(rules)) {
    const compile = (kind: Kind): RegExp => new RegExp(`^(?:${rules[kind]!.join('|')})`, ignoresCase ? 'i' : '');
    compiled.set(
      rules,
      KINDS.filter((kind) => rules[kind]).map((kind) => [kind, compile(kind)]),
    );
  }
  return compiled.get(rules)!;
}

function declaredBy(line: string, patterns: [Kind, RegExp][]): { kind: Kind; name: string } | undefined {
  for (const [kind, pattern] of patterns) {
    const match = pattern.exec(line);
    if (match) return { kind, name: match.slice(1).join('') };
  }
  return undefined;
}
