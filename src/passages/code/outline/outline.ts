/** What a parser tells of a source file. Each list is ordered by start; offsets are in UTF-16 units. */
export interface CodeOutline {
  comments: Comment[];
  declarations: Declaration[];
  /** Decorators and attributes, which may stand between a comment and what it documents. */
  attributes: Span[];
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
  /** A `value` within a `function` is a local, which seldom makes a good title. */
  kind: 'function' | 'type' | 'value';
  /** Outermost first, so `Pool::drain` gives two and a callback none. Worked out on demand, as few are needed. */
  names(): string[];
}

export function mergeOutlines(a: CodeOutline, b: Partial<CodeOutline>): CodeOutline {
  const merge = <T extends Span>(first: T[], second: T[] = []): T[] =>
    first.concat(second).sort((x, y) => x.start - y.start);
  return {
    comments: merge(a.comments, b.comments),
    declarations: merge(a.declarations, b.declarations),
    attributes: merge(a.attributes, b.attributes),
  };
}
