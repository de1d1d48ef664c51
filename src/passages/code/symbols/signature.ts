import type { LineRange } from '../../../protocol/passage';
import { joinProse, ProseBuilder, sliceProse, type Prose } from '../../prose/prose';
import { longestFit } from '../../prose/size';
import { BLANK } from '../messages/wording';
import { lastAtMost } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import type { SourceText } from '../sourceText';

/**
 * A declaration's head as it is written, from its name on: `retry(job, attempts = 3)`, `MAX_SIZE = 4096`. The model
 * reads the words in the names. Modifiers and keywords, which stand before the name, would only dilute them.
 */
export function signatureOf({ source, outline, commentStarts }: OutlinedFile, scope: Scope): Prose {
  const { text } = source;
  const { label, end: declarationEnd } = scope.declaration;
  const start = scope.name!.start;
  const limit = Math.min(label ? label.end + 1 : declarationEnd, start + LONGEST_SIGNATURE);
  const spansLines = scope.isFunction;
  const builder = new ProseBuilder();
  let [copied, at, depth] = [start, start, 0];
  for (; at < limit; at++) {
    const character = text[at];
    const comment = /[\w\s]/.test(character) ? undefined : outline.comments[lastAtMost(commentStarts, at)];
    if (comment?.start === at) {
      source.copy(copied, at, builder);
      copied = comment.end;
      at = comment.end - 1;
    } else if (character === '(' || character === '[') depth++;
    else if ((character === ')' || character === ']') && --depth < 0) break;
    else if (character === '\n' && !(depth && spansLines)) break;
    else if (character === '{' && !depth && !label && /[\s)>]/.test(text[at - 1] ?? '')) break;
  }
  source.copy(copied, at, builder);
  if (label && depth) source.put(`, ${BLANK})`, at, builder);
  const prose = tightened(builder.build());
  const whole = at < start + LONGEST_SIGNATURE ? prose.text : prose.text.replace(/(?<=[\s,(])[^\s,(]*$/, '');
  const kept = whole.slice(0, longestFit(whole, 0));
  return sliceProse(prose, 0, kept.search(DANGLING));
}

/** Parameters on lines of their own leave a space inside each bracket. */
function tightened(prose: Prose): Prose {
  if (!prose.text.includes('( ')) return prose;
  const parts: Prose[] = [];
  let start = 0;
  for (const { 0: gap, index } of prose.text.matchAll(/(?<=\() |,? (?=\))/g)) {
    parts.push(sliceProse(prose, start, index));
    start = index + gap.length;
  }
  return joinProse([...parts, sliceProse(prose, start)], '');
}

const LONGEST_SIGNATURE = 200;
/** What leads on to a body or a value that is not shown. */
const DANGLING = /(?:[\s,;:=([{\\|]|[=-]>| do\b| where\b){0,12}$/;

/** Annotations of many lines would push the name out of sight. */
const MOST_LINES_ABOVE_NAME = 2;

export function linesOfDeclaration(source: SourceText, { declaration, name }: Scope): LineRange {
  const { startLine, endLine } = source.linesOf(declaration);
  const nameLine = name ? Math.min(endLine, source.lineAt(name.start)) : startLine;
  return { startLine: nameLine - startLine > MOST_LINES_ABOVE_NAME ? nameLine : startLine, endLine };
}
