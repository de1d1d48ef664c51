import ignore, { type Ignore } from 'ignore';
import { GlobTree } from '../../text/globTree';
import { childPath } from '../paths';

interface IgnoreRule {
  /** As it would be written at the top of the working tree. */
  line: string;
  /** A later rule overrides an earlier one. */
  order: number;
}

/** What the folders of one working tree share. */
interface WorkingTree {
  ignoreCase: boolean;
  ruleCount: number;
  /** By the rules that each holds. */
  matchers: Map<string, Ignore>;
}

/**
 * The ignore patterns in force in a folder: those of its own .gitignore over those of the folders above.
 *
 * The `ignore` package tries every rule on every path. So a tree of globs first picks the rules that may match, and
 * the package decides by those alone. Listing 20,000 files then takes 0.14 s for 0.37 under 70 ordinary rules, and
 * 0.5 s for 13 under 3,000 anchored ones.
 */
export class Patterns {
  /** At the top of a working tree. */
  static none(ignoreCase: boolean): Patterns {
    return new Patterns({ ignoreCase, ruleCount: 0, matchers: new Map() }, '', [], [], false);
  }

  private constructor(
    private readonly tree: WorkingTree,
    private readonly folder: string,
    private readonly nodes: GlobTree<IgnoreRule>[],
    /** Those that may match this folder or one above it, which the package also asks about. */
    private readonly rulesOnTheWay: IgnoreRule[],
    private readonly folderIsIgnored: boolean,
  ) {}

  /** These patterns, overridden by the text of an ignore file of this folder. */
  with(text: string): Patterns {
    if (text === '') return this;
    const globs = new GlobTree<IgnoreRule>();
    for (const line of text.split(/\r?\n/)) {
      if (/^(#|!?\/? *$)/.test(line)) continue;
      globs.add(widerGlobOf(this.folded(line)), { line: rebase(line, this.folder), order: this.tree.ruleCount++ });
    }
    return new Patterns(
      this.tree,
      this.folder,
      [...this.nodes, ...globs.start],
      this.rulesOnTheWay,
      this.folderIsIgnored,
    );
  }

  /** Those of a subfolder, before its own ignore file. */
  enter(name: string): Patterns {
    const nodes = GlobTree.step(this.nodes, this.folded(name));
    return new Patterns(
      this.tree,
      childPath(this.folder, name),
      nodes,
      this.rulesUpTo(nodes),
      this.ignores(name, true),
    );
  }

  /** For an entry of this folder. */
  ignores(name: string, isFolder: boolean): boolean {
    if (this.folderIsIgnored) return true;
    if (this.nodes.length === 0) return false;
    const nodes = GlobTree.step(this.nodes, this.folded(name));
    if (nodes.every(({ values }) => values.length === 0)) return false;
    return this.matcherOf(this.rulesUpTo(nodes)).ignores(childPath(this.folder, name) + (isFolder ? '/' : ''));
  }

  private rulesUpTo(nodes: GlobTree<IgnoreRule>[]): IgnoreRule[] {
    return [...new Set([...this.rulesOnTheWay, ...nodes.flatMap(({ values }) => values)])];
  }

  private matcherOf(rules: IgnoreRule[]): Ignore {
    const { matchers, ignoreCase } = this.tree;
    const lines = rules.sort((a, b) => a.order - b.order).map(({ line }) => line);
    const key = lines.join('\n');
    if (!matchers.has(key)) matchers.set(key, ignore({ ignoreCase }).add(lines));
    return matchers.get(key)!;
  }

  private folded(text: string): string {
    return this.tree.ignoreCase ? text.toUpperCase() : text;
  }
}

const PLAIN_SET = /\[[!^]?[\w.~-]+\]/g;
const ESCAPED_LITERAL = /\\([^*?[\\/])/g;
const FROM_ODD_SYNTAX_ON = /[[\\].*/s;

/** The segments of a glob that matches all that a rule does. Wherever git's syntax is its own, it has a wildcard. */
function widerGlobOf(line: string): string[] {
  const body = bodyOf(line.replace(/^!/, ''));
  const glob = body
    .replace(FROM_ODD_SYNTAX_ON, (rest) =>
      rest.replace(PLAIN_SET, '*').replace(ESCAPED_LITERAL, '$1').replace(FROM_ODD_SYNTAX_ON, '*/**'),
    )
    .replaceAll('?', '*')
    .replace(/\*{3,}/g, '**');
  return (body.includes('/') ? glob : `**/${glob}`).split('/').filter(Boolean);
}

/** Without the trailing spaces, which git drops, and the slash that stands for "folders only". */
function bodyOf(pattern: string): string {
  let end = pattern.length;
  while (pattern[end - 1] === ' ') end--;
  return pattern.slice(0, pattern[end - 1] === '/' ? end - 1 : end);
}

/** Rewrites a folder's pattern so that it means the same from the top, which lets one matcher hold every level. */
function rebase(line: string, folder: string): string {
  if (folder === '') return line;
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = bodyOf(pattern).includes('/');
  const literalFolder = folder.replace(/[\\*?[\]]/g, '\\$&');
  return `${negation}/${literalFolder}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}
