import type { LineRange } from '../../../protocol/passage';
import { joinProse, sliceProse, type Prose } from '../../prose/prose';
import { longestFit } from '../../prose/size';
import { BLANK } from '../messages/wording';
import { lastAtMost, type Declaration, type Span } from '../outline/outline';
import type { Scope } from '../outline/scopes';
import type { OutlinedFile } from '../outlinedFile';
import { matchAt } from '../patterns';
import type { SourceText } from '../sourceText';
import { parametersAfter } from './parameters';

/**
 * A declaration in the words that its author chose: `retry(job, attempts)`, `MAX_SIZE = 4096`. The model reads the words
 * within the names. Keywords and types would dilute them: with a function's types, names rank .015 lower in MRR@10.
 */
export function signatureOf(file: OutlinedFile, scope: Scope): Prose {
  const { source } = file;
  const { label, start } = scope.declaration;
  if (label) {
    const call = source.proseOf({ start, end: label.end + 1 });
    return fitted(call.text.includes('(') ? { ...call, text: `${call.text}, ${BLANK})` } : call);
  }
  const name = scope.isFunction ? writtenName(source, scope) : undefined;
  if (!name) return lineFrom(file, scope.name!.start, scope.declaration);
  const written = source.proseOf({ start: scope.name!.start, end: name.end });
  const parameters = parametersAfter(file, name.end)?.map((parameter) => source.proseOf(parameter));
  if (!parameters) return fitted(written);
  const list = joinProse(parameters, ', ');
  const call = joinProse([written, list], '(');
  return fitted({ ...call, text: call.text + (list.text ? ')' : '()') });
}

/** Where the last part of a declaration's name stands. */
export function writtenName({ text }: SourceText, { name }: Scope): Span | undefined {
  const last = name!.parts.at(-1)!;
  const offset = text.slice(name!.start, name!.start + last.length + LONGEST_LINE).indexOf(last);
  return offset < 0 ? undefined : { start: name!.start + offset, end: name!.start + offset + last.length };
}

const LONGEST_LINE = 200;
/** Up to the end of the line or the brace that opens a body. Of C's `(*name)(int)`, only the name. */
const REST_OF_HEAD = /\w{1,200}(?=\))|(?:[^\n{]|(?<![\s)>])\{){1,200}/y;
/** What leads on to a body or a value that is not shown. */
const DANGLING = /(?:[\s,;:=([{\\|]|[=-]>| do\b| where\b){0,12}$/;

/** A line that says nothing without those below it. */
const OPENS_WORDS = /%[wi][[(]$/;
const OPENS_VALUE = /(?:(?<!array)\(|=)$/;

/** The rest of a line, without a comment that follows. */
export function lineFrom(
  { source, outline, commentStarts }: OutlinedFile,
  start: number,
  declaration?: Declaration,
): Prose {
  const previous = lastAtMost(commentStarts, start);
  const nextComment = outline.comments[commentStarts[previous] > start ? previous : previous + 1];
  const first = matchAt(REST_OF_HEAD, source.text, start);
  const goesOn = declaration && (OPENS_WORDS.test(first) || (declaration.isDirective && OPENS_VALUE.test(first)));
  const head = goesOn ? source.text.slice(start, Math.min(start + LONGEST_LINE, declaration.end)) : first;
  const whole = head.length < LONGEST_LINE ? head : head.replace(/(?<=[\s,(])[^\s,(]*$/, '');
  const line = source.proseOf({
    start,
    end: Math.min(start + whole.length, declaration?.end ?? Infinity, nextComment?.start ?? Infinity),
  });
  return fitted(sliceProse(line, 0, line.text.search(DANGLING)));
}

function fitted(prose: Prose): Prose {
  return sliceProse(prose, 0, longestFit(prose.text, 0));
}

/** Annotations of many lines would push the name out of sight. */
const MOST_LINES_ABOVE_NAME = 2;

export function linesOfDeclaration(source: SourceText, { declaration, name }: Scope): LineRange {
  const { startLine, endLine } = source.linesOf(declaration);
  const nameLine = name ? Math.min(endLine, source.lineAt(name.start)) : startLine;
  return { startLine: nameLine - startLine > MOST_LINES_ABOVE_NAME ? nameLine : startLine, endLine };
}
