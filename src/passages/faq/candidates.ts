import type { DocumentBlock } from '../documents/blocks';
import { lineRangeOf } from '../prose/prose';
import { CELL_SEPARATOR, sliceRichText } from '../prose/richText';
import { ANSWER_LABEL, isQuestion, NUMBER, PROBLEM_LABEL, QUESTION_LABEL, wordCount } from './wording';

/** The start of a block that has a form in which documents write questions. `detectEntries` decides if it is one. */
export interface PossibleQuestion {
  form: 'label' | 'heading' | 'term' | 'bold' | 'item' | 'problem' | 'row' | 'plain';
  question: string;
  /** Where the question ends in the block's text. What follows starts the answer. */
  end: number;
  /** It is worded as a question, not as a statement. */
  asks: boolean;
}

const LONGEST_QUESTION = 1000;
const LONGEST_PLAIN_QUESTION_WORDS = 50;

export function possibleQuestionOf(
  block: DocumentBlock,
  next: DocumentBlock | undefined,
  isInFaq: boolean,
): PossibleQuestion | undefined {
  const { kind, text } = block;
  if (kind === 'code' || kind === 'rule' || kind === 'signature' || ANSWER_LABEL.test(text)) return undefined;
  const label = QUESTION_LABEL.exec(text)?.[0] ?? '';
  if (!isInFaq && !label && kind !== 'heading' && !/[?？؟]/.test(text)) return undefined;
  const problem = PROBLEM_LABEL.exec(text)?.[0] ?? '';
  const start = (label || problem || (NUMBER.exec(text)?.[0] ?? '')).length;
  const make = (form: PossibleQuestion['form'], end = text.length): PossibleQuestion | undefined => {
    if (end <= start || end > LONGEST_QUESTION) return undefined;
    const isTitle = form === 'heading' || form === 'term' || form === 'bold';
    const question = text.slice(start, end).trim().replace(/:$/, '');
    return { form, question, end, asks: isQuestion(block, start, end, isTitle) };
  };

  if (kind === 'heading') return make('heading');
  if (kind === 'row') return text.includes(CELL_SEPARATOR) ? make('row', text.indexOf(CELL_SEPARATOR)) : undefined;
  const boldEnd = boldLeadOf(block, start);
  if (label)
    return make('label', next && ANSWER_LABEL.test(next.text) ? text.length : (boldEnd ?? askingLinesEnd(block)));
  if (problem) return make('problem');
  if (kind === 'term') return make('term');
  if (boldEnd) return make('bold', boldEnd);
  if (block.item) {
    const hasBody = next !== undefined && next.depth > block.depth;
    if (hasBody && isQuestion(block, start, text.length, false)) return make('item');
    const sentenceEnd = isInFaq && !(hasBody && wordCount(text) < 30) ? firstSentenceEnd(block) : undefined;
    return make('item', askingLinesEnd(block) ?? sentenceEnd);
  }
  const plain = isInFaq ? make('plain', askingLinesEnd(block)) : undefined;
  return plain?.asks && wordCount(plain.question) <= LONGEST_PLAIN_QUESTION_WORDS ? plain : undefined;
}

/** Where a bold start ends, if it is set off from the rest like a title. A whole line in italics counts too. */
function boldLeadOf(block: DocumentBlock, start: number): number | undefined {
  const { text, marks } = block;
  const bold = marks.find(
    (mark) =>
      mark.end > start &&
      (mark.start <= start || (mark.start < 5 && !/[\p{L}\p{N}]/u.test(text.slice(0, mark.start)))) &&
      (mark.style === 'strong' || (mark.style === 'emphasis' && text[mark.end - 1] === '?')),
  );
  if (!bold) return undefined;
  const end = /[?？:]/.test(text[bold.end] ?? '') ? bold.end + 1 : bold.end;
  const isSetOff = /[?？.:!]$/.test(text.slice(0, end)) || /^(?:$| [-–—] )/.test(text.slice(end, end + 3));
  return isSetOff || lineStartsOf(block).includes(end + 1) ? end : undefined;
}

/** The end of the first lines, if they ask something and the answer follows without a blank line. */
function askingLinesEnd(block: DocumentBlock): number | undefined {
  const start = lineStartsOf(block).find((offset) => isQuestion(block, Math.max(0, offset - 10), offset - 1, false));
  return start === undefined || isQuestion(block, 0, block.text.length, false) ? undefined : start - 1;
}

/** The end of the opening questions, or else of the first sentence, or of the words before a colon or dash. */
function firstSentenceEnd({ text, marks }: DocumentBlock): number | undefined {
  const start = text.slice(0, 300);
  const inProse = (pattern: RegExp): number | undefined =>
    Array.from(start.matchAll(pattern), (match) => match.index + match[0].length).find(
      (end) => !marks.slice(0, 30).some((mark) => mark.style === 'code' && mark.start < end && end < mark.end),
    );
  return (
    inProse(/\?(?= )(?![^.]*\?)|？/g) ??
    inProse(/(?<!\b(?:e\.g|i\.e|vs))[.!](?= \p{Lu})|。|(?<=\S \S+):(?= )|(?= [–—] )/gu)
  );
}

/** The offsets at which the text goes on in a new line of the file. */
function lineStartsOf({ anchors }: DocumentBlock, before = LONGEST_QUESTION): number[] {
  const starts: number[] = [];
  for (let at = 3; at < anchors.length && anchors[at] < before; at += 3) {
    if (anchors[at + 1] !== anchors[at - 2]) starts.push(anchors[at]);
  }
  return starts;
}

/** Questions and answers with no blank line between them parse as one paragraph. This cuts it before each of them. */
export function cutAtLabels(block: DocumentBlock): DocumentBlock[] {
  const { kind, text, marks } = block;
  if ((kind !== 'paragraph' && kind !== 'term') || !/[?？]|\bQ(?:uestion|UESTION)? ?\d*[:.)]/.test(text))
    return [block];
  const boldQuestions = new Set(
    marks.filter((mark) => mark.style === 'strong' && text[mark.end - 1] === '?').map((mark) => mark.start),
  );
  let isAsking = QUESTION_LABEL.test(text);
  const sameLineAnswers = isAsking ? Array.from(text.matchAll(/(?<=\? )(?:A|Answer): /g), ({ index }) => index) : [];
  const cuts = [...lineStartsOf(block, Infinity), ...sameLineAnswers]
    .sort((a, b) => a - b)
    .filter((offset) => {
      const start = text.slice(offset, offset + 20);
      const asks = QUESTION_LABEL.test(start) || boldQuestions.has(offset);
      const answers = isAsking && ANSWER_LABEL.test(start);
      if (asks || answers) isAsking = asks;
      return asks || answers;
    });
  return cuts.length ? [0, ...cuts].map((start, at) => partOf(block, start, cuts[at])) : [block];
}

/** A part that does not start its block lies inside the block's list item. */
export function partOf(block: DocumentBlock, start: number, end?: number): DocumentBlock {
  const content = sliceRichText(block, start, end);
  const part = { ...block, ...content, ...(content.text && lineRangeOf(content)) };
  return start ? { ...part, kind: 'paragraph', item: undefined, depth: block.depth + (block.item ? 1 : 0) } : part;
}
