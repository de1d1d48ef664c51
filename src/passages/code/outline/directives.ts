import type { LexedFile } from '../lexer';
import { oneOf, raw } from '../patterns';
import type { DirectiveRule } from '../table/row';
import { lineOutline } from './lineOutline';
import { mergeSpans, SpanCursor, type Declaration } from './outline';

/** The statements that set a setting or add a route. No grammar takes them for declarations, but people do. */
export function directivesOf(path: string, text: string, lexed: LexedFile, rules: DirectiveRule[] = []): Declaration[] {
  let directives: Declaration[] = [];
  let oneLiners: Declaration[] = [];
  for (const rule of rules) {
    if (!rule.when(path, text)) continue;
    if (rule.isOneLine) oneLiners = mergeSpans(oneLiners, matchesOf(rule, text, lexed));
    else directives = mergeSpans(directives, matchesOf(rule, text, lexed));
  }
  return mergeSpans(lineOutline(text, lexed, undefined, directives).declarations, oneLiners);
}

/** A directive takes the place of the value that it was read as. A route that has a callback is a handler already. */
export function withDirectives(declarations: Declaration[], directives: Declaration[]): Declaration[] {
  if (!directives.length) return declarations;
  const byStart = new Map(directives.map((directive) => [directive.start, directive]));
  const others = declarations.filter(({ kind, start }) => kind !== 'value' || !byStart.has(start));
  for (const { label, start } of others) if (label) byStart.delete(start);
  return mergeSpans(others, [...byStart.values()]);
}

const compiled = new WeakMap<DirectiveRule, RegExp>();

function matchesOf(rule: DirectiveRule, text: string, { comments, longLiterals }: LexedFile): Declaration[] {
  if (!compiled.has(rule)) compiled.set(rule, new RegExp(raw`^([ \t]{0,40})(?=\S)${oneOf(...rule.names)}.*`, 'gm'));
  const opaque = new SpanCursor(mergeSpans(comments, longLiterals));
  const found: Declaration[] = [];
  for (const match of text.matchAll(compiled.get(rule)!)) {
    const start = match.index + match[1].length;
    if (opaque.holds(start)) continue;
    const written = match.slice(2).join('');
    const parts = rule.isDotted ? written.split('.').filter(Boolean) : [written];
    const end = match.index + match[0].length;
    if (parts.length) found.push({ kind: 'value', isDirective: true, start, end, name: () => ({ parts, start }) });
  }
  return found;
}
