import { matchAt, oneOf, raw } from '../patterns';
import { lastAtMost, type Declaration, type DeclaredName } from './outline';

/** A declaration among those around it. */
export class Scope {
  /** A function's body stands between it and the nearest type or the file. */
  readonly inFunction: boolean;
  hasChildren = false;
  private cachedName?: DeclaredName | null;
  private cachedPath?: string[];

  constructor(
    readonly declaration: Declaration,
    readonly parent: Scope | undefined,
    private readonly text: string,
  ) {
    const around = parent?.declaration.kind;
    this.inFunction = around === 'value' ? parent!.inFunction : around === 'function' || around === 'test';
    if (parent) parent.hasChildren = true;
  }

  get name(): DeclaredName | undefined {
    if (this.cachedName === undefined) this.cachedName = this.declaration.name() ?? null;
    return this.cachedName ?? undefined;
  }

  /** It is a function, or a value that is set to one. */
  get isFunction(): boolean {
    const { kind, start, isDirective } = this.declaration;
    return (
      kind === 'function' || (kind === 'value' && !isDirective && matchAt(FUNCTION_VALUE, this.text, start) !== '')
    );
  }

  get isLocal(): boolean {
    return this.inFunction && this.declaration.kind === 'value' && !this.declaration.isDirective && !this.isFunction;
  }

  /** The names that lead to what stands in it, outermost first. */
  get path(): string[] {
    if (!this.cachedPath) {
      const path = [...(this.parent?.path ?? [])];
      // `typedef struct job {` and `const run = function run(` name one thing twice.
      for (const part of (!this.isLocal && this.name?.parts) || []) if (part !== path.at(-1)) path.push(part);
      this.cachedPath = path;
    }
    return this.cachedPath;
  }

  /** As `path`, for the declaration itself. It ends in its name, even for a local or a constructor. */
  get ownPath(): string[] {
    return [...(this.parent?.path ?? []), ...(this.name?.parts ?? [])];
  }
}

/** The declarations of a file, nested. */
export class Scopes {
  /** Ordered by start. */
  readonly all: Scope[] = [];
  private readonly starts: number[] = [];

  constructor(text: string, declarations: Declaration[]) {
    const open: Scope[] = [];
    for (const declaration of declarations) {
      while (open.length && open[open.length - 1].declaration.end <= declaration.start) open.pop();
      const scope = new Scope(declaration, open.at(-1), text);
      if (open.length < DEEPEST) open.push(scope);
      this.all.push(scope);
      this.starts.push(declaration.start);
    }
  }

  /** The index of the first that starts at the offset or after it. */
  indexFrom(offset: number): number {
    return this.starts[0] < offset ? lastAtMost(this.starts, offset - 1) + 1 : 0;
  }

  /** The innermost that starts before the offset and ends after it. */
  around(offset: number): Scope | undefined {
    let scope: Scope | undefined = this.all[this.indexFrom(offset) - 1];
    while (scope && scope.declaration.end <= offset) scope = scope.parent;
    return scope;
  }
}

/** A limit on the work for one passage, which only generated code reaches. */
const DEEPEST = 24;

const ARROW = raw`(?:<[^()<>]{1,80}>)?(?:\([^()]{0,400}\)(?::[^=\n]{1,80})?|\w+)\s*=>`;
const WRAPPER = raw`(?:[\w.]{0,20}(?:useCallback|debounce|throttle)\(\s*)?`;
const FUNCTION_VALUE = new RegExp(
  raw`[\w$.#]{1,100}\s*[=:]\s*${WRAPPER}(?:async\s*)?${oneOf(raw`function\b`, ARROW)}`,
  'y',
);
