import type { CommentBlock } from './blocks';
import type { Declaration, CodeOutline, Span } from '../outline/outline';
import { anyOf, anyWord, matchAt, raw } from '../patterns';

/** Works out which symbol each comment is about. Ask in the order of the file. */
export class Titles {
  private readonly declarations: Declaration[];
  /** The declarations that enclose the last comment, outermost first. */
  private readonly open: Declaration[] = [];
  /** The first declaration that starts after the last comment does. */
  private next = 0;
  private codeStart = 0;
  private readonly skippable: Map<number, Span>;
  private readonly names = new Map<Declaration, string[]>();

  constructor(
    private readonly text: string,
    { comments, declarations, attributes }: CodeOutline,
  ) {
    this.declarations = declarations;
    const plainComments = comments.filter(({ start, isDocstring }) => !isDocstring && !text.startsWith('/**', start));
    this.skippable = new Map([...attributes, ...plainComments].map((span) => [span.start, span]));
    for (const { start, end } of comments) {
      if (!/^(?:#!.*|<\?php|["']use strict["'];?)?$/.test(text.slice(this.codeStart, start).trim())) break;
      this.codeStart = end;
    }
  }

  of(block: CommentBlock): { title: string; trail: string[] } {
    this.moveTo(block.start);
    const scopes = this.open.slice(0, DEEPEST);
    const subject = this.subjectOf(block);
    if (subject && !scopes.includes(subject)) scopes.push(subject);

    const path: string[] = [];
    let inFunction = false;
    for (const scope of scopes) {
      const isLocal = inFunction && scope.kind === 'value' && !this.holdsFunction(scope);
      if (!isLocal || (scope === subject && block.isDoc)) {
        // `typedef struct job {` and `const run = function run(` name one thing twice.
        for (const name of this.namesOf(scope)) if (name !== path.at(-1) || scope === subject) path.push(name);
      }
      if (scope.kind !== 'value') inFunction = scope.kind === 'function';
    }
    return { title: path.pop() ?? '', trail: path };
  }

  private moveTo(offset: number): void {
    const { declarations, open } = this;
    for (; this.next < declarations.length && declarations[this.next].start < offset; this.next++) {
      if (declarations[this.next].end > offset) open.push(declarations[this.next]);
    }
    let kept = 0;
    for (const declaration of open) if (declaration.end > offset) open[kept++] = declaration;
    open.length = kept;
  }

  private subjectOf(block: CommentBlock): Declaration | undefined {
    if (block.isDocstring) return this.valueJustAbove(block);
    if (block.isTrailing) return this.declaredOnLine(block) ?? this.declaredNext(block, 0);
    if (INNER_DOC.test(block.marker)) return undefined;
    const isAboutFile = block.lines.some(({ text }) => /^\s*[@\\](?:file|module|overview|packageDoc)/.test(text));
    if (isAboutFile) return undefined;
    return this.declaredNext(block, 1) ?? this.declaredAfterGap(block);
  }

  /** Block comments often stand a blank line apart from their subject. Before any code, they are about the file. */
  private declaredAfterGap(block: CommentBlock): Declaration | undefined {
    if (block.start < this.codeStart || block.lines.length === 1) return undefined;
    if (block.marker === '/**') return this.declaredNext(block, 3);
    const subject = block.marker === '/*' ? this.declaredNext(block, 2) : undefined;
    return subject?.kind === 'value' ? undefined : subject;
  }

  /** What follows the comment, past attributes and directives, with at most `breaks` line breaks in a row. */
  private declaredNext(block: CommentBlock, breaks: number): Declaration | undefined {
    let at = block.end;
    let next = this.next;
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      const gap = matchAt(/\s*/y, this.text, at);
      if (gap.split('\n').length - 1 > breaks) return undefined;
      at += gap.length;
      while (this.declarations[next]?.start < at) next++;
      const declaration = this.declarations[next];
      const afterKeywords = at + matchAt(KEYWORDS, this.text, at).length;
      const exported = at + matchAt(EXPORTS, this.text, at).length;
      if (exported > at && this.declarations[next + 1]?.start === exported) return this.declarations[next + 1];
      if (declaration && declaration.start <= afterKeywords) return declaration;
      const span = this.skippable.get(at) ?? this.skippable.get(afterKeywords);
      if (!span) return undefined;
      // Rust's line comments take their line break with them.
      at = this.text[span.end - 1] === '\n' ? span.end - 1 : span.end;
    }
    return undefined;
  }

  private declaredOnLine(block: CommentBlock): Declaration | undefined {
    let last: Declaration | undefined;
    for (let at = this.next - 1; at >= Math.max(0, this.next - MOST_SKIPPED); at--) {
      const declaration = this.declarations[at];
      if (declaration.start < block.lineStart) break;
      last = declaration;
    }
    return last;
  }

  /** Python's way to document a constant or a field. */
  private valueJustAbove(block: CommentBlock): Declaration | undefined {
    const above = this.declarations[this.next - 1];
    if (above?.kind !== 'value' || above.end > block.start) return undefined;
    return above.end + matchAt(/[ \t]*\n[ \t]*/y, this.text, above.end).length === block.start ? above : undefined;
  }

  private holdsFunction(value: Declaration): boolean {
    return matchAt(FUNCTION_VALUE, this.text, value.start) !== '';
  }

  private namesOf(declaration: Declaration): string[] {
    if (!this.names.has(declaration)) this.names.set(declaration, declaration.names());
    return this.names.get(declaration)!;
  }
}

/** Limits on the work for one comment, which only generated code reaches. */
const DEEPEST = 24;
const MOST_SKIPPED = 40;

/** Markers of a comment that documents the module around it, not what follows. The empty one is Perl's POD. */
const INNER_DOC = /^(?:\/\/!$|@moduledoc|$)/;

/** Words that a grammar leaves outside the node that has the name. */
const KEYWORD = anyOf(
  anyWord('export default declare const let var type readonly local template static typedef'),
  'extern(?: "C")?',
);
const KEYWORDS = new RegExp(raw`(?:${KEYWORD}\b[ \t]*){0,4}`, 'y');
/** An assignment that has no name but that of its value. */
const EXPORTS = /(?:(?:module\.)?exports = ){1,2}/y;
const ARROW = raw`(?:\([^()]{0,200}\)(?::[^=\n]{1,80})?|\w+)\s*=>`;
const FUNCTION_VALUE = new RegExp(raw`[\w$.]{1,100}\s*[=:]\s*(?:async\s*)?(?:function\b|${ARROW})`, 'y');
