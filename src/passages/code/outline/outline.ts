import type { Literal } from '../lexer';

/** What the lexer and the parser tell of a source file. Each list is ordered by start; offsets are in UTF-16 units. */
export interface CodeOutline {
  comments: Comment[];
  declarations: Declaration[];
  /** Decorators and attributes, which may stand between a comment and what it documents. */
  attributes: Span[];
  literals: Literal[];
  /** The text between the tags of JSX or of a component's template. */
  markupTexts: Span[];
}

export interface Span {
  start: number;
  end: number;
}

/** With its markers. */
export interface Comment extends Span {
  /** A string that documents what stands before it, as in Python. */
  isDocstring?: boolean;
}

export interface Declaration extends Span {
  /**
   * A `value` within a `function` is a local, which seldom makes a good title. A `namespace` is opened by many files.
   * A `test` is a block that a string names; a test that is a function is a `function`.
   */
  kind: 'function' | 'type' | 'value' | 'namespace' | 'test';
  /** Worked out on demand, since most declarations are locals. A callback has none. */
  name(): DeclaredName | undefined;
  /** The string that names a test or a handler. */
  label?: Span;
  /** It is a statement that sets a setting or adds a route. */
  isDirective?: boolean;
}

export interface DeclaredName {
  /** Outermost first, so `Pool::drain` gives two. Never empty. */
  parts: string[];
  start: number;
}

export function emptyOutline(): CodeOutline {
  return { comments: [], declarations: [], attributes: [], literals: [], markupTexts: [] };
}

/** Of two that start together, the one from `a` comes first. */
export function mergeOutlines(a: Partial<CodeOutline>, b: Partial<CodeOutline>): CodeOutline {
  return {
    comments: mergeSpans(a.comments, b.comments),
    declarations: mergeSpans(a.declarations, b.declarations),
    attributes: mergeSpans(a.attributes, b.attributes),
    literals: mergeSpans(a.literals, b.literals),
    markupTexts: mergeSpans(a.markupTexts, b.markupTexts),
  };
}

export function mergeSpans<T extends Span>(a: T[] = [], b: T[] = []): T[] {
  return a.length && b.length ? a.concat(b).sort((x, y) => x.start - y.start) : a.length ? a : b;
}

export function movedBy<T extends Span>(span: T, distance: number): T {
  return { ...span, start: span.start + distance, end: span.end + distance };
}

/** Walks along spans that are in order and do not overlap. Ask with rising offsets. */
export class SpanCursor<T extends Span = Span> {
  private next = 0;

  constructor(private readonly spans: readonly T[]) {}

  /** The first span that ends after the offset. */
  from(offset: number): T | undefined {
    while (this.next < this.spans.length && this.spans[this.next].end <= offset) this.next++;
    return this.spans[this.next];
  }

  holds(offset: number): boolean {
    return this.overlaps(offset, offset + 1);
  }

  overlaps(start: number, end: number): boolean {
    return (this.from(start)?.start ?? end) < end;
  }
}

/** The index of the last number that is not above the value, or 0. */
export function lastAtMost(rising: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = rising.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
