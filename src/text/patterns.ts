// Long regular expressions are built from short, named ones. The flags of a part are dropped.

/** The parts, one after another. */
export function sequence(parts: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(parts.map(({ source }) => `(?:${source})`).join(''), flags);
}

/** The first of the parts that matches. */
export function anyOf(parts: readonly RegExp[], flags = ''): RegExp {
  return new RegExp(parts.map(({ source }) => source).join('|'), flags);
}

/** At most `most` times, or not at all. A bound keeps markup that never closes from costing a scan to the end. */
export function upTo(most: number, part: RegExp): RegExp {
  return new RegExp(`(?:${part.source}){0,${most}}`);
}

export function optional(part: RegExp): RegExp {
  return new RegExp(`(?:${part.source})?`);
}

export function named(name: string, part: RegExp): RegExp {
  return new RegExp(`(?<${name}>${part.source})`);
}

/** The words of a list that white space separates. */
export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}
