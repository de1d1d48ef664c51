import type { PassageIndex } from '../../index/passageIndex';
import { marks, operatorKey, type Mark } from '../../text/marks';
import type { Word } from '../../text/words';

export interface QueryMark extends Mark {
  /** The query is about it, so its passages go first. */
  stressed: boolean;
}

const PUNCTUATION = /^[?!.]+$/;

/** The flags and operators of a query that the workspace has. `keywords` are the query's words but its stop words. */
export function marksOfQuery(index: PassageIndex, text: string, keywords: Word[]): QueryMark[] {
  // The question mark of "what is ~=?" is no part of the operator.
  const all = [...marks(text), ...marks(text.replace(/(?<=\S)\?\s*$/, ''))];
  const known = all.filter(({ key }) => index.passagesWith(key));
  const distinct = known.filter(({ start }, at) => known.findIndex((other) => other.start === start) === at);
  return distinct.flatMap((mark) => {
    if (mark.kind === 'flag') return { ...mark, stressed: true };
    const [before, after] = [text.slice(0, mark.start), text.slice(mark.start + mark.text.length)];
    if (/["`]$/.test(before) && /^["`]/.test(after)) return { ...mark, stressed: true };
    // As in "why does the upload fail ??".
    const endsSentence = PUNCTUATION.test(mark.text) && !after.trim();
    if (endsSentence && (keywords.length > 1 || /\S$/.test(before))) return [];
    // Against a word it belongs to a path or an expression. Between two it joins them, as in "json -> yaml".
    const isAttached = /[\p{L}\p{N}]$/u.test(before) || /^[\p{L}\p{N}]/u.test(after);
    if (isAttached && (mark.key === operatorKey('::') || /[/\\]/.test(mark.text))) return [];
    const joins =
      keywords.some((word) => word.start + word.text.length === before.trimEnd().length) &&
      keywords.some((word) => word.start === text.length - after.trimStart().length);
    return { ...mark, stressed: !joins };
  });
}
