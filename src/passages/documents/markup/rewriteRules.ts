import { Rewrite, type LinedText } from './rewrite';

/** From one offset to before another. */
export type Stretch = readonly [start: number, end: number];

/** Markup that a page does not show as it is written. */
export interface RewriteRule {
  pattern: RegExp;
  /**
   * Writes what takes the match's place, and returns the offset to go on from, if that is not the match's end.
   * Without it, the group `text` is kept, if there is one.
   */
  write?(match: RegExpExecArray, out: Rewrite): number | void;
  /** It also applies in the stretches that the other rules leave alone. */
  inCode?: boolean;
}

/** Applies the rule that matches earliest, then the first listed. `code` is in the order of the file. */
export function applyRules(file: LinedText, rules: readonly RewriteRule[], code: readonly Stretch[] = []): Rewrite {
  const { text } = file;
  const out = new Rewrite(file);
  const finders = rules.map((rule) => finderOf(rule, text, rule.inCode ? [] : code));
  for (let cursor = 0; ;) {
    let [best, match]: [number, RegExpExecArray | null] = [0, null];
    for (let at = 0; at < finders.length; at++) {
      const found = finders[at](cursor);
      if (found && found.index < (match?.index ?? Infinity)) [best, match] = [at, found];
    }
    out.keep(cursor, match?.index ?? text.length);
    if (!match) return out;
    cursor = (rules[best].write ?? keepText)(match, out) ?? endOf(match);
  }
}

const compiled = new WeakMap<RegExp, RegExp>();

/** Gives a rule's next match from a rising offset. It searches again only when the offset has passed the last. */
function finderOf(rule: RewriteRule, text: string, code: readonly Stretch[]): (from: number) => RegExpExecArray | null {
  const pattern = compiled.get(rule.pattern) ?? new RegExp(rule.pattern, `dgm${rule.pattern.flags}`);
  compiled.set(rule.pattern, pattern);
  let match: RegExpExecArray | null | undefined;
  let next = 0;
  return (from) => {
    while (match === undefined || (match && match.index < from)) {
      pattern.lastIndex = from;
      match = pattern.exec(text);
      while (match && code[next]?.[1] <= match.index) next++;
      if (match && code[next]?.[0] <= match.index) from = code[next][1];
    }
    return match;
  };
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Where a named group lies. One that took no part in the match is empty. */
export function stretchOf(match: RegExpExecArray, group: string): Stretch {
  return match.indices?.groups?.[group] ?? [match.index, match.index];
}

export function keepText(match: RegExpExecArray, out: Rewrite): void {
  out.keep(...stretchOf(match, 'text'));
}

export function keepAll(match: RegExpExecArray, out: Rewrite): void {
  out.keep(match.index, endOf(match));
}

/** Keeps the group `text` between other signs. */
export function wrapText(before: string, after = before): NonNullable<RewriteRule['write']> {
  return (match, out) => {
    out.put(before, match.index);
    keepText(match, out);
    out.put(after, endOf(match) - 1);
  };
}

/** All from one sign to another, as the group `text`. It stops at the next opening, so an unclosed one costs little. */
export function enclosed(open: RegExp, close: RegExp, flags = ''): RegExp {
  return new RegExp(`(?:${open.source})(?<text>(?:(?!${open.source})[^])*?)(?:${close.source})`, flags);
}

/** Gives the offset after the bracket that closes the one at an offset, if any does. It reads the text only once. */
export function bracketMatcher(text: string): (open: number) => number | undefined {
  let ends: Map<number, number> | undefined;
  return (open) => (ends ??= bracketEnds(text)).get(open);
}

function bracketEnds(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const open: number[][] = [[], [], []];
  for (const { 0: sign, index } of text.matchAll(/[(){}[\]]/g)) {
    const kind = '(){}[]'.indexOf(sign);
    if (kind % 2 === 0) open[kind >> 1].push(index);
    else ends.set(open[kind >> 1].pop() ?? -1, index + 1);
  }
  return ends;
}
