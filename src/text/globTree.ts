import { CHARACTER_SET } from './globSyntax';

/**
 * Globs without braces, merged where they start alike. A path goes down the tree a name at a time, so it meets only
 * the globs that match it so far, however many there are. Each node is a tree of what may follow.
 */
export class GlobTree<Value> {
  /** Of the globs that end here. */
  readonly values: Value[] = [];
  /** By the segment as written. So a folder such as `[id]` is also matched by its own name. */
  private readonly children = new Map<string, GlobTree<Value>>();
  /** The children with wildcards, by a character that a name must end or start with, where there is one. */
  private readonly byLast = new Map<string, Branch<Value>[]>();
  private readonly byFirst = new Map<string, Branch<Value>[]>();
  private readonly others: Branch<Value>[] = [];
  private globstar?: GlobTree<Value>;

  constructor(private readonly isGlobstar = false) {}

  /** The nodes that one more name leads to. */
  static step<Value>(from: readonly GlobTree<Value>[], name: string): GlobTree<Value>[] {
    const reached: GlobTree<Value>[] = [];
    for (const node of from) {
      if (node.isGlobstar) node.addTo(reached);
      node.children.get(name)?.addTo(reached);
      GlobTree.follow(node.byLast.get(name[name.length - 1]), name, reached);
      GlobTree.follow(node.byFirst.get(name[0]), name, reached);
      GlobTree.follow(node.others, name, reached);
    }
    return reached;
  }

  private static follow<Value>(branches: Branch<Value>[] | undefined, name: string, reached: GlobTree<Value>[]): void {
    if (!branches) return;
    for (const { literal, pattern, child } of branches)
      if (name.includes(literal) && pattern.test(name)) child.addTo(reached);
  }

  /** The nodes that a path stands at before its first name. */
  get start(): GlobTree<Value>[] {
    return this.globstar ? [this, this.globstar] : [this];
  }

  /** The segments are the glob's parts between slashes. */
  add(segments: string[], value: Value): void {
    segments.reduce((node: GlobTree<Value>, segment) => node.childFor(segment), this).values.push(value);
  }

  private addTo(reached: GlobTree<Value>[]): void {
    // Only a `**` can be reached in two ways, by staying in it and by entering it anew.
    if (!this.isGlobstar || !reached.includes(this)) reached.push(this);
    this.globstar?.addTo(reached);
  }

  private childFor(segment: string): GlobTree<Value> {
    if (segment === '**') return this.isGlobstar ? this : (this.globstar ??= new GlobTree(true));
    let child = this.children.get(segment);
    if (child) return child;
    this.children.set(segment, (child = new GlobTree()));
    if (/[*?[]/.test(segment))
      this.branchesFor(segment).push({ literal: longestLiteralOf(segment), pattern: patternOf(segment), child });
    return child;
  }

  private branchesFor(segment: string): Branch<Value>[] {
    const listIn = (lists: Map<string, Branch<Value>[]>, key: string): Branch<Value>[] =>
      lists.get(key) ?? lists.set(key, []).get(key)!;
    if (!/[*?\]]$/.test(segment)) return listIn(this.byLast, segment[segment.length - 1]);
    return /^[*?[]/.test(segment) ? this.others : listIn(this.byFirst, segment[0]);
  }
}

interface Branch<Value> {
  /** Every name that matches holds it, and looking for it is several times quicker than the pattern. */
  literal: string;
  pattern: RegExp;
  child: GlobTree<Value>;
}

const SET_OR_CHARACTER = new RegExp(`${CHARACTER_SET}|.`, 'gsu');

const WILDCARD = new RegExp(`${CHARACTER_SET}|[*?]`, 'su');

function longestLiteralOf(segment: string): string {
  return segment.split(WILDCARD).reduce((longest, literal) => (literal.length > longest.length ? literal : longest));
}

function patternOf(segment: string): RegExp {
  const runs = [''];
  for (const token of segment.match(SET_OR_CHARACTER)!) {
    if (token === '*') runs.push('');
    else runs[runs.length - 1] += token === '?' ? '.' : /^\[./s.test(token) ? classOf(token) : escaped(token);
  }
  if (runs.length === 1) return new RegExp(`^${runs[0]}$`, 'su');
  // A run between two stars is taken where it first occurs, and a lookahead is never tried again. Otherwise
  // `*a*a*a*a*a*a*b` would try every way to share out a long name.
  const middle = runs.slice(1, -1).map((run, i) => `(?=(.*?${run}))\\${i + 1}`);
  return new RegExp(`^${runs[0]}${middle.join('')}.*${runs.at(-1)}$`, 'su');
}

function classOf(set: string): string {
  const negated = /^\[[!^]..+/s.test(set);
  const members = set.slice(negated ? 2 : 1, -1).replace(/(.)-(.)|./gsu, (member, from?: string, to = '') => {
    if (from === undefined) return escaped(member);
    // A backward range, as in the folder `[user-id]`, has no members.
    return from.codePointAt(0)! <= to.codePointAt(0) ? `${escaped(from)}-${escaped(to)}` : '';
  });
  return `[${negated ? '^' : ''}${members}]`;
}

function escaped(character: string): string {
  return `\\u{${character.codePointAt(0)!.toString(16)}}`;
}
