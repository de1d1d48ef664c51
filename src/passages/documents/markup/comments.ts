import type { LineRange, ParsedFile, Passage } from '../../../protocol/passage';
import { readMarkup } from '../../code/comments/docMarkup';
import { withoutLicence } from '../../code/comments/licence';
import { withoutDirectives } from '../../code/comments/noise';
import { lineRangeOf, type Line } from '../../prose/prose';
import { packProse, splitProse } from '../../prose/split';

/** What a comment in a page or a configuration file is about. */
export type Subject = Pick<Passage, 'title' | 'trail' | 'context' | 'declares' | 'keywords'>;

/** The passages of a comment, whose lines come without their markers. It is read as a comment in code is. */
export function commentPassages(lines: Line[], language: string, subject: Subject): Passage[] {
  const spaced = lines.map((line) => ({ ...line, text: line.text.replaceAll('\u00a0', ' ') }));
  const { paragraphs, examples } = readMarkup(withoutDirectives(withoutLicence(spaced)), false, language);
  // What documents a declaration counts, however short.
  const passages = (subject.declares ? packProse : splitProse)(paragraphs).map((prose): Passage => ({
    kind: 'comment',
    language,
    ...subject,
    ...prose,
    ...lineRangeOf(prose),
  }));
  let at = 0;
  for (const { text, line } of passages.length ? examples : []) {
    while (passages[at + 1]?.startLine < line) at++;
    passages[at].keywords = passages[at].keywords ? `${passages[at].keywords}\n${text}` : text;
  }
  return passages;
}

/** Whether the inside of a `<!-- -->` is markup that was switched off, or speaks to a tool. */
export function isSwitchedOff(comment: string): boolean {
  const start = comment.slice(0, 2000).trim();
  if (/^(?:\[if |<!\[endif|#\w+ |\/?ko\b|\/?wp:)/.test(start)) return true;
  return /^(?:<[A-Za-z/?%]|\{[{%])/.test(start) && /[>}]\s*$/.test(comment.slice(-200));
}

/** Takes out the tags and template code that a comment quotes on lines of their own. */
export function withoutMarkupLines(lines: readonly Line[]): Line[] {
  return lines.map((line) =>
    /^\s*(?:<\/?[A-Za-z].*>|\{[{%].*[%}]\})\s*$/.test(line.text) ? { ...line, text: '' } : line,
  );
}

/** A file with more passages, all in the order of their lines. */
export function withPassages(parsed: ParsedFile, more: readonly Passage[]): ParsedFile {
  return more.length ? { ...parsed, passages: parsed.passages.concat(more).sort(byStart) } : parsed;
}

export function fileOf(passages: Passage[], generated = false): ParsedFile {
  return { passages, faqEntries: [], generated, problems: [] };
}

function byStart(a: LineRange, b: LineRange): number {
  return a.startLine - b.startLine;
}
