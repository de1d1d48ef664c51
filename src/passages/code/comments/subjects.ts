import type { CodeOutline, Span } from '../outline/outline';
import type { Scope, Scopes } from '../outline/scopes';
import { matchAt, oneOf, oneWordOf, raw } from '../patterns';
import type { CommentBlock } from './blocks';

/** Works out which declaration each comment is about. */
export class Subjects {
  /** Where the comments at the top of the file end. */
  private headerEnd = 0;
  /** What may stand between a comment and its subject, by start. */
  private readonly skippable = new Map<number, Span>();

  constructor(
    private readonly text: string,
    { comments, attributes }: CodeOutline,
    private readonly scopes: Scopes,
    private readonly helpFollows = false,
  ) {
    if (!scopes.all.length) return;
    for (const span of attributes) this.skippable.set(span.start, span);
    for (const comment of comments) {
      if (!comment.isDocstring && !text.startsWith('/**', comment.start)) this.skippable.set(comment.start, comment);
    }
    for (const { start, end } of comments) {
      if (!/^(?:#!.*|<\?php|["']use strict["'];?)?$/.test(text.slice(this.headerEnd, start).trim())) break;
      this.headerEnd = end;
    }
  }

  /** The declaration that the comment stands above or beside. */
  beside(block: CommentBlock): Scope | undefined {
    if (block.isDocstring) return this.valueJustAbove(block);
    if (block.pointsBack) return this.declaredOnLine(block) ?? this.endingJustBefore(block);
    if (block.isTrailing) return this.declaredOnLine(block) ?? this.declaredNext(block, 0);
    if (this.isHelp(block)) return this.scopes.around(block.start);
    if (block.isInner || block.lines.some(({ text }) => ABOUT_FILE.test(text))) return undefined;
    const next = this.declaredNext(block, 1) ?? this.declaredAfterGap(block);
    // The last comment of an embedded script is not about the key that follows the script.
    return next && (this.scopes.around(block.start)?.declaration.end ?? Infinity) >= next.declaration.start
      ? next
      : undefined;
  }

  /** The declaration that the comment documents from within, as a docstring does. */
  holding(block: CommentBlock): Scope | undefined {
    const scope = block.isDocstring || block.isInner ? this.scopes.around(block.start) : undefined;
    const previous = this.scopes.all[this.scopes.indexFrom(block.start) - 1];
    return scope === previous ? scope : undefined;
  }

  private isHelp(block: CommentBlock): boolean {
    const scope = this.helpFollows ? this.scopes.around(block.start) : undefined;
    if (scope?.declaration.kind !== 'function') return false;
    const { start } = scope.declaration;
    return start + matchAt(/.{0,300}\n[ \t]{0,80}/y, this.text, start).length === block.start;
  }

  /** Block comments often stand a blank line apart from their subject. Before any code, they are about the file. */
  private declaredAfterGap(block: CommentBlock): Scope | undefined {
    if (block.start < this.headerEnd || block.lines.length === 1) return undefined;
    if (block.marker === '/**') return this.declaredNext(block, 3);
    const subject = block.marker === '/*' ? this.declaredNext(block, 2) : undefined;
    return subject?.declaration.kind === 'value' ? undefined : subject;
  }

  /** What follows the comment, past attributes and directives, with at most `breaks` line breaks in a row. */
  private declaredNext(block: CommentBlock, breaks: number): Scope | undefined {
    const { text, scopes } = this;
    let at = block.end;
    for (let skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      const gap = matchAt(GAP, text, at);
      if (gap.split('\n').length - 1 > breaks) return undefined;
      at += gap.length;
      const next = scopes.indexFrom(at);
      const [first, second] = [scopes.all[next], scopes.all[next + 1]];
      const afterKeywords = at + matchAt(KEYWORDS, text, at).length;
      const exported = at + matchAt(EXPORTS, text, at).length;
      if (exported > at && second?.declaration.start === exported) return second;
      if (first && first.declaration.start <= afterKeywords) return first;
      const span = this.skippable.get(at) ?? this.skippable.get(afterKeywords);
      if (!span) return undefined;
      at = span.end;
    }
    return undefined;
  }

  private declaredOnLine(block: CommentBlock): Scope | undefined {
    const first = this.scopes.all[this.scopes.indexFrom(block.lineStart)];
    return first?.declaration.start < block.start ? first : undefined;
  }

  /** Doxygen's `///<` may follow a declaration of several lines, or stand on the line below. */
  private endingJustBefore(block: CommentBlock): Scope | undefined {
    const before = this.text.slice(Math.max(0, block.start - LONGEST_GAP), block.start);
    const end = block.start - /[,;]?\s*$/.exec(before)![0].length;
    let scope = this.scopes.around(end - 1);
    while (scope?.parent && scope.parent.declaration.end <= block.start) scope = scope.parent;
    return scope && scope.declaration.end <= block.start ? scope : undefined;
  }

  /** Python's way to document a constant or a field. */
  private valueJustAbove(block: CommentBlock): Scope | undefined {
    const above = this.scopes.all[this.scopes.indexFrom(block.start) - 1];
    if (above?.declaration.kind !== 'value') return undefined;
    const { end } = above.declaration;
    return end + matchAt(/[ \t]*\n[ \t]*/y, this.text, end).length === block.start ? above : undefined;
  }
}

/** Limits on the work for one comment, which only generated code reaches. */
const MOST_SKIPPED = 40;
const LONGEST_GAP = 200;

const GAP = /\s*/y;
const ABOUT_FILE = /^\s*[@\\](?:file|module|overview|packageDoc)/;
/** Words that a grammar leaves outside the node that has the name. */
const KEYWORD = oneOf(
  oneWordOf('export default declare const let var type readonly local template static typedef'),
  'extern(?: "C")?',
);
const KEYWORDS = new RegExp(raw`(?:${KEYWORD}\b[ \t]*){0,4}`, 'y');
/** An assignment that has no name but that of its value. */
const EXPORTS = /(?:(?:module\.)?exports = ){1,2}/y;
