import { alternativesOf } from './globSyntax';
import { GlobTree } from './globTree';

export { atAnyDepth, checkGlobs, isMalformed, splitGlobs } from './globSyntax';

/** Where a path stands among the globs. */
interface PathState {
  nodes: GlobTree<true>[];
  /** A glob matches it, or a folder that it lies in. */
  covered: boolean;
}

/**
 * VS Code's globs, over relative paths with `/`. They match dot files, and have no negation, escapes or extended
 * patterns. Like its search, they ignore letter case on Windows and macOS. A malformed one matches nothing.
 */
export class Globs {
  readonly isEmpty: boolean;
  private readonly ignoreCase: boolean;
  private readonly top: PathState;
  /** Paths come a folder at a time. */
  private lastFolder: { path: string; state: PathState };

  constructor(globs: readonly string[] = [], { ignoreCase = ['win32', 'darwin'].includes(process.platform) } = {}) {
    this.isEmpty = globs.every((glob) => glob.trim() === '');
    this.ignoreCase = ignoreCase;
    const tree = new GlobTree<true>();
    for (const glob of globs.flatMap(alternativesOf)) {
      const segments = this.folded(glob)
        .split('/')
        .filter((segment) => segment !== '' && segment !== '.');
      tree.add(segments.length > 0 ? segments : ['**'], true);
    }
    this.top = { nodes: tree.start, covered: false };
    this.lastFolder = { path: '', state: this.top };
  }

  /** Whether a glob matches the path itself. */
  matches(path: string): boolean {
    return this.stateOf(path).nodes.some(endsAGlob);
  }

  /** Whether a glob matches the path, or a folder that it lies in. */
  covers(path: string): boolean {
    return this.stateOf(path).covered;
  }

  /** False when nothing in the folder can be covered, so that a walk may pass it by. */
  mayMatchUnder(folder: string): boolean {
    const { nodes, covered } = this.stateOf(folder);
    return covered || nodes.length > 0;
  }

  private stateOf(path: string): PathState {
    if (path === '' || this.isEmpty) return this.top;
    const slash = path.lastIndexOf('/');
    const folder = path.slice(0, Math.max(slash, 0));
    if (folder !== this.lastFolder.path) this.lastFolder = { path: folder, state: this.stateOf(folder) };
    const { state } = this.lastFolder;
    const nodes = GlobTree.step(state.nodes, this.folded(path.slice(slash + 1)));
    return { nodes, covered: state.covered || nodes.some(endsAGlob) };
  }

  /** A disk may spell an accent as a character of its own, where a keyboard does not. */
  private folded(text: string): string {
    return (this.ignoreCase ? text.toLowerCase() : text).normalize();
  }
}

function endsAGlob(node: GlobTree<true>): boolean {
  return node.values.length > 0;
}
